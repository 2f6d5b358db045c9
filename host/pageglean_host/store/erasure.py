"""Remove from the files every trace of what was deleted from the tables."""

import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress

from apsw import Connection

from pageglean_host.search.index import compact_index
from pageglean_host.store.database import connect, copies_folder, path_of, transaction
from pageglean_host.store.settings import get_note, set_note
from pageglean_host.system.errors import HostError, explain

_NO_ROOM = (
    "The pages are forgotten, but there was no room to rewrite the store, so traces of them remain."
    " Free some space, and they go the next time Pageglean starts."
)
_ATTEMPT_SECONDS = 0.2


def request_erasure(db: Connection) -> None:
    """Call this in the transaction that deletes, so that a crash cannot lose the request."""
    # Each request differs, so that an erasure under way cannot take a later one for its own.
    set_note(db, "erasure_pending", random.randrange(1, 2**53))


def erasure_pending(db: Connection) -> bool:
    return bool(get_note(db, "erasure_pending"))


def erase(db: Connection, patience_seconds: float = 1) -> None:
    """Rewrite the store if an erasure is pending. It stays pending if a reader is in the way."""
    request = get_note(db, "erasure_pending")
    if not request:
        return
    try:
        _rewrite(db)
    except sqlite3.OperationalError as error:
        failure = explain(error)
        if failure and failure.code in ("disk_full", "store_unwritable"):
            raise HostError(failure.code, _NO_ROOM) from None
        raise
    if _empty_log(db, time.monotonic() + patience_seconds):
        with transaction(db):
            if get_note(db, "erasure_pending") == request:
                set_note(db, "erasure_pending", None)


def _rewrite(db: Connection) -> None:
    with transaction(db):
        with suppress(FileNotFoundError):
            shutil.rmtree(copies_folder(path_of(db)))
        compact_index(db)
    # Even with secure_delete, rebalancing a tree leaves old copies of rows in unused space.
    db.execute("VACUUM")


def _empty_log(db: Connection, deadline: float) -> bool:
    """In short attempts, since nobody can write while one waits for a reader."""
    with closing(connect(path_of(db), _ATTEMPT_SECONDS)) as other:
        while other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                return False
            time.sleep(_ATTEMPT_SECONDS)
    return True
