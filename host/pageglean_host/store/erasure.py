"""Remove from the files every trace of what was deleted from the tables.

SQLite's `secure_delete` zeroes the rows where they stood. That leaves the log and the backups.
"""

import random
import shutil
import time
from contextlib import closing, suppress

import apsw
from apsw import Connection

from pageglean_host.store.database import (
    PAGE_SIZE,
    connect,
    copies_folder,
    file_bytes,
    path_of,
    transaction,
    turnstile,
    used_bytes,
)
from pageglean_host.store.formats import checked_format, create_tables
from pageglean_host.store.pages import count_pages
from pageglean_host.store.reserve import keep_reserve
from pageglean_host.store.settings import copy_choices, get_note, set_note
from pageglean_host.system.errors import HostError

_NO_ROOM = (
    "The pages are forgotten, but the disk is too full to remove every trace of them."
    " Free some space, and the traces go the next time Pageglean starts."
)
_OUT_OF_ROOM = (apsw.FullError, apsw.IOError, apsw.CantOpenError)
_ATTEMPT_SECONDS = 0.2
# So a rewrite never costs more than a few times what was forgotten since the last one.
_LEAST_SHARE_USED = 0.75
_LEAST_BYTES_TO_GAIN = 1_000_000


def request_erasure(db: Connection) -> None:
    """Call this in the transaction that deletes, so that a crash cannot lose the request."""
    # Each request differs, so that an erasure under way cannot take a later one for its own.
    set_note(db, "erasure_pending", random.randrange(1, 2**53))


def erasure_pending(db: Connection) -> bool:
    return bool(get_note(db, "erasure_pending"))


def erase(db: Connection, patience_seconds: float = 1) -> None:
    """Finish a pending erasure. It stays pending if a reader is in the way."""
    request = get_note(db, "erasure_pending")
    if not request:
        return
    with transaction(db):
        _remove_copies(db)
    if get_note(db, "rewrite_pending") and not compact(db):
        raise HostError("disk_full", _NO_ROOM)
    try:
        is_empty = _empty_log(db, patience_seconds)
    except _OUT_OF_ROOM:
        raise HostError("disk_full", _NO_ROOM) from None
    if is_empty:
        with transaction(db):
            if get_note(db, "erasure_pending") == request:
                set_note(db, "erasure_pending", None)
        keep_reserve(path_of(db))


def start_afresh(db: Connection) -> int:
    """Put an empty store, with the user's choices, in the place of this one. Erase afterwards.

    Deleting the rows would write the whole store's size to the log; this needs almost no room.
    Returns how many pages there were at the last moment.
    """
    with turnstile(db), closing(Connection(":memory:")) as new:
        new.pragma("page_size", PAGE_SIZE)
        create_tables(new)
        db.execute("BEGIN IMMEDIATE")  # Waits for a writer that is past the turnstile.
        try:
            checked_format(db)
            _remove_copies(db)
            counted = count_pages(db)
            copy_choices(db, new)
            # An open view must not take a new page or topic for one that it knew.
            new.executemany(
                "INSERT INTO sqlite_sequence VALUES (?, ?)",
                db.execute("SELECT name, seq FROM sqlite_sequence"),
            )
        finally:
            db.execute("ROLLBACK")
        set_note(new, "rewrite_pending", None)
        request_erasure(new)
        with db.backup("main", new, "main") as job:
            job.step()
    return counted


def compaction_due(db: Connection) -> bool:
    size, used = file_bytes(db), used_bytes(db)
    is_loose = used < _LEAST_SHARE_USED * size and size - used > _LEAST_BYTES_TO_GAIN
    return is_loose or bool(get_note(db, "rewrite_pending"))


def compact(db: Connection) -> bool:
    """Rewrite the file without its free pages. Whether there was room to."""
    try:
        db.execute("VACUUM")
        set_note(db, "rewrite_pending", None)
        _empty_log(db, patience_seconds=0)
    except _OUT_OF_ROOM:
        with suppress(*_OUT_OF_ROOM):
            _empty_log(db, patience_seconds=0)  # Gives back what the attempt took.
        return False
    return True


def _remove_copies(db: Connection) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(copies_folder(path_of(db)))


def _empty_log(db: Connection, patience_seconds: float) -> bool:
    """In short attempts, since nobody can write while one waits for a reader."""
    deadline = time.monotonic() + patience_seconds
    with closing(connect(path_of(db), _ATTEMPT_SECONDS)) as other:
        while other.execute("PRAGMA wal_checkpoint(TRUNCATE)").get[0]:
            if time.monotonic() > deadline:
                return False
            time.sleep(_ATTEMPT_SECONDS)
    return True
