"""`pageglean forget`"""

import sys

import click

from pageglean_host.cli.output import counted, json_option, print_json, say, warn, working
from pageglean_host.cli.periods import period_options
from pageglean_host.cli.store import page_named, using_store
from pageglean_host.history.forgetting import Selection, forget, pages_in
from pageglean_host.store.database import store_path
from pageglean_host.store.erasure import compact, compaction_due, erase, erasure_pending
from pageglean_host.store.reserve import release_reserve_if_scarce
from pageglean_host.system.clock import LAST_TIME

_PATIENCE_SECONDS = 20
_TRACES_REMAIN = (
    "Another program is reading the store, so traces remain in its files. They go the next time"
    " your browser starts or you run this command."
)


@click.command("forget")
@click.argument("urls", nargs=-1)
@click.option("--site", "sites", multiple=True, metavar="HOST", help="A site and its subdomains.")
@click.option("--topic", type=click.IntRange(0, 2**53), metavar="ID", help="As `groups` lists it.")
@period_options
@click.option("--all", "everything", is_flag=True, help="Every page. Your settings stay.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@json_option
def command(
    urls: tuple[str, ...],
    sites: tuple[str, ...],
    topic: int | None,
    since: int | None,
    until: int | None,
    everything: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Remove pages, and every trace of their words, from the store.

    Example: pageglean forget --site example.com
    """
    has_period = since is not None or until is not None
    has_choice = bool(urls or sites or topic is not None)
    if has_choice + has_period + everything != 1:
        raise click.UsageError("Name pages, sites or a topic; or else a period; or else --all.")
    is_asked = not yes and sys.stdin.isatty()
    if not (has_choice or yes or is_asked):
        raise click.UsageError("This cannot be undone. Add --yes to go ahead.")
    period = (since or 0, LAST_TIME if until is None else until) if has_period else None
    release_reserve_if_scarce(store_path())
    with using_store() as db:
        named = [page_id for url in urls if (page_id := page_named(db, url))]
        selection = Selection(named, sites, topic, period, everything)
        if is_asked and (chosen := pages_in(db, selection)) != set(named):
            click.confirm(f"Forget {counted(len(chosen), 'page')} for good?", abort=True, err=True)
        with working("Forgetting"):
            count = forget(db, selection)
            erase(db, _PATIENCE_SECONDS)
            if compaction_due(db):
                compact(db)
        if erasure_pending(db):
            warn(_TRACES_REMAIN)
    if as_json:
        print_json({"forgotten": count})
    else:
        say(f"Forgot {counted(count, 'page')}.")
