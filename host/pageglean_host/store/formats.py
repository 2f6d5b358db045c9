"""The store's format, which SQLite keeps as its `user_version`, and the scripts that make it.

Each folder has its tables in `schema/*.sql`, and its steps to format N in `schema/to-N/*.sql`.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from apsw import Connection

from pageglean_host.system.errors import HostError

_HOST = Path(__file__).parents[1]
# In place of a format, this keeps every process from writing what a repair would then lose.
UNDER_REPAIR = -1


def _run_scripts(folder: str, db: Connection) -> None:
    """The store's own come first, since the features' tables refer to its tables."""
    files = sorted(_HOST.glob(f"*/{folder}/*.sql"))
    for file in sorted(files, key=lambda file: not file.is_relative_to(_HOST / "store")):
        db.execute(file.read_text(encoding="utf-8")).fetchall()


# The first turns format 1 into format 2, and so on. Append only, and change the schema to match.
# They run in one transaction, with foreign keys off.
MIGRATIONS: list[Callable[[Connection], None]] = [partial(_run_scripts, "schema/to-2")]


def create_tables(db: Connection) -> None:
    _run_scripts("schema", db)
    db.pragma("user_version", current_format())


def current_format() -> int:
    return len(MIGRATIONS) + 1


def stored_format(db: Connection) -> int:
    return int(db.execute("PRAGMA user_version").get)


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
