"""Locks between processes, which the system releases if their holder is killed."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pageglean_host.home import private_file

_LONGEST_WAIT_SECONDS = 3600


@contextmanager
def exclusively(path: Path) -> Iterator[None]:
    """Wait for, then hold, the lock at `path`. SQLite's locking works on every system."""
    lock = sqlite3.connect(private_file(path), timeout=_LONGEST_WAIT_SECONDS, isolation_level=None)
    with closing(lock):
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
        yield
