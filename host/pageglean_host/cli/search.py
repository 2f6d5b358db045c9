"""`pageglean search`"""

import click

from pageglean_host.cli.output import day, json_option, print_json, say
from pageglean_host.cli.periods import period_options
from pageglean_host.cli.store import using_store
from pageglean_host.comparison.fact_search import understand
from pageglean_host.history.searching import search_pages
from pageglean_host.search.index import Filters
from pageglean_host.store.addresses import site_named
from pageglean_host.system.clock import LAST_TIME


@click.command("search")
@click.argument("text", nargs=-1, required=True)
@click.option("--site", help="Only this site and its subdomains.")
@period_options
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=20, show_default=True)
@json_option
def command(
    text: tuple[str, ...],
    site: str | None,
    since: int | None,
    until: int | None,
    limit: int,
    as_json: bool,
) -> None:
    """Find pages by words in their title or text, by their facts, or by both.

    \b
    Examples:
      pageglean search sourdough starter --since 2026-03-01
      pageglean search "laptop weight < 1.3 kg"
      pageglean search "資本金 >= 1億円"
    """
    filters = Filters(
        site=site_named(site) if site else "",
        since=since or 0,
        until=LAST_TIME if until is None else until,
    )
    with using_store() as db:
        hits = search_pages(db, " ".join(text), filters, 0, limit)
        conditions = [] if as_json else understand(db, " ".join(text)).conditions
    if conditions:
        say(f"Pages where {' and '.join(map(str, conditions))}\n", dim=True)
    for hit in hits:
        page, snippet = hit.page, "".join(hit.snippet)
        if as_json:
            print_json({"url": page.url, "title": page.title, "snippet": snippet})
        else:
            say(page.title or page.url, bold=True)
            say(f"{page.url}  {day(page.last_seen)}", dim=True)
            say(f"{snippet}\n")
    if not hits and not as_json:
        say("No page matches.")
