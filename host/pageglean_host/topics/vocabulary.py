"""How many pages have each keyword."""

from collections.abc import Sequence

import numpy as np
from apsw import Connection

from pageglean.topics.weights import Integers, Vector, count_terms
from pageglean_host.store.lists import IN_LIST, as_json


def count_pages(db: Connection, vectors: Sequence[Vector]) -> None:
    terms, counts = count_terms(vectors)
    for count in np.unique(counts).tolist():
        db.execute(
            "INSERT INTO vocabulary SELECT value, ?2 FROM json_each(?1) WHERE TRUE"
            " ON CONFLICT DO UPDATE SET pages = pages + ?2",
            (as_json(terms[counts == count].tolist()), count),
        )


def uncount_page(db: Connection, vector: Vector) -> None:
    terms = (as_json(vector["term"].tolist()),)
    db.execute(f"DELETE FROM vocabulary WHERE pages = 1 AND term {IN_LIST}", terms)
    db.execute(f"UPDATE vocabulary SET pages = pages - 1 WHERE term {IN_LIST}", terms)


def pages_with(db: Connection, terms: Integers) -> Integers:
    # One row for all, since a row costs more in Python than its look-up does in SQLite.
    query = (
        "SELECT group_concat(coalesce(pages, 0), ' ') FROM json_each(?)"
        " LEFT JOIN vocabulary ON term = value"
    )
    return np.fromstring(db.execute(query, (as_json(terms.tolist()),)).get or "", int, sep=" ")
