"""`pageglean import`"""

from pathlib import Path
from typing import get_args

import click

from pageglean_host.cli.output import counted, json_option, print_json, say, share_done, warn
from pageglean_host.cli.store import using_store
from pageglean_host.files.importing import import_files
from pageglean_host.files.times import DateOrder
from pageglean_host.store.database import repeatable_work


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
@click.option(
    "--dates",
    type=click.Choice(get_args(DateOrder)),
    help="How to read 01/02/2026, where the file does not show it.",
)
@json_option
def command(files: tuple[Path, ...], dates: DateOrder | None, as_json: bool) -> None:
    """Add saved pages, bookmarks or another history to yours.

    FILES are HTML, MHTML or WARC files, folders, exports, bookmarks, Google Takeout's history, a
    CSV of history, a list of addresses, or .jsonl files whose lines are {"url", "html",
    "visited_at"?}. Any may be gzipped.

    Example: pageglean import ~/Documents/saved-pages
    """
    totals = {"imported": 0, "skipped": 0, "failed": 0}
    with using_store() as db, repeatable_work(db), share_done("Importing") as show:
        for outcome in import_files(db, files, dates, lambda share: show(completed=share)):
            totals[outcome.status] += 1
            show(note=counted(totals["imported"], "page"))
            if outcome.remark:
                warn(f"{outcome.source}: {outcome.remark}")
    if as_json:
        print_json(totals)
    else:
        imported = counted(totals["imported"], "page")
        say(f"Imported {imported}; {totals['skipped']:,} skipped, {totals['failed']:,} failed.")
    raise SystemExit(int(totals["failed"] > 0))
