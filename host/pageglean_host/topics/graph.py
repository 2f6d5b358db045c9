"""The stored neighbour graph."""

from collections.abc import Iterable, Mapping

import numpy as np
from apsw import Connection

from pageglean.topics.ranking import NEIGHBOUR, Neighbours
from pageglean_host.store.lists import as_json


def load_neighbours(db: Connection, page_ids: Iterable[int]) -> dict[int, Neighbours]:
    """A page that has no row has no neighbours. A row may name pages forgotten since."""
    rows = db.execute(
        "SELECT value, coalesce(neighbours, x'') FROM json_each(?)"
        " LEFT JOIN page_neighbours ON page_id = value",
        (as_json(page_ids),),
    )
    return {page_id: np.frombuffer(data, NEIGHBOUR) for page_id, data in rows}


def save_neighbours(db: Connection, rows: Mapping[int, Neighbours]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO page_neighbours VALUES (?, ?)",
        [(page_id, row.tobytes()) for page_id, row in rows.items()],
    )


def drop_neighbours(db: Connection, page_id: int) -> None:
    db.execute("DELETE FROM page_neighbours WHERE page_id = ?", (page_id,))


def neighbour_ids(rows: Iterable[Neighbours]) -> set[int]:
    return {page_id for row in rows for page_id in row["page"].tolist()}
