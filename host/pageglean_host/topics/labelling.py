"""Label stored topics from their pages, or after the search that began them."""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from apsw import Connection

from pageglean.topics.labels import LabelledPage, choose_label, search_label
from pageglean.topics.weights import Vector
from pageglean_host.store.lists import as_json
from pageglean_host.topics.keyword_index import load_spellings, load_vectors

_SAMPLED_PAGES = 24
_SAMPLED_PAGES_OF_THEME = 150
_ORDERED_MEMBERS = (
    "SELECT page_id FROM memberships JOIN pages ON id = page_id WHERE topic_id = ?"
    " ORDER BY membership DESC, key"
)
_TOPICS_IN_THEME = (
    "SELECT page_id, id FROM topics JOIN memberships ON topic_id = id WHERE parent = ?"
)


class Label(NamedTuple):
    text: str
    search_page: int | None = None


def label_of(
    db: Connection,
    page_ids: Sequence[int],
    topic_of: Mapping[int, int] | None,
    taken: Set[str],
    vectors: Mapping[int, Vector] | None = None,
    current: str = "",
) -> Label:
    """A label for these pages, strongest first, that is not among the casefolded `taken`.

    `topic_of` gives the topics of a theme's pages, and is `None` for a topic.
    `current` is kept if the pages still bear it out.
    """
    is_theme = topic_of is not None
    most = _SAMPLED_PAGES_OF_THEME if is_theme else _SAMPLED_PAGES
    sample = page_ids[:: max(1, len(page_ids) // most)][:most]
    vectors = load_vectors(db, sample) if vectors is None else vectors
    pages = []
    for page_id in sample:
        spellings = load_spellings(db, page_id)
        topic = topic_of.get(page_id, 0) if topic_of else 0
        # A regrouping's vectors may be older than the store.
        if page_id in vectors and len(spellings) == len(vectors[page_id]):
            pages.append(LabelledPage(vectors[page_id], spellings, topic))
    if not is_theme:
        for search_page, url in _searches(db, sample):
            if (text := search_label(url, pages)) and text.casefold() not in taken:
                return Label(text, search_page)
    return Label(choose_label(pages, taken, current))


def relabel(db: Connection, topic_ids: Iterable[int]) -> None:
    for topic_id in topic_ids:
        query = "SELECT is_theme, parent, label FROM topics WHERE id = ?"
        if not (row := db.execute(query, (topic_id,)).fetchone()):
            continue
        is_theme, parent, current = row
        query = "SELECT coalesce(name, label) FROM topics WHERE parent IS ? AND id != ?"
        taken = {label.casefold() for (label,) in db.execute(query, (parent, topic_id))}
        page_ids = [page_id for (page_id,) in db.execute(_ORDERED_MEMBERS, (topic_id,))]
        topic_of = dict(db.execute(_TOPICS_IN_THEME, (topic_id,))) if is_theme else None
        label = label_of(db, page_ids, topic_of, taken, current=current)
        db.execute("UPDATE topics SET label = ?, search_page = ? WHERE id = ?", (*label, topic_id))


def _searches(db: Connection, page_ids: Sequence[int]) -> list[tuple[int, str]]:
    """Indexed pages with a query that are among these or led to them, the earliest first."""
    rows = db.execute(
        "SELECT DISTINCT origin.id, origin.url, origin.first_seen FROM json_each(?)"
        " CROSS JOIN visits ON visits.page_id = value"
        " JOIN pages AS origin ON origin.id IN (from_page_id, visits.page_id)"
        " WHERE instr(origin.url, '?')"
        " AND EXISTS (SELECT 1 FROM page_keywords WHERE page_keywords.page_id = origin.id)"
        " ORDER BY origin.first_seen, origin.key",
        (as_json(page_ids),),
    )
    return [(page_id, url) for page_id, url, _ in rows]
