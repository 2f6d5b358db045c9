"""Keep keywords and topics in step with the pages. What writes runs inside a transaction."""

from collections.abc import Iterable

from apsw import Connection

from pageglean.page.main_content import Passage, Passages
from pageglean.topics.keywords import content_of, subject_of
from pageglean.topics.reading import ReadPage, read_page
from pageglean.topics.repetition import fingerprint, without_repeated
from pageglean.topics.settings import READING
from pageglean.topics.weights import Vector
from pageglean_host.store.pages import mark_unread
from pageglean_host.topics import groups
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import drop_neighbours
from pageglean_host.topics.joining import place_page
from pageglean_host.topics.labelling import follow_new_wording, tidy
from pageglean_host.topics.settings import INDEXING
from pageglean_host.topics.state import changes_since_regrouping, note_edit
from pageglean_host.topics.undoing import forget_names


class TopicText:
    """A page's content, and its keywords once it is known what the site repeats."""

    def __init__(self, site: str, passages: Passages) -> None:
        self.site, self.snapshot = site, passages.snapshot
        self.content = content_of(self.snapshot, passages)
        self.fingerprint = fingerprint(self.content).tobytes()
        self._last: tuple[tuple[str, list[Passage]], ReadPage] | None = None

    def read(self, db: Connection, page_id: int | None) -> tuple[ReadPage, list[int]]:
        """Also the site's first pages, if only now is it shown what they repeat.

        A second call is quick, unless the site's pages have since come to tell something else.
        """
        of_site = index.latest_pages_of_site(db, self.site, page_id) if self.site else []
        own = without_repeated(self.content, [page.passages for page in of_site if page.passages])
        titles = [page.title for page in of_site]
        basis = subject_of(self.snapshot, self.site, titles), own
        if self._last is None or self._last[0] != basis:
            self._last = basis, read_page(self.snapshot, self.site, own, titles)
        is_news = len(own) < len(self.content) and len(of_site) == READING.least_repeats
        return self._last[1], [page.id for page in of_site if is_news]


def index_page(db: Connection, page_id: int, text: TopicText | None) -> None:
    """Index a new or changed page, and put it in the topic of the pages nearest to it.

    Clutter has no `text`.
    """
    if old := index.load_pages(db, [page_id]).get(page_id):
        index.remove_page(db, page_id)
        drop_neighbours(db, page_id)
    if text is None:
        _leave_found_groups(db, page_id)
    elif (vector := _add_page(db, page_id, text, is_new=not old)) is not None:
        place_page(db, page_id, vector)
    follow_new_wording(db, page_id, old)


def unindex_pages(db: Connection, page_ids: Iterable[int]) -> None:
    """Take the pages' words out of the vocabulary, the lists and the labels."""
    page_ids = list(page_ids)
    for page_id in page_ids:
        index.remove_page(db, page_id)
    places = groups.places_of(db, page_ids)
    groups.remove_members(db, [(place.group, place.page_id) for place in places])
    tidy(db, {place.group for place in places})
    if places:
        forget_names(db)
    note_edit(db)


def _add_page(db: Connection, page_id: int, text: TopicText, is_new: bool) -> Vector | None:
    """The page's weighed keywords, unless they wait for the next regrouping."""
    page, first_of_site = text.read(db, page_id)
    if is_new and first_of_site:
        mark_unread(db, first_of_site)
    can_wait = not text.content and is_new and changes_since_regrouping(db) > INDEXING.bulk_import
    vector = index.add_page(db, page_id, page, text.fingerprint, can_wait)
    return None if can_wait else vector


def _leave_found_groups(db: Connection, page_id: int) -> None:
    """What the user has edited keeps its pages, whatever they turn out to be."""
    own = groups.get_groups(db, (place.group for place in groups.places_of(db, [page_id])))
    if own and not any(group.is_edited for group in own.values()):
        groups.remove_members(db, [(key, page_id) for key in own])
        tidy(db, own)
