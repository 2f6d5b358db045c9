"""Set a damaged store aside, and put what can be read of it into a new one."""

import contextlib
import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from pageglean_host.errors import HostError
from pageglean_host.store.database import copies_folder, file_identity, open_store, transaction
from pageglean_host.store.locks import exclusively
from pageglean_host.store.pages import count_pages, unpack
from pageglean_host.store.settings import set_note
from pageglean_host.topics.edits import export_edits, import_edits

# Parents come first. All other tables are rebuilt from these.
_SALVAGED_TABLES = [
    "settings",
    "site_rules",
    "hidden_attributes",
    "pages",
    "snapshots",
    "visits",
    "pairs",
    "earlier_values",
    "kept_pairs",
    "corrected_values",
    "added_pairs",
]
_MOST_UNREADABLE_IDS = 20_000
_HEADER_BYTES = 100
_PAGE_COUNT_FIELD = slice(28, 32)
_SIDE_FILES = ("-wal", "-shm")


def recover(path: Path, identity: int | None) -> str:
    """Replace the store, unless another process already has. Returns what to tell the user."""
    with exclusively(path.with_suffix(".recovery.lock")):
        if file_identity(path) != identity:
            return "The store was damaged, and has been repaired."
        copies = copies_folder(path)
        copies.mkdir(mode=0o700, exist_ok=True)
        aside = Path(tempfile.mkdtemp(prefix=time.strftime("damaged-%Y-%m-%d-"), dir=copies))
        _copy_store(path, aside / path.name)
        with tempfile.TemporaryDirectory(dir=copies) as workshop:
            damaged, repaired = Path(workshop, "damaged.sqlite3"), Path(workshop, path.name)
            _copy_store(path, damaged)
            notice = _rebuild(damaged, repaired, aside)
            for suffix in _SIDE_FILES:
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            repaired.replace(path)
    return notice


def _copy_store(source: Path, target: Path) -> None:
    for suffix in ("", "-wal"):
        with contextlib.suppress(FileNotFoundError):
            shutil.copy(f"{source}{suffix}", f"{target}{suffix}")


def _rebuild(damaged: Path, repaired: Path, aside: Path) -> str:
    open_store(repaired).close()
    _replace_header(damaged, repaired)
    with closing(open_store(repaired)) as new, closing(sqlite3.connect(damaged)) as old:
        # This makes SQLite read on where the file is shorter than it says.
        old.execute("PRAGMA writable_schema = ON")
        with transaction(new):
            for table in _SALVAGED_TABLES:
                _salvage_table(old, new, table)
            _mend_pages(new)
            with contextlib.suppress(sqlite3.DatabaseError, LookupError, ValueError):
                import_edits(new, export_edits(old))
            notice = (
                f"The store was damaged. {count_pages(new):,} pages were recovered. The damaged"
                f" file is in {aside} until you next forget something; move it to keep it."
            )
            set_note(new, "notice", notice)
            set_note(new, "erasure_pending", 0)
    return notice


def _replace_header(damaged: Path, sound: Path) -> None:
    """A store whose first bytes were overwritten is often whole behind them."""
    with sound.open("rb") as source, damaged.open("r+b") as target:
        header = bytearray(source.read(_HEADER_BYTES))
        header[_PAGE_COUNT_FIELD] = bytes(4)
        target.write(header)


def _salvage_table(old: sqlite3.Connection, new: sqlite3.Connection, table: str) -> None:
    columns = [name for (name,) in new.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
    if table == "visits":
        # The page that led there may be among the lost.
        insert = "INSERT OR IGNORE INTO visits VALUES (?,?,?,?,(SELECT id FROM pages WHERE id=?),?)"
    for row in _readable_rows(old, table, columns):
        # A row whose page is lost, or whose content is garbled, is dropped.
        with contextlib.suppress(sqlite3.IntegrityError, HostError):
            if table == "snapshots":
                unpack(row[-1])
            new.execute(insert, row)


def _readable_rows(db: sqlite3.Connection, table: str, columns: list[str]) -> Iterator[Any]:
    """Every row that can be reached, stepping over the ids that lie in damaged places."""
    select, key = f"SELECT {', '.join(columns)} FROM {table}", columns[0]
    if not key.endswith("id"):
        with contextlib.suppress(sqlite3.DatabaseError):
            yield from db.execute(select)
        return
    last, failures = 0, 0
    while failures < _MOST_UNREADABLE_IDS:
        try:
            query = f"SELECT min({key}) FROM {table} WHERE {key} > ?"
            following = db.execute(query, (last,)).fetchone()[0]
            if not isinstance(following, int) or following <= last:
                return
            last = following - 1
            yield from db.execute(f"{select} WHERE {key} = ?", (following,))
            failures = 0
        except sqlite3.DatabaseError:
            failures += 1
        last += 1


def _mend_pages(db: sqlite3.Connection) -> None:
    db.execute(
        "INSERT INTO visits (page_id, visited_at, profile)"
        " SELECT id, last_seen, '' FROM pages WHERE id NOT IN (SELECT page_id FROM visits)"
    )
    db.execute("INSERT INTO unread_pages SELECT id FROM pages")
