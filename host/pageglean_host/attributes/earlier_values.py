"""What a page said on earlier visits, and what has changed since."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from apsw import Connection

from pageglean.attributes.pair import Pair
from pageglean.comparison.facts import plain_value

_MOST_KEPT = 2000  # A page, so that a ticker visited daily does not grow for ever.
# Reloading, or coming back from the basket, is not another look at the page.
_ONE_SITTING = 30 * 60 * 1000

_Name = tuple[str, str]


class EarlierValue(msgspec.Struct):
    value: str
    seen_at: int


def keep_replaced_values(
    db: Connection, page_id: int, seen_at: int, now: int, new: Sequence[Pair]
) -> None:
    """Call before a new visit's pairs replace those seen at `seen_at`."""
    stored = _stored_values(db, page_id)
    if now - seen_at < _ONE_SITTING:
        coming = _by_name([(0, pair.subject, pair.attribute, pair.value) for pair in new])
        stored = {
            name: values
            for name, values in stored.items()
            if name in coming and coming[name].keys() != values.keys()
        }
    _keep(db, page_id, seen_at, stored)


def keep_older_values(db: Connection, page_id: int, seen_at: int, pairs: Sequence[Pair]) -> None:
    """For a copy of the page that is older than the stored one."""
    _keep(db, page_id, seen_at, _by_name([(0, p.subject, p.attribute, p.value) for p in pairs]))


def changed_values(db: Connection, page_id: int) -> dict[int, EarlierValue]:
    """By position, the pairs whose attribute had another value when it was last seen."""
    before: dict[_Name, dict[str, int]] = defaultdict(dict)
    for subject, attribute, value, seen_at in db.execute(
        "SELECT subject, attribute, value, seen_at FROM earlier_values WHERE page_id = ?"
        " ORDER BY seen_at DESC",
        (page_id,),
    ):
        latest = before[subject, attribute]
        if not latest or seen_at in latest.values():
            latest[value] = seen_at
    changed = {}
    for name, current in _stored_values(db, page_id).items() if before else ():
        gone = _fullest([value for value in before[name] if value not in current])
        come = _fullest([value for value in current if value not in before[name]])
        # With several values changed under one attribute, which became which is a guess.
        if len(gone) == len(come) == 1 and plain_value(gone[0]) != plain_value(come[0]):
            changed[current[come[0]]] = EarlierValue(gone[0], before[name][gone[0]])
    return changed


def _fullest(values: list[str]) -> list[str]:
    """A page that says both `100円` and `100円（税込）` gives one value."""
    if len(values) == 2:
        short, full = sorted(values, key=len)
        if full.startswith(short) and full[len(short)] in " (（":
            return [full]
    return values


def _stored_values(db: Connection, page_id: int) -> dict[_Name, dict[str, int]]:
    query = "SELECT position, subject, attribute, value FROM pairs WHERE page_id = ?"
    return _by_name(list(db.execute(query, (page_id,))))


def _by_name(pairs: Sequence[tuple[int, str, str, str]]) -> dict[_Name, dict[str, int]]:
    """Each value's first position. A lone subject is left out, since it changes with the title."""
    has_several = len({subject for _, subject, _, _ in pairs} - {""}) > 1
    values: dict[_Name, dict[str, int]] = defaultdict(dict)
    for position, subject, attribute, value in pairs:
        values[subject if has_several else "", attribute].setdefault(value, position)
    return values


def _keep(db: Connection, page_id: int, seen_at: int, values: dict[_Name, dict[str, int]]) -> None:
    add_earlier_values(
        db, page_id, ((*name, value, seen_at) for name, own in values.items() for value in own)
    )


def add_earlier_values(
    db: Connection, page_id: int, values: Iterable[tuple[str, str, str, int]]
) -> None:
    """Each is a subject, an attribute, a value and when it was seen."""
    db.executemany(
        "INSERT INTO earlier_values VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET seen_at = max(seen_at, excluded.seen_at)",
        ((page_id, *earlier) for earlier in values),
    )
    db.execute(
        "DELETE FROM earlier_values WHERE page_id = :page AND seen_at < (SELECT seen_at"
        " FROM earlier_values WHERE page_id = :page ORDER BY seen_at DESC LIMIT 1 OFFSET :most)",
        {"page": page_id, "most": _MOST_KEPT},
    )


def earlier_values(db: Connection, page_id: int) -> list[tuple[str, str, str, int]]:
    query = (
        "SELECT subject, attribute, value, seen_at FROM earlier_values WHERE page_id = ?"
        " ORDER BY 1, 2, 3"
    )
    return list(db.execute(query, (page_id,)))
