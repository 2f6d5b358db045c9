"""Locks between processes, which the system releases if their holder is killed."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from apsw import SQLITE_OPEN_READWRITE, BusyError, Connection, Error

from pageglean_host.system.home import private_file

_LONGEST_WAIT_MILLISECONDS = 3_600_000


@contextmanager
def exclusively(path: Path) -> Iterator[bool]:
    """Hold the lock at `path`, and yield whether that took a wait.

    The lock is an empty database, since SQLite's locking works on every system.
    """
    if private_file(path).stat().st_size:
        path.write_bytes(b"")  # Damaged, so nobody can be holding it.
    with closing(Connection(str(path))) as lock:
        try:
            _take(lock)
            had_to_wait = False
        except BusyError:
            lock.set_busy_timeout(_LONGEST_WAIT_MILLISECONDS)
            _take(lock)
            had_to_wait = True
        yield had_to_wait


def is_held(path: Path) -> bool:
    try:
        with closing(Connection(str(path), flags=SQLITE_OPEN_READWRITE)) as lock:
            _take(lock)
    except BusyError:
        return True
    except Error:
        pass  # Gone or damaged.
    return False


def _take(lock: Connection) -> None:
    lock.pragma("journal_mode", "OFF")
    lock.execute("BEGIN EXCLUSIVE")
