"""`pageglean rebuild`"""

import click

from pageglean_host.attributes.learning import relearn
from pageglean_host.cli.output import counted, json_option, print_json, say, with_progress
from pageglean_host.cli.store import using_store
from pageglean_host.recording import reread_page
from pageglean_host.upkeep.chores import bring_topics_up_to_date


@click.command("rebuild")
@json_option
def command(as_json: bool) -> None:
    """Read every stored page again, for its pairs, keywords and topics. Your edits stay.

    Run it after an upgrade, to give old pages the benefit of better extraction.

    Example: pageglean rebuild
    """
    with using_store() as db:
        relearn(db)
        db.execute("INSERT OR IGNORE INTO unread_pages SELECT id FROM pages")
        page_ids = [page_id for (page_id,) in db.execute("SELECT page_id FROM unread_pages")]
        for page_id in with_progress(page_ids, "Reading", len(page_ids)):
            reread_page(db, page_id)
        bring_topics_up_to_date(db)
    if as_json:
        print_json({"rebuilt": len(page_ids)})
    else:
        say(f"Read {counted(len(page_ids), 'page')} again.")
