"""Write an export so that a stop at any moment leaves neither half a file nor a stray one."""

import gzip
import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

import msgspec

from pageglean_host.files.archive import ArchivedPage, Line
from pageglean_host.store.unfinished_export import exporting_to


def write_export(lines: Iterable[Line], file: Path) -> int:
    """Returns the number of pages."""
    exported = 0
    with _replacing(file) as raw:
        is_packed = file.suffix.lower() == ".gz"
        with gzip.GzipFile("", "wb", 6, raw) if is_packed else nullcontext(raw) as stream:
            for line in lines:
                stream.write(msgspec.json.encode(line) + b"\n")
                exported += isinstance(line, ArchivedPage)
    return exported


@contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    """An earlier export stays whole until this one is."""
    if file.exists() and not file.is_file():  # A pipe or a device.
        with file.open("wb") as stream:
            yield stream
        return
    file = file.resolve()
    unfinished = file.with_name(f"{file.name}.{secrets.token_hex(4)}.part")
    with exporting_to(unfinished):
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(unfinished, flags, 0o600), "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        unfinished.replace(file)
