"""What a page said on earlier visits, and what has changed since."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.comparison.facts import Named, plain_value
from pageglean_host.attributes.sameness import Name, is_other_variant, names_of

_MOST_KEPT = 2000  # A page, so that a ticker visited daily does not grow for ever.

Values = dict[Name, dict[str, int]]
"""Each value of each name, with its first position."""


class EarlierValue(msgspec.Struct):
    value: str
    seen_at: int


class Seen(NamedTuple):
    subject: str
    attribute: str
    value: str
    seen_at: int
    is_comparable: bool = True
    """False if it was said of another thing, or read in a way that today's values were not."""


class Opening(msgspec.Struct, array_like=True):
    """What the page showed in its latest visit, before the user turned it to another variant."""

    heading: str
    values: list[tuple[str, str, str, bool]]
    """Each subject, attribute and value, and whether only markup gave it."""


def values_of(pairs: Sequence[Named]) -> Values:
    values: Values = defaultdict(dict)
    for position, (name, pair) in enumerate(zip(names_of(pairs), pairs, strict=True)):
        values[name].setdefault(pair.value, position)
    return dict(values)


def keep_older_values(db: Connection, page_id: int, seen_at: int, pairs: Sequence[Named]) -> None:
    """For a copy of the page that is older than the stored one."""
    values = values_of(pairs).items()
    add_earlier_values(
        db, page_id, (Seen(*name, value, seen_at) for name, own in values for value in own)
    )


def changed_values(db: Connection, page_id: int, pairs: Sequence[Named]) -> dict[int, EarlierValue]:
    """By position, those of the page's pairs that had another value when they were last seen."""
    rows = seen_values(db, page_id)
    if not rows or opening_of(db, page_id):
        return {}
    before: dict[Name, dict[str, Seen]] = defaultdict(dict)
    for seen in sorted(rows, key=lambda seen: -seen.seen_at):
        latest = before[seen.subject, seen.attribute]
        if not latest or seen.seen_at == next(iter(latest.values())).seen_at:
            latest[seen.value] = seen
    values = values_of(pairs)
    differing = [n for n in values if n in before and values[n].keys() != before[n].keys()]
    if is_other_variant(
        ((n, value) for n in differing for value, seen in before[n].items() if seen.is_comparable),
        ((n, value) for n in differing for value in values[n]),
    ):
        return {}
    changed = {}
    for name in differing:
        gone = _fullest([value for value in before[name] if value not in values[name]])
        come = _fullest([value for value in values[name] if value not in before[name]])
        # With several values changed under one attribute, which became which is a guess.
        if len(gone) != 1 or len(come) != 1 or plain_value(gone[0]) == plain_value(come[0]):
            continue
        if (seen := before[name][gone[0]]).is_comparable:
            changed[values[name][come[0]]] = EarlierValue(seen.value, seen.seen_at)
    return changed


def _fullest(values: list[str]) -> list[str]:
    """A page that says both `100円` and `100円（税込）` gives one value, as do two spellings."""
    values = list({plain_value(value): value for value in reversed(values)}.values())
    if len(values) == 2:
        short, full = sorted(values, key=len)
        if full.startswith(short) and full[len(short)] in " (（":
            return [full]
    return values


def add_earlier_values(
    db: Connection, page_id: int, values: Iterable[Seen | tuple[str, str, str, int]]
) -> None:
    db.executemany(
        "INSERT INTO earlier_values VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
        " SET (seen_at, is_comparable) = (excluded.seen_at, excluded.is_comparable)"
        " WHERE excluded.seen_at >= seen_at",
        ((page_id, *Seen(*seen)) for seen in values),
    )
    db.execute(
        "DELETE FROM earlier_values WHERE page_id = :page AND seen_at < (SELECT seen_at"
        " FROM earlier_values WHERE page_id = :page ORDER BY seen_at DESC LIMIT 1 OFFSET :most)",
        {"page": page_id, "most": _MOST_KEPT},
    )


def replace_earlier_values(db: Connection, page_id: int, values: Sequence[Seen]) -> None:
    db.execute("DELETE FROM earlier_values WHERE page_id = ?", (page_id,))
    add_earlier_values(db, page_id, values)


def stop_comparing(db: Connection, page_id: int) -> None:
    db.execute("UPDATE earlier_values SET is_comparable = 0 WHERE page_id = ?", (page_id,))


def seen_values(db: Connection, page_id: int) -> list[Seen]:
    rows = db.execute(
        "SELECT subject, attribute, value, seen_at, is_comparable FROM earlier_values"
        " WHERE page_id = ? ORDER BY 1, 2, 3",
        (page_id,),
    )
    return [Seen(subject, name, value, at, bool(flag)) for subject, name, value, at, flag in rows]


def earlier_values(db: Connection, page_id: int) -> list[tuple[str, str, str, int]]:
    """Each subject, attribute and value, and when it was seen."""
    return [seen[:4] for seen in seen_values(db, page_id)]


def opening_of(db: Connection, page_id: int) -> Opening | None:
    data = db.execute("SELECT data FROM openings WHERE page_id = ?", (page_id,)).get
    return msgspec.json.decode(data, type=Opening) if data else None


def set_opening(db: Connection, page_id: int, seen_at: int, opening: Opening) -> None:
    data = msgspec.json.encode(opening).decode()
    db.execute("INSERT OR REPLACE INTO openings VALUES (?, ?, ?)", (page_id, seen_at, data))


def drop_opening(db: Connection, page_id: int) -> None:
    db.execute("DELETE FROM openings WHERE page_id = ?", (page_id,))
