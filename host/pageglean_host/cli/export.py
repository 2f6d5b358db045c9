"""`pageglean export`"""

import gzip
import sqlite3
from contextlib import nullcontext
from pathlib import Path

import click
import msgspec

from pageglean_host.cli.output import counted, json_option, print_json, say, with_progress
from pageglean_host.cli.store import using_store
from pageglean_host.files.archive import ArchivedPage, archive_lines
from pageglean_host.store.database import reading
from pageglean_host.store.pages import count_pages


@click.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Write your pages, visits, edits and settings to a file that `import` reads.

    Example: pageglean export history.jsonl.gz
    """
    # An earlier export stays whole until this one is.
    unfinished = file.with_name(f"{file.name}.part")
    try:
        unfinished.touch(mode=0o600)
        with using_store() as db, reading(db):
            exported = _write(db, unfinished, compressed=file.suffix == ".gz")
        unfinished.replace(file)
    except OSError as error:
        raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None
    finally:
        if unfinished.exists():
            unfinished.unlink()
    if as_json:
        print_json({"exported": exported})
    else:
        say(f"Exported {counted(exported, 'page')} to {file}.")


def _write(db: sqlite3.Connection, path: Path, *, compressed: bool) -> int:
    exported = 0
    with (
        path.open("wb") as file,
        gzip.GzipFile("", "wb", 6, file) if compressed else nullcontext(file) as stream,
    ):
        for line in with_progress(archive_lines(db), "Exporting", count_pages(db)):
            stream.write(msgspec.json.encode(line) + b"\n")
            exported += isinstance(line, ArchivedPage)
    return exported
