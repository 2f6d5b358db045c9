"""Each page's keywords, and the inverted lists."""

import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from apsw import Connection

from pageglean.topics.keywords import Keyword
from pageglean.topics.weights import (
    KEYWORD,
    Vector,
    count_terms,
    listed,
    unweighed,
    weighed,
    weights,
)
from pageglean_host.store.lists import as_json
from pageglean_host.topics import vocabulary

# Regrouping stores new rarities once the history has grown or shrunk by this factor.
STALE_GROWTH = 1.2


def add_keywords(
    db: Connection,
    page_id: int,
    keywords: Sequence[Keyword],
    passages: bytes,
    can_wait: bool,
) -> Vector:
    """A page that `can_wait` is weighed and listed by the next regrouping."""
    vector, spellings = unweighed(keywords)
    [(counted, change)] = list(
        db.execute(
            "UPDATE topic_state SET pages = pages + 1, changes = changes + 1"
            " RETURNING pages_counted + 1, changes"
        )
    )
    if not can_wait:
        vector = listed(weighed(vector, vocabulary.pages_with(db, vector["term"]) + 1, counted))
        _change_postings(db, page_id, set(), _postings(vector))
    row = (page_id, change, 0 if can_wait else counted, vector.tobytes())
    db.execute("INSERT INTO page_keywords VALUES (?, ?, ?, ?)", row)
    packed = zlib.compress("\n".join(spellings).encode(errors="replace"), level=1)
    db.execute("INSERT INTO page_wording VALUES (?, ?, ?)", (page_id, passages, packed))
    vocabulary.count_if_due(db)
    return vector


def remove_keywords(db: Connection, page_id: int) -> bool:
    """Whether the page had been indexed."""
    query = "SELECT vector, change FROM page_keywords WHERE page_id = ?"
    if not (row := db.execute(query, (page_id,)).fetchone()):
        return False
    vector = np.frombuffer(row[0], KEYWORD)
    vocabulary.uncount(db, vector, row[1])
    for table in ("page_keywords", "page_wording", "page_neighbours"):
        db.execute(f"DELETE FROM {table} WHERE page_id = ?", (page_id,))
    db.execute("UPDATE topic_state SET pages = pages - 1, changes = changes + 1")
    _change_postings(db, page_id, _postings(vector), set())
    return True


def load_vectors(db: Connection, page_ids: Iterable[int]) -> dict[int, Vector]:
    """The vectors of those that are indexed, as last weighed, in the order asked for."""
    query = "SELECT page_id, vector FROM json_each(?) CROSS JOIN page_keywords ON page_id = value"
    rows = db.execute(query, (as_json(page_ids),))
    return {page_id: np.frombuffer(data, KEYWORD) for page_id, data in rows}


def load_spellings(db: Connection, page_id: int) -> list[str]:
    """In the order of the page's vector."""
    query = "SELECT spellings FROM page_wording WHERE page_id = ?"
    row = db.execute(query, (page_id,)).fetchone()
    return zlib.decompress(row[0]).decode().split("\n") if row else []


def freshly_weighed(db: Connection, vectors: dict[int, Vector]) -> dict[int, Vector]:
    """The vectors with the rarities that their keywords have now."""
    terms, _ = count_terms(list(vectors.values()))
    counts = np.maximum(vocabulary.pages_with(db, terms), 1)
    pages = db.execute("SELECT max(pages_counted, 1) FROM topic_state").get
    return {
        page_id: weighed(vector, counts[np.searchsorted(terms, vector["term"])], pages)
        for page_id, vector in vectors.items()
    }


def stale_among(db: Connection, page_ids: Iterable[int], growth: float = STALE_GROWTH) -> list[int]:
    rows = db.execute(
        "SELECT page_id FROM topic_state, json_each(?) CROSS JOIN page_keywords ON page_id = value"
        " WHERE max(pages_counted, weighed_among) > ? * min(pages_counted, weighed_among)",
        (as_json(page_ids), growth),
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
