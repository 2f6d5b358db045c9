"""Pairs that a page has stopped showing: its specification tab is closed, or its advert is gone."""

from collections.abc import Iterable
from typing import NamedTuple

from apsw import Connection

from pageglean.attributes.pair import Origin

_MOST_KEPT = 500


class KeptPair(NamedTuple):
    subject: str
    """Empty unless the page had several."""
    attribute: str
    value: str
    origin: Origin
    confidence: float
    concept: str
    seen_at: int


def add_kept_pairs(
    db: Connection, page_id: int, pairs: Iterable[tuple[str, str, str, Origin, float, str, int]]
) -> None:
    db.executemany(
        "INSERT OR IGNORE INTO kept_pairs (page_id, subject, attribute, value, origin, confidence,"
        " concept, seen_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((page_id, *pair) for pair in pairs),
    )
    db.execute(
        "DELETE FROM kept_pairs WHERE id IN (SELECT id FROM kept_pairs WHERE page_id = ?"
        " ORDER BY seen_at DESC, id LIMIT -1 OFFSET ?)",
        (page_id, _MOST_KEPT),
    )


def drop_kept_pairs(db: Connection, page_id: int, attributes: Iterable[str]) -> None:
    query = "DELETE FROM kept_pairs WHERE page_id = ? AND attribute = ?"
    db.executemany(query, ((page_id, attribute) for attribute in attributes))


def kept_pairs(db: Connection, page_id: int) -> list[KeptPair]:
    rows = db.execute(
        "SELECT subject, attribute, value, origin, confidence, concept, seen_at FROM kept_pairs"
        " WHERE page_id = ? ORDER BY id",
        (page_id,),
    )
    return [KeptPair(*row) for row in rows]


def keeps_attribute(db: Connection, page_id: int, attribute: str) -> bool:
    query = "SELECT 1 FROM kept_pairs WHERE page_id = ? AND attribute = ? LIMIT 1"
    return bool(db.execute(query, (page_id, attribute)).get)
