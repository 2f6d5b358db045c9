"""Remember what was forgotten or found private, so that the browser's history cannot bring it in.

Each address or site leaves four bytes of a keyed hash. They cannot be read back, and no list of
hashes made elsewhere fits them. Whoever has the store can still test a guess.
"""

import secrets
from collections.abc import Iterable
from hashlib import blake2b
from typing import Annotated

from apsw import Connection
from msgspec import Meta

from pageglean_host.store.addresses import page_key, site_and_parents, site_of
from pageglean_host.store.lists import IN_LIST, as_json
from pageglean_host.system.clock import Time, now

_Number = Annotated[int, Meta(ge=0, le=2**53)]
Mark = tuple[_Number, _Number, Time]


def note_forgotten(db: Connection, page_ids: Iterable[int], sites: Iterable[str] = ()) -> None:
    """Call this before the pages are deleted."""
    keys = db.execute(f"SELECT key FROM pages WHERE id {IN_LIST}", (as_json(page_ids),))
    _note(db, [*(f"page {key}" for (key,) in keys), *(f"site {site}" for site in sites)], now())


def note_private(db: Connection, url: str) -> None:
    _note(db, [f"private {page_key(url)}"], 0)


def carry_over(source: Connection, target: Connection) -> None:
    """For an empty store that takes the place of one whose every page is forgotten."""
    with target:
        add_marks(target, all_marks(source))
        _note(target, [f"page {key}" for (key,) in source.execute("SELECT key FROM pages")], now())


def is_private(db: Connection, url: str) -> bool:
    return _latest(db, [f"private {page_key(url)}"]) is not None


def forgotten_until(db: Connection, url: str) -> int:
    """When the page or its site was last forgotten, or 0."""
    sites = (f"site {site}" for site in site_and_parents(site_of(url)))
    return _latest(db, [f"page {page_key(url)}", *sites]) or 0


def all_marks(db: Connection) -> list[Mark]:
    return list(db.execute("SELECT salt, mark, until FROM unwanted"))


def add_marks(db: Connection, marks: Iterable[Mark]) -> None:
    db.executemany(
        "INSERT INTO unwanted VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET until = excluded.until WHERE excluded.until > until",
        marks,
    )


def _note(db: Connection, names: list[str], until: int) -> None:
    salt = _salt_after(db, 0) or 1 + secrets.randbits(52)
    add_marks(db, ((salt, _mark(salt, name), until) for name in names))


def _latest(db: Connection, names: list[str]) -> int | None:
    """Marks that came with an export have the salt of the store that made them."""
    query = f"SELECT until FROM unwanted WHERE salt = ? AND mark {IN_LIST}"
    times, salt = [], 0
    while salt := _salt_after(db, salt):
        marks = as_json(_mark(salt, name) for name in names)
        times += [until for (until,) in db.execute(query, (salt, marks))]
    return max(times, default=None)


def _salt_after(db: Connection, salt: int) -> int:
    return db.execute("SELECT min(salt) FROM unwanted WHERE salt > ?", (salt,)).get or 0


def _mark(salt: int, name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=4, key=salt.to_bytes(8)).digest())
