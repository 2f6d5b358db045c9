"""The store's format, which SQLite keeps as its `user_version`."""

from collections.abc import Callable

from apsw import Connection

from pageglean_host.system.errors import HostError

# The first turns format 1 into format 2, and so on. Append only, and change schema/ to match.
# They run in one transaction with foreign keys off, so none may commit or use `executescript`.
MIGRATIONS: list[Callable[[Connection], None]] = []
# In place of a format, this keeps every process from writing what a repair would then lose.
UNDER_REPAIR = -1


def current_format() -> int:
    return len(MIGRATIONS) + 1


def stored_format(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def checked_format(db: Connection) -> int:
    """The store's format, or 0 if it is new. Raises unless this release can use it."""
    found = stored_format(db)
    if found < 0:
        raise HostError("store_damaged", "The store is damaged, and its repair is not finished.")
    if found > current_format():
        raise HostError(
            "store_too_new",
            f"The store has format {found}, and this Pageglean reads up to {current_format()}."
            " Upgrade Pageglean; the store was left untouched.",
        )
    return found
