"""Create the schema, and upgrade a store of an earlier format."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from apsw import Connection

from pageglean_host.repair.raw_records import PAGE_SIZE
from pageglean_host.store.database import check_sqlite, copies_folder, transaction
from pageglean_host.store.formats import MIGRATIONS, checked_format, current_format
from pageglean_host.store.locks import exclusively
from pageglean_host.system.errors import HostError
from pageglean_host.system.home import private_file


def bring_up_to_date(db: Connection, path: Path) -> None:
    if checked_format(db) == current_format():
        return
    with exclusively(path.with_suffix(".upgrade.lock")):
        # Another process may have done it while this one waited.
        found = checked_format(db)
        if found == 0:
            _create(db)
        elif found < current_format():
            _upgrade(db, path, found)


def _create(db: Connection) -> None:
    if fault := check_sqlite():
        raise HostError("store_unwritable", f"{fault} Install Pageglean with another Python.")
    if db.execute("SELECT 1 FROM sqlite_schema").fetchall():
        raise HostError("store_damaged", "The store has lost its format number.")
    db.execute(f"PRAGMA page_size = {PAGE_SIZE}")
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


def _upgrade(db: Connection, path: Path, found: int) -> None:
    backup = copies_folder(path) / f"format-{found}.sqlite3"
    # What an upgrade that was cut short left behind.
    for file in backup.parent.glob(f"{backup.name}*"):
        file.unlink()
    with closing(sqlite3.connect(private_file(backup))) as copy:
        db.backup(copy)
    with transaction(db):
        for migrate in MIGRATIONS[found - 1 :]:
            migrate(db)
        db.execute(f"PRAGMA user_version = {current_format()}")
