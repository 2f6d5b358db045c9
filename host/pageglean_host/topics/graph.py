"""The stored neighbour graph."""

from collections.abc import Iterable, Mapping

import numpy as np
from apsw import Connection

from pageglean.topics.ranking import NEIGHBOUR, NEIGHBOURS, Neighbours
from pageglean.topics.similarity import Likeness, likeness_to
from pageglean.topics.weights import Floats, Integers, Vector
from pageglean_host.store.lists import as_json
from pageglean_host.topics import keyword_index as index


def nearest_pages(
    db: Connection, page_id: int, vector: Vector
) -> tuple[Integers, Likeness[Floats]]:
    """A quick search for a page that has just arrived. Regrouping makes a wider one."""
    found = index.candidates(db, vector, keywords=10, depth=24, limit=NEIGHBOURS + 5)
    others = index.load_vectors(db, (other for other in found if other != page_id))
    return np.array(list(others), int), likeness_to(vector, list(others.values()))


def load_neighbours(db: Connection, page_ids: Iterable[int]) -> dict[int, Neighbours]:
    """A page that has no row has no neighbours. A row may name pages forgotten since."""
    rows = db.execute(
        "SELECT value, coalesce(neighbours, x'') FROM json_each(?)"
        " LEFT JOIN page_neighbours ON page_id = value",
        (as_json(page_ids),),
    )
    return {page_id: np.frombuffer(data, NEIGHBOUR) for page_id, data in rows}


def save_neighbours(db: Connection, rows: Mapping[int, Neighbours], change: int) -> None:
    """Store the rows, except for a page that has gone, or was indexed again after `change`."""
    db.executemany(
        "INSERT OR REPLACE INTO page_neighbours SELECT page_id, ? FROM page_keywords"
        " WHERE page_id = ? AND change <= ?",
        [(row.tobytes(), page_id, change) for page_id, row in rows.items()],
    )


def neighbour_ids(rows: Iterable[Neighbours]) -> set[int]:
    return {page_id for row in rows for page_id in row["page"].tolist()}
