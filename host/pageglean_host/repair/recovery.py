"""Set a copy of a damaged store aside, and put what can be read of it in its place.

The replacement is one ordinary transaction, so other processes may keep the store open, and a
repair that is cut short starts again from the same content.
"""

import os
import shutil
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import apsw
from apsw import Connection

from pageglean_host.repair.salvage import salvage
from pageglean_host.store.database import PAGE_SIZE, connect, copies_folder, transaction
from pageglean_host.store.formats import UNDER_REPAIR, stored_format
from pageglean_host.store.locks import exclusively
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import count_pages
from pageglean_host.store.settings import set_note
from pageglean_host.system.errors import is_damage
from pageglean_host.system.home import private_file

_HEADER_BYTES = 100
_PAGE_COUNT_FIELD = slice(28, 32)


def recover(path: Path) -> str:
    """Repair the store, unless another process is doing so. Returns what to tell the user."""
    with exclusively(path.with_suffix(".recovery.lock")) as had_to_wait:
        if had_to_wait and _format_of(path) not in (None, UNDER_REPAIR):
            return "The store was damaged, and has been repaired."
        workshop = copies_folder(path) / "workshop"
        shutil.rmtree(workshop, ignore_errors=True)
        workshop.parent.mkdir(mode=0o700, exist_ok=True)
        workshop.mkdir(mode=0o700)
        try:
            return _repair(path, workshop)
        finally:
            shutil.rmtree(workshop, ignore_errors=True)


def _repair(path: Path, workshop: Path) -> str:
    aside = _set_aside(path, workshop)
    _stop_writers(path, workshop)
    damaged = workshop / "damaged.sqlite3"
    _copy_store(path, damaged)
    _format_of(damaged)  # Opening and closing it moves its log into the file.
    with closing(open_store(workshop / "repaired.sqlite3")) as new:
        with transaction(new):
            has_all_edits = salvage(damaged, new)
            notice = _notice(count_pages(new), has_all_edits, aside)
            set_note(new, "notice", notice)
        with (
            closing(_connect_despite_damage(path)) as live,
            live.backup("main", new, "main") as job,
        ):
            job.step()
    return notice


def _notice(pages: int, has_all_edits: bool, aside: Path) -> str:
    doubt = "" if has_all_edits else " Some edits may be lost; check your settings and site rules."
    return (
        f"The store was damaged, and {pages:,} of its pages were recovered.{doubt} The damaged file"
        f" is in {aside} until you next forget something; move it to keep it."
    )


def _set_aside(path: Path, workshop: Path) -> Path:
    """The folder with a copy of the store as it was found. An unfinished repair has made one."""
    earlier = sorted(copies_folder(path).glob("damaged-*"))
    # Copy first: even a look at the store may write its log into it.
    unfinished = Path(tempfile.mkdtemp(dir=workshop))
    _copy_store(path, unfinished / path.name)
    if earlier and _format_of(path) == UNDER_REPAIR:
        return earlier[-1]
    name = f"damaged-{time.strftime('%Y-%m-%d-%H%M%S')}-{len(earlier) + 1}"
    return unfinished.rename(copies_folder(path) / name)


def _copy_store(source: Path, target: Path) -> None:
    # The log goes first, since another process may move it into the file at any time.
    for suffix in ("-wal", ""):
        with (
            suppress(FileNotFoundError),
            Path(f"{source}{suffix}").open("rb") as original,
            private_file(Path(f"{target}{suffix}")).open("wb") as copy,
        ):
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())


def _stop_writers(path: Path, workshop: Path) -> None:
    if not _has_usable_header(path):
        _replace_header(path, workshop / "blank.sqlite3")
    with closing(_connect_despite_damage(path)) as db:
        db.execute(f"PRAGMA user_version = {UNDER_REPAIR}")


def _has_usable_header(path: Path) -> bool:
    if _format_of(path) is None:
        return False
    with path.open("rb") as file:
        # The page size, the two versions that mean a write-ahead log, and no reserved bytes.
        return file.read(21)[16:] == PAGE_SIZE.to_bytes(2) + b"\2\2\0"


def _replace_header(path: Path, blank: Path) -> None:
    """A store whose first bytes were overwritten is often whole behind them."""
    with closing(open_store(blank)) as db:
        db.execute(f"PRAGMA user_version = {UNDER_REPAIR}")
    header = bytearray(blank.read_bytes()[:_HEADER_BYTES])
    header[_PAGE_COUNT_FIELD] = bytes(4)  # SQLite then goes by the size of the file.
    with path.open("r+b") as file:
        file.write(header)


def _format_of(path: Path) -> int | None:
    """None if not even that can be read."""
    try:
        with closing(_connect_despite_damage(path)) as db:
            return stored_format(db)
    except apsw.Error as error:
        if is_damage(error):
            return None
        raise


def _connect_despite_damage(path: Path) -> Connection:
    db = connect(path)
    # With this, SQLite opens a file that is shorter than it says.
    db.execute("PRAGMA writable_schema = ON")
    return db
