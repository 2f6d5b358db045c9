"""The files of the data folder that hold, or guard, the user's data."""

from contextlib import suppress
from pathlib import Path

from pageglean_host.system.home import data_folder

_PATTERNS = (
    "store.sqlite3*",
    "store.*.lock",
    "store.copies",
    "store.reserve",
    "store.export",
    "ontologies",
    "faults.log",
    "faults.old.log",
)


def data_files() -> list[Path]:
    return [path for pattern in _PATTERNS for path in sorted(data_folder().glob(pattern))]


def bytes_on_disk() -> int:
    total = 0
    for path in data_files():
        for file in path.rglob("*") if path.is_dir() else [path]:
            # SQLite's side files come and go with other processes.
            with suppress(FileNotFoundError):
                total += file.stat().st_size
    return total
