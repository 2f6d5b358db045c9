"""`pageglean export`"""

import signal
import sys
from pathlib import Path

import click

from pageglean_host.cli.output import counted, json_option, print_json, say, with_progress
from pageglean_host.cli.store import using_store
from pageglean_host.files.archive import archive_lines
from pageglean_host.files.exporting import write_export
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
    # By default these end the process on the spot, before it has removed the unfinished file.
    for name in {"SIGTERM", "SIGHUP", "SIGBREAK"} & signal.Signals.__members__.keys():
        if signal.getsignal(signal.Signals[name]) == signal.SIG_DFL:
            signal.signal(signal.Signals[name], lambda number, _: sys.exit(128 + number))
    with using_store() as db, reading(db):
        try:
            lines = with_progress(archive_lines(db), "Exporting", count_pages(db))
            exported = write_export(lines, file)
        except OSError as error:
            raise click.ClickException(f"{file} cannot be written: {error.strerror}.") from None
    if as_json:
        print_json({"exported": exported})
    else:
        say(f"Exported {counted(exported, 'page')} to {file}.")
