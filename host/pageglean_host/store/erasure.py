"""Remove from the files every trace of what was deleted from the tables."""

import shutil
import sqlite3

from pageglean_host.store.database import copies_folder, store_path
from pageglean_host.store.search import compact_index
from pageglean_host.store.settings import get_note, set_note


def request_erasure(db: sqlite3.Connection) -> None:
    """Call this in the transaction that deletes, so that a crash cannot lose the request."""
    set_note(db, "erasure_pending", _requests(db) + 1)


def erasure_pending(db: sqlite3.Connection) -> bool:
    return _requests(db) > 0


def erase(db: sqlite3.Connection) -> None:
    """Rewrite the store if an erasure is pending. It stays pending if a reader is in the way."""
    requests = _requests(db)
    if not requests:
        return
    copies = copies_folder(store_path())
    if copies.exists():
        shutil.rmtree(copies)
    compact_index(db)
    # Even with secure_delete, rebalancing a tree leaves old copies of rows in unused space.
    db.execute("VACUUM")
    was_blocked = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    if not was_blocked:
        query = "DELETE FROM settings WHERE name = 'erasure_pending' AND value = ?"
        db.execute(query, (str(requests),))


def _requests(db: sqlite3.Connection) -> int:
    note = get_note(db, "erasure_pending")
    return note if isinstance(note, int) else 0
