"""The stored pages most like one page, each with the keywords that the two share."""

import sqlite3

import msgspec
import numpy as np

from pageglean.topics.similarity import CLOSE, similarities_to
from pageglean.topics.weights import weights
from pageglean_host.store.database import reading
from pageglean_host.topics import keyword_index as index


class SimilarPage(msgspec.Struct):
    id: int
    url: str
    title: str
    site: str
    last_seen: int
    score: float
    shared: list[str]
    weak: bool
    copies: int
    """How many further copies of this page it stands for."""


def similar_pages(db: sqlite3.Connection, page_id: int, limit: int) -> list[SimilarPage]:
    with reading(db):
        vector = index.freshly_weighed(db, index.load_vectors(db, [page_id])).get(page_id)
        if vector is None:
            return []
        found = index.candidates(db, vector, keywords=40, depth=80, limit=80 + limit)
        others = index.load_vectors(db, (other for other in found if other != page_id))
        scores = similarities_to(vector, list(others.values())).tolist()
        spellings = index.load_spellings(db, page_id)
        similar = []
        for score, other in sorted(zip(scores, others, strict=True), reverse=True)[:limit]:
            query = "SELECT url, title, site, last_seen FROM pages WHERE id = ?"
            url, title, site, seen = db.execute(query, (other,)).fetchone()
            common = weights(vector) * np.isin(vector["term"], others[other]["term"])
            shared = [spellings[row] for row in np.argsort(-common)[:4] if common[row]]
            similar.append(
                SimilarPage(other, url, title, site, seen, score, shared, score < CLOSE, 0)
            )
        return similar
