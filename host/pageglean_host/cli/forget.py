"""`pageglean forget`"""

import sys

import click

from pageglean_host import forgetting
from pageglean_host.addresses import site_named
from pageglean_host.cli.output import counted, json_option, print_json, say, warn
from pageglean_host.cli.periods import period_options
from pageglean_host.cli.store import page_named, using_store
from pageglean_host.clock import LAST_TIME
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.pages import pages_of_site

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
    if not yes:
        _confirm(is_sweeping=not has_choice, names_each_page=not sites and topic is None)
    with using_store() as db:
        chosen = [page_id for url in urls if (page_id := page_named(db, url))]
        chosen += [page_id for site in sites for page_id in pages_of_site(db, site_named(site))]
        count = 0 if topic is None else forgetting.forget_topic(db, topic)
        count += forgetting.forget_pages(db, chosen)
        if has_period:
            count += forgetting.forget_period(db, since or 0, LAST_TIME if until is None else until)
        if everything:
            count += forgetting.forget_everything(db)
        erase(db, _PATIENCE_SECONDS)
        if erasure_pending(db):
            warn(_TRACES_REMAIN)
    if as_json:
        print_json({"forgotten": count})
    else:
        say(f"Forgot {counted(count, 'page')}.")


def _confirm(*, is_sweeping: bool, names_each_page: bool) -> None:
    if sys.stdin.isatty() and (is_sweeping or not names_each_page):
        click.confirm("Forget these pages for good?", abort=True, err=True)
    elif is_sweeping:
        raise click.UsageError("This cannot be undone. Add --yes to go ahead.")
