"""All that is computed from a page. Recording, rereading and forgetting walk this one list.

Versions come from one sequence. When a kind's output changes, give it a version above every other:
each page notes the highest that it was read with, and older pages are reread for that kind alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from apsw import Connection

from pageglean.attributes.pair import Extraction
from pageglean.page.main_content import Passages
from pageglean.page.role import CLUTTER, Role, page_role
from pageglean.page.snapshot import Snapshot
from pageglean.search.contents import PageWords, page_words
from pageglean_host.attributes.learning import learn_from_page
from pageglean_host.attributes.pairs import drop_hidden_attributes, save_pairs
from pageglean_host.attributes.places import save_places
from pageglean_host.comparison.fact_index import index_facts
from pageglean_host.search import entries as search_entries
from pageglean_host.store import pages
from pageglean_host.topics.indexing import TopicText, index_page, unindex_pages


@dataclass(frozen=True)
class PageContent:
    """What every kind is derived from."""

    url: str
    site: str
    snapshot: Snapshot
    extraction: Extraction
    """Made beforehand, since it is too slow to make while others wait to write."""
    is_repeated: bool = False
    """The extraction is the stored one, as the snapshot was too."""

    @cached_property
    def packed(self) -> bytes:
        return pages.pack(self.snapshot)

    @cached_property
    def words(self) -> PageWords:
        return page_words(self.url, self.snapshot)

    @cached_property
    def passages(self) -> Passages:
        return Passages(self.snapshot)

    @cached_property
    def role(self) -> Role:
        return page_role(self.snapshot, self.url, self.passages)

    @cached_property
    def topic_text(self) -> TopicText | None:
        return None if self.role in CLUTTER else TopicText(self.site, self.passages)

    def prepare(self, db: Connection, page_id: int | None) -> None:
        """Do the slow work before the write lock is taken, loading the dictionaries too."""
        _ = self.words
        if self.topic_text:
            self.topic_text.read(db, page_id)


def _by_cascade(db: Connection, page_ids: Sequence[int]) -> None:
    """The rows go with their page's."""


class Derived(NamedTuple):
    name: str
    version: int
    save: Callable[[Connection, int, PageContent], None]
    """Replaces what any version saved for the page. Its earlier snapshot is still stored."""
    remove: Callable[[Connection, Sequence[int]], None] = _by_cascade
    """Called just before the pages are deleted."""
    follows_pairs: bool = False
    """If so, it may change while the page does not, since extraction learns from other pages."""


def _save_search(db: Connection, page_id: int, page: PageContent) -> None:
    search_entries.index_page(db, page_id, page.words)


def _save_description(db: Connection, page_id: int, page: PageContent) -> None:
    pages.describe(db, page_id, page.snapshot.title, page.role)


def _save_keywords(db: Connection, page_id: int, page: PageContent) -> None:
    index_page(db, page_id, page.topic_text)


def _save_learning(db: Connection, page_id: int, page: PageContent) -> None:
    learn_from_page(db, page_id, page.site, page.snapshot)


def _save_pairs(db: Connection, page_id: int, page: PageContent) -> None:
    pages.set_kind(db, page_id, page.extraction.kind)
    save_pairs(db, page_id, page.extraction.pairs, page.snapshot)
    save_places(db, page_id, page.extraction.pairs)


def _save_facts(db: Connection, page_id: int, page: PageContent) -> None:
    index_facts(db, page_id)


# In the order in which they are saved: a kind may read those above it.
DERIVED = (
    Derived("search", 2, _save_search, search_entries.unindex_pages),
    Derived("description", 2, _save_description),
    Derived("keywords", 2, _save_keywords, unindex_pages),
    Derived("learning", 2, _save_learning),
    Derived("pairs", 2, _save_pairs, drop_hidden_attributes, follows_pairs=True),
    Derived("facts", 2, _save_facts, follows_pairs=True),
)


def newest_version() -> int:
    return max(kind.version for kind in DERIVED)


def kinds_newer_than(version: int) -> list[Derived]:
    """With one of the kinds that follow the pairs come the others, which must agree with it."""
    has_new_pairs = any(kind.follows_pairs and kind.version > version for kind in DERIVED)
    return [k for k in DERIVED if k.version > version or (k.follows_pairs and has_new_pairs)]


def derive(
    db: Connection, page_id: int, page: PageContent, kinds: Sequence[Derived] | None = None
) -> None:
    """Save these kinds, or all. The others must be up to date already."""
    pages.set_read_with(db, page_id, newest_version())
    for kind in DERIVED if kinds is None else kinds:
        kind.save(db, page_id, page)


def derive_pairs(db: Connection, page_id: int, page: PageContent) -> None:
    """For a page that has not changed."""
    derive(db, page_id, page, [kind for kind in DERIVED if kind.follows_pairs])


def delete_with_derived(db: Connection, page_ids: Sequence[int]) -> None:
    for kind in DERIVED:
        kind.remove(db, page_ids)
    pages.delete_pages(db, page_ids)
