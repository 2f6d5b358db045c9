"""Connect to the store, and read and write it in transactions."""

from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from apsw import Connection

from pageglean_host.store.formats import checked_format
from pageglean_host.store.locks import exclusively
from pageglean_host.system.errors import HostError
from pageglean_host.system.home import data_folder

PAGE_SIZE = 4096
# Long enough to outlast another process's regrouping or upgrade on a slow disk.
_WAIT_SECONDS = 120
# A block that many pages change is then written once: 32 MB of cache, and a log of as much.
_FOR_BULK_WORK = {"synchronous": 1, "cache_size": -32_000, "wal_autocheckpoint": 8000}


def store_path() -> Path:
    return data_folder() / "store.sqlite3"


def copies_folder(path: Path) -> Path:
    """Where backups and damaged stores go. Forgetting anything empties it."""
    return path.with_suffix(".copies")


def path_of(db: Connection) -> Path:
    return Path(db.filename)


def connect(path: Path, wait_seconds: float = _WAIT_SECONDS) -> Connection:
    """The file as it is. `opening.open_store` makes it ready for use."""
    db = Connection(str(path))
    db.set_busy_timeout(round(wait_seconds * 1000))
    # Wait by trying again. Under Wine, a blocking lock never times out, and processes deadlock.
    db.setlk_timeout(0, 0)
    return db


def turnstile(db: Connection) -> AbstractContextManager[bool]:
    """While one process is in it, no other can begin to write.

    SQLite has no queue, so a process that writes without pause would keep the others out for good.
    """
    return exclusively(path_of(db).with_suffix(".turn.lock"))


@contextmanager
def transaction(db: Connection) -> Iterator[None]:
    """All or nothing. Inside another transaction, it is part of that one."""
    if db.in_transaction:
        yield
        return
    with turnstile(db):
        db.execute("BEGIN IMMEDIATE")
    try:
        # An upgrade or a repair may have begun during the wait.
        checked_format(db)
        yield
        db.execute("COMMIT")
    finally:
        _roll_back(db)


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
        _roll_back(db)


def _roll_back(db: Connection) -> None:
    # After some failures, SQLite has done so itself.
    if db.in_transaction:
        db.execute("ROLLBACK")


@contextmanager
def repeatable_work(db: Connection) -> Iterator[None]:
    """Wait for the disk once, at the end. A power cut loses only what can be done again."""
    before = {name: db.pragma(name) for name in _FOR_BULK_WORK}
    for name, value in _FOR_BULK_WORK.items():
        db.pragma(name, value)
    try:
        yield
        db.execute("PRAGMA wal_checkpoint").fetchall()
    finally:
        for name, value in before.items():
            db.pragma(name, value)


def file_bytes(db: Connection) -> int:
    return int(db.pragma("page_count") * PAGE_SIZE)


def used_bytes(db: Connection) -> int:
    """Less the free pages, which later writes fill first."""
    return file_bytes(db) - int(db.pragma("freelist_count") * PAGE_SIZE)


def check_integrity(db: Connection) -> None:
    """Reads the whole file."""
    if db.execute("PRAGMA integrity_check(1)").get != "ok" or has_garbled_text(db):
        raise HostError("store_damaged", "The store is damaged.")


def has_garbled_text(db: Connection) -> bool:
    """SQLite's own check does not look inside text."""
    query = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
    try:
        for (table,) in list(db.execute(query)):
            deque(db.execute(f"SELECT * FROM {table}"), maxlen=0)
    except UnicodeDecodeError:
        return True
    return False
