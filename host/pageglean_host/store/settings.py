"""The user's choices, and the host's notes to itself."""

from typing import Annotated, Literal

import msgspec
from apsw import Connection

from pageglean_host.store import unwanted
from pageglean_host.store.database import transaction

Limit = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)] | None
Note = Literal["erasure_pending", "notice", "limits_applied_at", "rewrite_pending", "clock"]


class Settings(msgspec.Struct):
    paused: bool = False
    allowed_sites_only: bool = False
    highlights: bool = True
    follow_browser_deletions: bool = True
    most_days: Limit = None
    most_megabytes: Limit = None


def get_settings(db: Connection) -> Settings:
    rows = db.execute("SELECT name, value FROM settings")
    return msgspec.convert({name: msgspec.json.decode(value) for name, value in rows}, Settings)


def change_settings(db: Connection, changes: dict[str, object]) -> None:
    """Set the named settings. Names from a later release are ignored."""
    checked = msgspec.convert(changes, Settings)
    with transaction(db):
        for name in changes.keys() & Settings.__struct_fields__:
            _put(db, name, getattr(checked, name))


def get_note(db: Connection, name: Note) -> object:
    row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
    return msgspec.json.decode(row[0]) if row else None


def set_note(db: Connection, name: Note, value: object) -> None:
    _put(db, name, value)


def copy_choices(source: Connection, target: Connection) -> None:
    """All that outlasts forgetting everything."""
    for table in ("settings", "site_rules"):
        rows = source.execute(f"SELECT * FROM {table}")
        target.executemany(f"INSERT INTO {table} VALUES (?, ?)", rows)
    unwanted.carry_over(source, target)


def _put(db: Connection, name: str, value: object) -> None:
    text = msgspec.json.encode(value).decode()
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, text))
