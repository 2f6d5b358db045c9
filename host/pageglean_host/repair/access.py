"""A connection that outlives damage to the store and its replacement by another process."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from apsw import Connection

from pageglean_host.store.database import has_garbled_text, store_path
from pageglean_host.store.formats import checked_format
from pageglean_host.store.opening import open_store
from pageglean_host.system.errors import is_damage

Result = TypeVar("Result")


class StoreAccess:
    def __init__(self) -> None:
        self._path = store_path()
        self._db: Connection | None = None
        self._identity: int | None = None

    def connection(self) -> Connection:
        """Ask again before each piece of work."""
        if self._db is None or _file_identity(self._path) != self._identity:
            self.close()
            self._db = open_store(self._path)
            self._identity = _file_identity(self._path)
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


def _file_identity(path: Path) -> int | None:
    """Changes when the user deletes or replaces the file."""
    try:
        return path.stat().st_ino
    except OSError:
        return None
