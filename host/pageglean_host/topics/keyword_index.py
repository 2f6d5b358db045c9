"""Each page's keywords, fields and wording, and the inverted lists."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from apsw import Connection

from pageglean.topics.fields import FieldScores, as_field_scores
from pageglean.topics.reading import ReadPage
from pageglean.topics.weights import KEYWORD, Vector, count_terms, listed, weighed, weights
from pageglean_host.store.database import transaction
from pageglean_host.store.lists import as_json
from pageglean_host.topics import vocabulary
from pageglean_host.topics.settings import INDEXING
from pageglean_host.topics.state import note_change, note_counted, read_state

_CHOSEN = "FROM json_each(?) CROSS JOIN page_keywords ON page_id = value"


class PageOfSite(NamedTuple):
    id: int
    title: str
    passages: set[int]


def add_page(
    db: Connection, page_id: int, page: ReadPage, passages: bytes, can_wait: bool
) -> Vector:
    """A page that `can_wait` is weighed and listed by the next regrouping."""
    note_change(db, pages=1)
    state, vector = read_state(db), page.vector
    among = 0 if can_wait else state.pages_counted + 1
    if not can_wait:
        vector = listed(weighed(vector, vocabulary.pages_with(db, vector["term"]) + 1, among))
        _change_postings(db, page_id, set(), _postings(vector))
    row = (page_id, state.changes, among, vector.tobytes(), page.field_scores.tobytes())
    db.execute("INSERT INTO page_keywords VALUES (?, ?, ?, ?, ?)", row)
    packed = zlib.compress("\n".join(page.spellings).encode(errors="replace"), level=1)
    wording = (page_id, passages, packed, page.subject)
    db.execute("INSERT INTO page_wording VALUES (?, ?, ?, ?)", wording)
    # Regrouping usually gets there first, so this does the work only in a long import.
    if state.pages - state.pages_counted > INDEXING.most_uncounted_share * state.pages_counted:
        count_waiting_pages(db)
    return vector


def remove_page(db: Connection, page_id: int) -> bool:
    """Whether the page had been indexed."""
    query = "SELECT vector, change FROM page_keywords WHERE page_id = ?"
    if not (row := db.execute(query, (page_id,)).get):
        return False
    vector = np.frombuffer(row[0], KEYWORD)
    if row[1] <= read_state(db).changes_counted:
        vocabulary.uncount_page(db, vector)
        note_counted(db, -1)
    db.execute("DELETE FROM page_keywords WHERE page_id = ?", (page_id,))
    db.execute("DELETE FROM page_wording WHERE page_id = ?", (page_id,))
    note_change(db, pages=-1)
    _change_postings(db, page_id, _postings(vector), set())
    return True


def count_waiting_pages(db: Connection) -> None:
    """Counting a page rewrites as many blocks of the store as it has keywords, so pages wait to
    be counted together. Rarities hardly notice."""
    query = "SELECT change, vector FROM page_keywords WHERE change > ? ORDER BY change LIMIT ?"
    while True:
        with transaction(db):
            rows = list(db.execute(query, (read_state(db).changes_counted, INDEXING.pages_at_once)))
            if not rows:
                return
            vocabulary.count_pages(db, [np.frombuffer(data, KEYWORD) for _, data in rows])
            note_counted(db, len(rows), rows[-1][0])


def load_vectors(db: Connection, page_ids: Iterable[int]) -> dict[int, Vector]:
    """The vectors of those that are indexed, as last weighed, in the order asked for."""
    rows = db.execute(f"SELECT page_id, vector {_CHOSEN}", (as_json(page_ids),))
    return {page_id: np.frombuffer(data, KEYWORD) for page_id, data in rows}


def load_all_vectors(db: Connection) -> dict[int, Vector]:
    """In the order of the pages' keys, so that the order of their arrival does not matter."""
    rows = db.execute("SELECT page_id, vector FROM page_keywords")
    vectors = {page_id: np.frombuffer(data, KEYWORD) for page_id, data in rows}
    in_order = (page_id for (page_id,) in db.execute("SELECT id FROM pages ORDER BY key"))
    return {page_id: vectors[page_id] for page_id in in_order if page_id in vectors}


def load_field_scores(db: Connection, page_ids: Iterable[int]) -> FieldScores:
    """A row a page, in the order asked for. That of a page which has none is blank."""
    query = "SELECT field_scores FROM json_each(?) LEFT JOIN page_keywords ON page_id = value"
    return as_field_scores(data for (data,) in db.execute(query, (as_json(page_ids),)))


def load_pages(db: Connection, page_ids: Iterable[int]) -> dict[int, ReadPage]:
    """Those that are indexed, as last weighed, in the order asked for."""
    rows = db.execute(
        "SELECT page_id, subject, vector, spellings, field_scores, title"
        f" {_CHOSEN} JOIN page_wording USING (page_id) JOIN pages ON pages.id = page_id",
        (as_json(page_ids),),
    )
    return {
        page_id: ReadPage(
            subject,
            np.frombuffer(vector, KEYWORD),
            zlib.decompress(spellings).decode().split("\n"),
            as_field_scores([field_scores]),
            title,
        )
        for page_id, subject, vector, spellings, field_scores, title in rows
    }


