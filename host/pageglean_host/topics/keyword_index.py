"""Each page's keywords, how many pages have each, and the inverted lists."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Sequence

import numpy as np

from pageglean.topics.keywords import Keyword
from pageglean.topics.weights import KEYWORD, Integers, Vector, unweighed, weighed, weights

# Rarities are worked out again once the history has grown or shrunk by this factor.
STALE_GROWTH = 1.5


def as_json(numbers: Iterable[int]) -> str:
    """A list as one parameter, for `json_each`."""
    return json.dumps(list(numbers))


def count_indexed(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT pages FROM topic_state").fetchone()[0])


def add_keywords(
    db: sqlite3.Connection, page_id: int, keywords: Sequence[Keyword], passages: bytes
) -> Vector:
    vector, spellings = unweighed(keywords)
    pages, change = db.execute(
        "UPDATE topic_state SET pages = pages + 1, changes = changes + 1 RETURNING pages, changes"
    ).fetchone()
    terms = vector["term"].tolist()
    counts = dict(
        db.execute(
            "INSERT INTO vocabulary SELECT value, 1 FROM json_each(?) WHERE TRUE"
            " ON CONFLICT DO UPDATE SET pages = pages + 1 RETURNING term, pages",
            (as_json(terms),),
        )
    )
    vector = weighed(vector, np.array([counts[term] for term in terms]), pages)
    row = (page_id, change, pages, vector.tobytes())
    db.execute("INSERT INTO page_keywords VALUES (?, ?, ?, ?)", row)
    packed = zlib.compress("\n".join(spellings).encode(errors="replace"))
    db.execute("INSERT INTO page_wording VALUES (?, ?, ?)", (page_id, passages, packed))
    _change_postings(db, page_id, set(), _postings(vector))
    return vector


def remove_keywords(db: sqlite3.Connection, page_id: int) -> bool:
    """Whether the page had been indexed."""
    query = "DELETE FROM page_keywords WHERE page_id = ? RETURNING vector"
    if not (row := db.execute(query, (page_id,)).fetchone()):
        return False
    vector = np.frombuffer(row[0], KEYWORD)
    terms = (as_json(vector["term"].tolist()),)
    its_terms = "term IN (SELECT value FROM json_each(?))"
    db.execute(f"DELETE FROM vocabulary WHERE pages = 1 AND {its_terms}", terms)
    db.execute(f"UPDATE vocabulary SET pages = pages - 1 WHERE {its_terms}", terms)
    db.execute("DELETE FROM page_wording WHERE page_id = ?", (page_id,))
    db.execute("UPDATE topic_state SET pages = pages - 1, changes = changes + 1")
    _change_postings(db, page_id, _postings(vector), set())
    return True


def load_vectors(db: sqlite3.Connection, page_ids: Iterable[int]) -> dict[int, Vector]:
    """The vectors of those that are indexed, as last weighed, in the order asked for."""
    query = "SELECT page_id, vector FROM json_each(?) CROSS JOIN page_keywords ON page_id = value"
    rows = db.execute(query, (as_json(page_ids),))
    return {page_id: np.frombuffer(data, KEYWORD) for page_id, data in rows}


def load_spellings(db: sqlite3.Connection, page_id: int) -> list[str]:
    """In the order of the page's vector."""
    query = "SELECT spellings FROM page_wording WHERE page_id = ?"
    row = db.execute(query, (page_id,)).fetchone()
    return zlib.decompress(row[0]).decode().split("\n") if row else []


def freshly_weighed(db: sqlite3.Connection, vectors: dict[int, Vector]) -> dict[int, Vector]:
    """The vectors with the rarities that their keywords have now."""
    if not vectors:
        return {}
    terms = np.unique(np.concatenate([vector["term"] for vector in vectors.values()]))
    counts, pages = _pages_with(db, terms), count_indexed(db)
    return {
        page_id: weighed(vector, counts[np.searchsorted(terms, vector["term"])], pages)
        for page_id, vector in vectors.items()
    }


def stale_among(db: sqlite3.Connection, page_ids: Iterable[int]) -> list[int]:
    rows = db.execute(
        "SELECT page_id FROM topic_state, json_each(?) CROSS JOIN page_keywords ON page_id = value"
        " WHERE max(pages, weighed_among) > ? * min(pages, weighed_among)",
        (as_json(page_ids), STALE_GROWTH),
    )
    return [page_id for (page_id,) in rows]


def save_weighed(db: sqlite3.Connection, vectors: dict[int, Vector], pages: int) -> None:
    """Store new rarities, except for a page that has changed or gone since they were found."""
    for page_id, stored in load_vectors(db, vectors).items():
        vector = vectors[page_id]
        if all(np.array_equal(stored[field], vector[field]) for field in ("term", "emphasis")):
            db.execute(
                "UPDATE page_keywords SET vector = ?, weighed_among = ? WHERE page_id = ?",
                (vector.tobytes(), pages, page_id),
            )
            _change_postings(db, page_id, _postings(stored), _postings(vector))


def candidates(
    db: sqlite3.Connection, vector: Vector, *, keywords: int, depth: int, limit: int
) -> list[int]:
    """The pages that the heads of the lists of the vector's strongest keywords point to most.

    The work is bounded by `keywords` times `depth`, however large the history.
    """
    weight = weights(vector)
    strongest = np.argsort(-weight, kind="stable")[:keywords]
    query = (
        "SELECT page_id, strength FROM postings WHERE term = ?"
        " ORDER BY strength DESC, page_id DESC LIMIT ?"
    )
    pulls = (weight * vector["rarity"])[strongest].tolist()
    scores: dict[int, float] = {}
    for term, pull in zip(vector["term"][strongest].tolist(), pulls, strict=True):
        for page_id, strength in db.execute(query, (term, depth)):
            scores[page_id] = scores.get(page_id, 0) + pull * strength
    return sorted(scores, key=scores.__getitem__, reverse=True)[:limit]


def _pages_with(db: sqlite3.Connection, terms: Integers) -> Integers:
    query = "SELECT coalesce(pages, 1) FROM json_each(?) LEFT JOIN vocabulary ON term = value"
    return np.array([count for (count,) in db.execute(query, (as_json(terms.tolist()),))])


def _postings(vector: Vector) -> set[tuple[int, int]]:
    listed = vector["strength"] > 0
    terms, strengths = vector["term"][listed].tolist(), vector["strength"][listed].tolist()
    return set(zip(terms, strengths, strict=True))


def _change_postings(
    db: sqlite3.Connection, page_id: int, old: set[tuple[int, int]], new: set[tuple[int, int]]
) -> None:
    db.executemany(
        "DELETE FROM postings WHERE term = ? AND strength = ? AND page_id = ?",
        [(*posting, page_id) for posting in old - new],
    )
    rows = [(*posting, page_id) for posting in new - old]
    db.executemany("INSERT INTO postings VALUES (?, ?, ?)", rows)
