"""Open the store and write to it in transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pageglean_host.errors import HostError
from pageglean_host.home import data_folder, private_file

# Long enough to outlast another process's regrouping or forgetting on a slow disk.
_WAIT_SECONDS = 120
_LARGEST_IDLE_WAL = 4_000_000


def store_path() -> Path:
    return data_folder() / "store.sqlite3"


def copies_folder(path: Path) -> Path:
    """Where backups and damaged stores go. Forgetting anything empties it."""
    return path.with_name("copies")


def file_identity(path: Path) -> int | None:
    """Changes when the file is replaced, as a repair does."""
    try:
        return path.stat().st_ino
    except OSError:
        return None


def open_store(path: Path | None = None) -> sqlite3.Connection:
    """A connection to the store, which is created or upgraded if need be."""
    from pageglean_host.store.migrations import bring_up_to_date

    path = path or store_path()
    try:
        private_file(path)
    except OSError as error:
        message = f"The store cannot be created in {path.parent}: {error.strerror}."
        raise HostError("store_unwritable", message) from None
    db = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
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
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise


@contextmanager
def reading(db: sqlite3.Connection) -> Iterator[None]:
    """See one state of the store throughout, whatever other processes write."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN")
    try:
        yield
    finally:
        db.rollback()


def used_bytes(db: sqlite3.Connection) -> int:
    query = (
        "SELECT (page_count - freelist_count) * page_size"
        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
    )
    return int(db.execute(query).fetchone()[0])
