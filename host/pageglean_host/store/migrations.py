"""Create the schema, and upgrade a store of an earlier format."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from pageglean_host.errors import HostError
from pageglean_host.home import private_file
from pageglean_host.store.database import copies_folder, transaction
from pageglean_host.store.locks import exclusively

Migration = Callable[[sqlite3.Connection], None]

# The first turns format 1 into format 2, and so on. Append only, and change schema/ to match.
# They run in one transaction with foreign keys off, so none may commit or use `executescript`.
MIGRATIONS: list[Migration] = []


def current_format() -> int:
    return len(MIGRATIONS) + 1


def bring_up_to_date(db: sqlite3.Connection, path: Path) -> None:
    if checked_format(db) == current_format():
        return
    with exclusively(path.with_suffix(".upgrade.lock")):
        # Another process may have done it while this one waited.
        found = checked_format(db)
        if found == 0:
            _create(db)
        elif found < current_format():
            _upgrade(db, path, found)


def checked_format(db: sqlite3.Connection) -> int:
    found = int(db.execute("PRAGMA user_version").fetchone()[0])
    if found > current_format():
        raise HostError(
            "store_too_new",
            f"The store has format {found}, and this Pageglean reads up to {current_format()}."
            " Upgrade Pageglean; the store was left untouched.",
        )
    return found


def _create(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA journal_mode = WAL")
    with transaction(db):
        for file in sorted(Path(__file__).with_name("schema").glob("*.sql")):
            for statement in _statements(file.read_text(encoding="utf-8")):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {current_format()}")


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _upgrade(db: sqlite3.Connection, path: Path, found: int) -> None:
    backup = copies_folder(path) / f"format-{found}.sqlite3"
    backup.unlink(missing_ok=True)
    with closing(sqlite3.connect(private_file(backup))) as copy:
        db.backup(copy)
    with transaction(db):
        for migrate in MIGRATIONS[found - 1 :]:
            migrate(db)
        db.execute(f"PRAGMA user_version = {current_format()}")
