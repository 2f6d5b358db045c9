"""A connection that outlives damage to the store and its replacement by another process."""

from collections.abc import Callable
from os import stat_result
from pathlib import Path
from typing import TypeVar

from apsw import SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, Connection

from pageglean_host.store.database import check_integrity, file_bytes, has_garbled_text, store_path
from pageglean_host.store.formats import checked_format
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import count_pages
from pageglean_host.store.settings import get_note, set_note
from pageglean_host.system.errors import is_damage

Result = TypeVar("Result")
_REPLACED = (
    "The store was deleted, emptied or replaced while Pageglean was running. The new one had {:,}"
    " pages. Check your site rules, or restore an export."
)


class StoreAccess:
    def __init__(self) -> None:
        self._path = store_path()
        self._db: Connection | None = None
        self._last_seen: stat_result | None = None

    def connection(self) -> Connection:
        """Ask again before each piece of work."""
        before, found = self._last_seen, _status(self._path)
        is_replaced = before is not None and (
            found is None or found.st_ino != before.st_ino or not found.st_size
        )
        if self._db and is_replaced:
            self._db.config(SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1)  # Its log fits no file now.
        if self._db is None or is_replaced:
            self.close()
            self._db = open_store(self._path)
            if is_replaced and not get_note(self._db, "notice"):
                set_note(self._db, "notice", _REPLACED.format(count_pages(self._db)))
            found = _status(self._path)
        elif before and found and found.st_size < min(before.st_size, file_bytes(self._db)):
            # Cut short, or only compacted? The cache would hide the difference.
            self._db.release_memory()
            check_integrity(self._db)
        self._last_seen = found
        checked_format(self._db)
        return self._db

    def run_repairing(
        self,
        work: Callable[[Connection], Result],
        tell: Callable[[str], None] | None = None,
    ) -> Result:
        """If `work` meets damage, repair the store and do it again."""
        try:
            return work(self.connection())
        except Exception as error:
            if not self.has_met_damage(error):
                raise
        notice = self.recover()
        if tell:
            tell(notice)
        return work(self.connection())

    def has_met_damage(self, error: Exception) -> bool:
        # A garbled row raises what a fault in reading any other text would.
        if isinstance(error, UnicodeDecodeError):
            return has_garbled_text(self.connection())
        return is_damage(error)

    def recover(self) -> str:
        """Repair the store. Returns what to tell the user."""
        from pageglean_host.repair.recovery import recover

        self.close()
        return recover(self._path)

    def close(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def _status(path: Path) -> stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None
