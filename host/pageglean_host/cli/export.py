"""`pageglean export`"""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

import click
import msgspec
from apsw import Connection

from pageglean_host.cli.output import counted, json_option, print_json, say, with_progress
from pageglean_host.cli.store import using_store
from pageglean_host.files.archive import ArchivedPage, archive_lines
from pageglean_host.store.data_files import data_files
from pageglean_host.store.database import reading
from pageglean_host.store.pages import count_pages


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Write your pages, visits, edits and settings to a file that `import` reads.

    Example: pageglean export history.jsonl.gz
    """
    if file.resolve() in (path.resolve() for path in data_files()):
        raise click.BadParameter("that is the store itself", param_hint="FILE")
    with using_store() as db, reading(db):
        try:
            with _replacing(file) as stream:
                exported = _write(db, stream, compressed=file.suffix.lower() == ".gz")
        except OSError as error:
            raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None
    if as_json:
        print_json({"exported": exported})
    else:
        say(f"Exported {counted(exported, 'page')} to {file}.")


@contextmanager
def _replacing(file: Path) -> Iterator[IO[bytes]]:
    """An earlier export stays whole until this one is."""
    if file.exists() and not file.is_file():  # A pipe or a device.
        with file.open("wb") as stream:
            yield stream
        return
    file = file.resolve()
    descriptor, unfinished = tempfile.mkstemp(".part", f"{file.name}.", file.parent)
    try:
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
        Path(unfinished).replace(file)
    finally:
        Path(unfinished).unlink(missing_ok=True)


def _write(db: Connection, file: IO[bytes], *, compressed: bool) -> int:
    exported = 0
    with gzip.GzipFile("", "wb", 6, file) if compressed else nullcontext(file) as stream:
        for line in with_progress(archive_lines(db), "Exporting", count_pages(db)):
            stream.write(msgspec.json.encode(line) + b"\n")
            exported += isinstance(line, ArchivedPage)
    return exported
