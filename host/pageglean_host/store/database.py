"""Open the store and write to it in transactions."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from apsw import Connection

from pageglean_host.store.formats import checked_format
from pageglean_host.store.locks import exclusively
from pageglean_host.system.errors import HostError
from pageglean_host.system.home import data_folder, private_file

# Long enough to outlast another process's regrouping or forgetting on a slow disk.
_WAIT_SECONDS = 120
_LARGEST_IDLE_WAL = 4_000_000
_OLDEST_SQLITE = (3, 35)


def store_path() -> Path:
    return data_folder() / "store.sqlite3"


def copies_folder(path: Path) -> Path:
    """Where backups and damaged stores go. Forgetting anything empties it."""
    return path.with_suffix(".copies")


def file_identity(path: Path) -> int | None:
    """Changes when the user deletes or replaces the file."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def path_of(db: Connection) -> Path:
    query = "SELECT CAST(file AS BLOB) FROM pragma_database_list WHERE name = 'main'"
    return Path(os.fsdecode(db.execute(query).fetchone()[0]))


def connect(path: Path, wait_seconds: float = _WAIT_SECONDS) -> Connection:
    return sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)


def open_store(path: Path | None = None) -> Connection:
    """A connection to the store, which is created or upgraded if need be."""
    from pageglean_host.store.migrations import bring_up_to_date

    path = path or store_path()
    try:
        # A store that was copied back from a backup may have come with wider permissions.
        if (mode := private_file(path).stat().st_mode) & 0o077:
            with suppress(OSError):
                path.chmod(mode & 0o700)
    except OSError as error:
        message = f"The store cannot be created in {path.parent}: {error.strerror}."
        raise HostError("store_unwritable", message) from None
    db = connect(path)
    try:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("PRAGMA synchronous = FULL")
        db.execute(f"PRAGMA journal_size_limit = {_LARGEST_IDLE_WAL}")
        bring_up_to_date(db, path)
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    # SQLite has no queue, so a process that writes without pause would keep the others out for
    # good. With this turnstile, it cannot begin again while another is waiting.
    with exclusively(path_of(db).with_suffix(".turn.lock")):
        db.execute("BEGIN IMMEDIATE")
    try:
        # An upgrade or a repair may have begun during the wait.
        checked_format(db)
        yield
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise


@contextmanager
def reading(db: Connection) -> Iterator[None]:
    """See one state of the store throughout, whatever other processes write."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


def used_bytes(db: Connection) -> int:
    query = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return int(db.execute(query).fetchone()[0])


def check_integrity(db: Connection) -> None:
    """Reads the whole file."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise HostError("store_damaged", "The store is damaged.")


def check_sqlite() -> str | None:
    """What this Python's SQLite lacks, if anything."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        return f"This Python has SQLite {sqlite3.sqlite_version}, and Pageglean needs 3.35."
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute("CREATE VIRTUAL TABLE probe USING fts5 (text)")
            db.execute("SELECT * FROM json_each('[]')")
        except sqlite3.OperationalError:
            return "This Python's SQLite was built without FTS5 or JSON, which Pageglean needs."
    return None
