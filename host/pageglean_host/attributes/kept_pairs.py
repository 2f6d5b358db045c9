"""Pairs that a page has stopped showing: its specification tab is closed, or its advert is gone."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from apsw import Connection

from pageglean.attributes.pair import Origin, Pair
from pageglean.comparison.labels import read_label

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


_FEWEST_PAIRS_OF_A_SUBJECT = 3
_IDENTIFIERS = ("modelnumber", "partnumber", "sku", "gtin", "isbn")


def keep_vanishing_pairs(
    db: Connection,
    page_id: int,
    new: Sequence[Pair],
    *,
    seen_at: int,
    is_new_visit: bool,
    is_retitled: bool,
) -> None:
    """Call before `new` replaces the pairs that were seen at `seen_at`."""
    old = list(
        db.execute(
            "SELECT subject, attribute, value, origin, confidence, concept FROM pairs"
            " WHERE page_id = ? ORDER BY position",
            (page_id,),
        )
    )
    shown = sum(pair.origin == "page" for pair in new)
    # A price that moves while the page is open means that another variant was chosen.
    telling = _IDENTIFIERS if is_new_visit else (*_IDENTIFIERS, "price")
    before = _values_of(telling, (row[1:3] for row in old))
    after = _values_of(telling, ((pair.attribute, pair.value) for pair in new))
    is_variant = any(before[name].isdisjoint(after[name]) for name in before.keys() & after.keys())
    if is_variant or (is_retitled and shown >= _FEWEST_PAIRS_OF_A_SUBJECT):
        db.execute("DELETE FROM kept_pairs WHERE page_id = ?", (page_id,))
        return
    has_several = len({row[0] for row in old} - {""}) > 1
    staying = {pair.attribute for pair in new}
    db.executemany(
        "DELETE FROM kept_pairs WHERE page_id = ? AND attribute = ?",
        ((page_id, attribute) for attribute in {row[1] for row in old}),
    )
    vanishing = [
        (subject if has_several else "", attribute, value, origin, confidence, concept, seen_at)
        for subject, attribute, value, origin, confidence, concept in old
        if attribute not in staying
    ]
    add_kept_pairs(db, page_id, vanishing)


def _values_of(names: Sequence[str], pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    values: dict[str, set[str]] = {}
    for attribute, value in pairs:
        if (name := read_label(attribute).name) in names:
            values.setdefault(name, set()).add(value)
    return values
