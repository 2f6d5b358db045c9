"""`pageglean rebuild`"""

from contextlib import closing

import click
from apsw import Connection

from pageglean_host.attributes.learning import relearn
from pageglean_host.cli.output import counted, json_option, print_json, say, warn, working
from pageglean_host.cli.store import reread_outdated_pages
from pageglean_host.repair.access import StoreAccess
from pageglean_host.store.database import check_integrity, transaction
from pageglean_host.store.pages import all_page_ids, mark_unread


@click.command("rebuild")
@json_option
def command(as_json: bool) -> None:
    """Repair the store if need be, and read every page again.

    An upgrade rereads old pages in the background; this does it at once. Your edits stay.

    Example: pageglean rebuild
    """
    with closing(StoreAccess()) as store:
        count = store.run_repairing(_rebuild, tell=warn)
    if as_json:
        print_json({"rebuilt": count})
    else:
        say(f"Read {counted(count, 'page')} again.")


def _rebuild(db: Connection) -> int:
    with working("Checking"):
        check_integrity(db)
    with working("Learning"):
        relearn(db)
    with transaction(db):
        mark_unread(db, all_page_ids(db))
    return reread_outdated_pages(db)
