"""Open the store, creating it or upgrading it from an earlier format if need be."""

from contextlib import closing, suppress
from pathlib import Path

from apsw import Connection

from pageglean_host.store.database import PAGE_SIZE, connect, copies_folder, store_path, transaction
from pageglean_host.store.erasure import compact
from pageglean_host.store.formats import MIGRATIONS, checked_format, create_tables, current_format
from pageglean_host.store.locks import exclusively
from pageglean_host.store.reserve import keep_reserve, reserve_of
from pageglean_host.store.settings import set_note
from pageglean_host.system.errors import HostError
from pageglean_host.system.home import private_file

_LARGEST_IDLE_WAL = 4_000_000
_LOST = (
    "The store was deleted or emptied, and a new one has begun. Set your site rules again, or"
    " restore an export."
)


def open_store(path: Path | None = None) -> Connection:
    path = path or store_path()
    try:
        if _is_missing(path):
            _begin(path)
        # A store that was copied back from a backup may have come with wider permissions.
        if (mode := path.stat().st_mode) & 0o077:
            with suppress(OSError):
                path.chmod(mode & 0o700)
    except OSError as error:
        message = f"The store cannot be created in {path.parent}: {error.strerror}."
        raise HostError("store_unwritable", message) from None
    db = connect(path)
    try:
        db.pragma("secure_delete", True)
        db.pragma("synchronous", "FULL")
        db.pragma("fullfsync", True)  # Without it, macOS does not wait for the disk.
        db.pragma("journal_size_limit", _LARGEST_IDLE_WAL)
        if checked_format(db) != current_format():
            _bring_up_to_date(db, path)
        db.pragma("foreign_keys", True)
    except BaseException:
        db.close()
        raise
    return db


def _is_missing(path: Path) -> bool:
    try:
        return not path.stat().st_size
    except FileNotFoundError:
        return True


def _begin(path: Path) -> None:
    with exclusively(path.with_suffix(".upgrade.lock")):
        if not _is_missing(path):
            return
        was_lost = reserve_of(path).exists()
        # Running hosts may hold the lost store's files, which the new one must not share.
        _remove(path)
        with closing(connect(private_file(path))) as db:
            _create(db)
            if was_lost:
                set_note(db, "notice", _LOST)
        keep_reserve(path)


def _bring_up_to_date(db: Connection, path: Path) -> None:
    with exclusively(path.with_suffix(".upgrade.lock")):
        # Another process may have done it while this one waited.
        found = checked_format(db)
        if found == 0:
            _create(db)
        elif found < current_format():
            _upgrade(db, path, found)
        keep_reserve(path)


def _create(db: Connection) -> None:
    if db.execute("SELECT 1 FROM sqlite_schema").fetchall():
        raise HostError("store_damaged", "The store has lost its format number.")
    db.pragma("page_size", PAGE_SIZE)
    db.pragma("journal_mode", "WAL")
    with transaction(db):
        create_tables(db)


def _upgrade(db: Connection, path: Path, found: int) -> None:
    backup = copies_folder(path) / f"format-{found}.sqlite3"
    _remove(backup)  # What an upgrade that was killed left behind.
    try:
        with closing(connect(private_file(backup))) as copy, copy.backup("main", db, "main") as job:
            job.step()
        with transaction(db):
            for migrate in MIGRATIONS[found - 1 :]:
                migrate(db)
            db.pragma("user_version", current_format())
    except Exception:
        if checked_format(db) == found:
            _remove(backup)  # It may be what filled the disk.
        raise
    compact(db)


def _remove(database: Path) -> None:
    for suffix in ("-wal", "-shm", "-journal", ""):
        Path(f"{database}{suffix}").unlink(missing_ok=True)
