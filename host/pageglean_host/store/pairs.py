"""A page's pairs as the user sees them: what was extracted, with their edits applied."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence

import msgspec

from pageglean.attributes.pair import Pair

_MOST_EARLIER_VALUES = 2000  # A page, so that a ticker visited daily does not grow for ever.


class EarlierValue(msgspec.Struct):
    value: str
    seen_at: int


class ShownPair(msgspec.Struct):
    position: int
    """Its place among the extracted pairs. Pairs that the user added count down from -1."""
    subject: str
    attribute: str
    value: str
    origin: str
    """`page`, `inferred`, `markup`, or `user` for an added pair."""
    confidence: float
    concept: str
    original: str | None = None
    """The page's own value, if the user corrected it."""
    earlier: EarlierValue | None = None
    """What the page said on the visit before, if that differs."""


def save_pairs(db: sqlite3.Connection, page_id: int, pairs: Sequence[Pair]) -> None:
    db.execute("DELETE FROM pairs WHERE page_id = ?", (page_id,))
    db.executemany(
        "INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (page_id, position, p.subject, p.attribute, p.value, p.origin, p.confidence, p.concept)
            for position, p in enumerate(pairs)
        ),
    )


def keep_as_earlier_values(db: sqlite3.Connection, page_id: int, seen_at: int) -> None:
    db.execute(
        "INSERT OR REPLACE INTO earlier_values"
        " SELECT page_id, iif(:several, subject, ''), attribute, value, :at"
        " FROM pairs WHERE page_id = :page",
        {"page": page_id, "at": seen_at, "several": _has_several_subjects(db, page_id)},
    )
    db.execute(
        "DELETE FROM earlier_values WHERE page_id = :page AND seen_at < (SELECT seen_at"
        " FROM earlier_values WHERE page_id = :page ORDER BY seen_at DESC LIMIT 1 OFFSET :most)",
        {"page": page_id, "most": _MOST_EARLIER_VALUES},
    )


def shown_pairs(db: sqlite3.Connection, page_id: int) -> list[ShownPair]:
    """In page order, then the user's own."""
    extracted = db.execute(
        "SELECT position, subject, p.attribute, coalesce(c.value, p.value), origin, confidence,"
        " concept, c.original FROM pairs AS p JOIN pages ON pages.id = p.page_id"
        " LEFT JOIN corrected_values AS c"
        " ON (c.page_id, c.attribute, c.original) = (p.page_id, p.attribute, p.value)"
        " WHERE p.page_id = ? AND NOT EXISTS (SELECT 1 FROM hidden_attributes AS h"
        " WHERE (h.site, h.attribute) = (pages.site, p.attribute)) ORDER BY position",
        (page_id,),
    )
    pairs = [ShownPair(*row) for row in extracted]
    _mark_changes(db, page_id, pairs)
    subjects = {pair.subject for pair in pairs}
    subject = subjects.pop() if len(subjects) == 1 else ""
    added = db.execute(
        "SELECT id, attribute, value FROM added_pairs WHERE page_id = ? ORDER BY id", (page_id,)
    )
    return pairs + [
        ShownPair(-added_id, subject, attribute, value, "user", 1.0, "")
        for added_id, attribute, value in added
    ]


def _has_several_subjects(db: sqlite3.Connection, page_id: int) -> bool:
    query = "SELECT count(DISTINCT subject) > 1 FROM pairs WHERE page_id = ? AND subject != ''"
    return bool(db.execute(query, (page_id,)).fetchone()[0])


def _mark_changes(db: sqlite3.Connection, page_id: int, pairs: list[ShownPair]) -> None:
    before: dict[tuple[str, str], list[EarlierValue]] = defaultdict(list)
    for subject, attribute, value, seen_at in db.execute(
        "SELECT subject, attribute, value, seen_at FROM earlier_values WHERE page_id = ?"
        " ORDER BY seen_at DESC",
        (page_id,),
    ):
        latest = before[subject, attribute]
        if not latest or latest[0].seen_at == seen_at:
            latest.append(EarlierValue(value, seen_at))
    if not before:
        return
    several = _has_several_subjects(db, page_id)
    now: dict[tuple[str, str], dict[str, ShownPair]] = defaultdict(dict)
    for pair in pairs:
        now[pair.subject if several else "", pair.attribute][pair.original or pair.value] = pair
    for name, current in now.items():
        old_values = {earlier.value for earlier in before[name]}
        gone = [earlier for earlier in before[name] if earlier.value not in current]
        come = [pair for value, pair in current.items() if value not in old_values]
        # With several values changed under one attribute, which became which is a guess.
        if len(gone) == len(come) == 1:
            come[0].earlier = gone[0]
