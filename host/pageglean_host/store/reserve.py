"""A little room, kept for forgetting on a full disk: SQLite must write before it can delete."""

import shutil
from contextlib import suppress
from pathlib import Path

from pageglean_host.system.home import private_file

_RESERVED_BYTES = 500_000
_SCARCE_BYTES = 20_000_000


def reserve_of(store: Path) -> Path:
    return store.with_suffix(".reserve")


def keep_reserve(store: Path) -> None:
    with suppress(OSError):
        file = private_file(reserve_of(store))
        if file.stat().st_size < _RESERVED_BYTES:
            file.write_bytes(bytes(_RESERVED_BYTES))


def release_reserve_if_scarce(store: Path) -> None:
    with suppress(OSError):
        if shutil.disk_usage(store.parent).free < _SCARCE_BYTES:
            reserve_of(store).unlink()