def latest_pages_of_site(db: Connection, site: str, other_than: int | None) -> list[PageOfSite]:
    rows = db.execute(
        "SELECT id, title, passages FROM pages CROSS JOIN page_wording ON page_id = id"
        " WHERE site = ? AND id IS NOT ? ORDER BY id DESC LIMIT ?",
        (site, other_than, INDEXING.compared_pages_of_site),
    )
    return [
        PageOfSite(page_id, title, set(np.frombuffer(data, "<u4").tolist()))
        for page_id, title, data in rows
    ]


def indexed_since(db: Connection, change: int) -> set[int]:
    query = "SELECT page_id FROM page_keywords WHERE change > ?"
    return {page_id for (page_id,) in db.execute(query, (change,))}


def first_indexed_since(db: Connection, change: int, limit: int) -> dict[int, int]:
    """Each page and its change, in the order of the changes."""
    query = "SELECT page_id, change FROM page_keywords WHERE change > ? ORDER BY change LIMIT ?"
    return dict(db.execute(query, (change, limit)))


def indexed_among(db: Connection, page_ids: Iterable[int]) -> set[int]:
    return {page_id for (page_id,) in db.execute(f"SELECT page_id {_CHOSEN}", (as_json(page_ids),))}


def freshly_weighed(db: Connection, vectors: dict[int, Vector]) -> dict[int, Vector]:
    """The vectors with the rarities that their keywords have now."""
    terms, _ = count_terms(list(vectors.values()))
    counts = np.maximum(vocabulary.pages_with(db, terms), 1)
    pages = max(read_state(db).pages_counted, 1)
    return {
        page_id: weighed(vector, counts[np.searchsorted(terms, vector["term"])], pages)
        for page_id, vector in vectors.items()
    }


def stale_among(db: Connection, page_ids: Iterable[int], growth: float) -> list[int]:
    """Those weighed when the history was larger or smaller by this factor."""
    rows = db.execute(
        f"SELECT page_id {_CHOSEN} WHERE max(?2, weighed_among) > ?3 * min(?2, weighed_among)",
        (as_json(page_ids), read_state(db).pages_counted, growth),
    )
    return [page_id for (page_id,) in rows]


def save_weighed(db: Connection, vectors: dict[int, Vector], pages: int) -> None:
    """Store new rarities, except for a page that has changed or gone since they were found."""
    for page_id, stored in load_vectors(db, vectors).items():
        vector = listed(vectors[page_id])
        if all(np.array_equal(stored[field], vector[field]) for field in ("term", "emphasis")):
            db.execute(
                "UPDATE page_keywords SET vector = ?, weighed_among = ? WHERE page_id = ?",
                (vector.tobytes(), pages, page_id),
            )
            _change_postings(db, page_id, _postings(stored), _postings(vector))


def candidates(
    db: Connection, vector: Vector, *, keywords: int, depth: int, limit: int
) -> list[int]:
    """The pages that the heads of the lists of the vector's strongest keywords point to most.

    The work is bounded by `keywords` times `depth`, however large the history.
    """
    weight = weights(vector)
    strongest = np.argsort(-weight, kind="stable")
    query = (
        "SELECT page_id, strength FROM postings WHERE term = ?"
        " ORDER BY strength DESC, page_id DESC LIMIT ?"
    )
    scores: dict[int, float] = {}
    room = keywords * depth
    terms, pulls = vector["term"][strongest].tolist(), weight[strongest].tolist()
    # Rare keywords have short lists, which leaves room for more.
    for term, pull in zip(terms[: 3 * keywords], pulls, strict=False):
        postings = list(db.execute(query, (term, depth)))
        for page_id, strength in postings:
            scores[page_id] = scores.get(page_id, 0) + pull * strength
        if (room := room - len(postings)) <= 0:
            break
    return sorted(scores, key=scores.__getitem__, reverse=True)[:limit]


def _postings(vector: Vector) -> set[tuple[int, int]]:
    rows = vector["strength"] > 0
    terms, strengths = vector["term"][rows].tolist(), vector["strength"][rows].tolist()
    return set(zip(terms, strengths, strict=True))


def _change_postings(
    db: Connection, page_id: int, old: set[tuple[int, int]], new: set[tuple[int, int]]
) -> None:
    db.executemany(
        "DELETE FROM postings WHERE term = ? AND strength = ? AND page_id = ?",
        [(*posting, page_id) for posting in old - new],
    )
    rows = [(*posting, page_id) for posting in new - old]
    db.executemany("INSERT INTO postings VALUES (?, ?, ?)", rows)
