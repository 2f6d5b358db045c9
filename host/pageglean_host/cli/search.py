"""`pageglean search`"""

import re

import click

from pageglean_host.cli.output import counted, day, harmless, json_option, print_json, say, warn
from pageglean_host.cli.periods import period_options
from pageglean_host.cli.store import using_store
from pageglean_host.history.searching import Findings, Hit, find_pages
from pageglean_host.search.filters import Filters
from pageglean_host.search.scope import Narrowing
from pageglean_host.store.addresses import site_named
from pageglean_host.system.clock import LAST_TIME

_SHUNNED_WORD = re.compile(r"-(?:[^\W\d_]\S|[㐀-鿿])")


class _Command(click.Command):
    def parse_args(self, context: click.Context, args: list[str]) -> list[str]:
        """In a forgiving search `-word` is no option, and a space before it tells click so."""
        if "--loose" in args or not {"--json", "--exact"} & set(args):
            args = [f" {each}" if _SHUNNED_WORD.match(each) else each for each in args]
        return super().parse_args(context, args)


@click.command("search", cls=_Command)
@click.argument("text", nargs=-1, required=True)
@click.option("--exact", is_flag=True, help="Want every word. The default with --json.")
@click.option("--loose", is_flag=True, help="Forgive typos and other words, even with --json.")
@click.option("--site", help="Only this site and its subdomains.")
@period_options
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=20, show_default=True)
@json_option
def command(
    text: tuple[str, ...],
    exact: bool,
    loose: bool,
    site: str | None,
    since: int | None,
    until: int | None,
    limit: int,
    as_json: bool,
) -> None:
    """Find pages by whatever you remember of them, by their facts, or by both.

    \b
    Examples:
      pageglean search sourdough starter last week
      pageglean search '"cold brew"' site:example.com -tea
      pageglean search "laptop weight < 1.3 kg"
      pageglean search "資本金 >= 1億円"
    """
    if exact and loose:
        raise click.UsageError("Give --exact or --loose, not both.")
    filters = Filters(
        site=site_named(site) if site else "",
        since=since or 0,
        until=LAST_TIME if until is None else until,
    )
    exact = exact or (as_json and not loose)
    with using_store() as db:
        query = " ".join(text)
        found = find_pages(db, query, filters, 0, limit, is_exact=exact, reads_filters=not exact)
    if found.has_reversed_dates:
        raise click.UsageError("No day fits these dates: the first is after the last.")
    if found.waiting:
        warn(f"{counted(found.waiting, 'page')} from before the upgrade may be missed for now.")
    if as_json:
        for note in _liberties(found):
            warn(note)
        for hit in found.hits:
            print_json(_as_json(hit, loose))
    else:
        _print_for_people(found)


def _as_json(hit: Hit, is_forgiving: bool) -> dict[str, object]:
    line = {"url": hit.page.url, "title": hit.page.title, "snippet": "".join(hit.snippet)}
    return {**line, **({"loose": hit.is_loose, "missing": hit.missing} if is_forgiving else {})}


def _print_for_people(found: Findings) -> None:
    notes = [f"Pages where {' and '.join(found.conditions)}"] if found.conditions else []
    if notes := notes + _liberties(found):
        say("\n".join(notes) + "\n", dim=True)
    first_loose = next((hit for hit in found.hits if hit.is_loose), None)
    for hit in found.hits:
        if hit is first_loose:
            say("Loose matches\n", dim=True)
        say(hit.page.title or hit.page.url, bold=True)
        missing = f"  without: {', '.join(hit.missing)}" if hit.missing else ""
        say(f"{hit.page.url}  {day(hit.visited_at)}{missing}", dim=True)
        pieces = map(harmless, hit.snippet)
        marked = (
            click.style(piece, bold=True) if n % 2 else piece for n, piece in enumerate(pieces)
        )
        click.echo("".join(marked) + "\n")
    if not found.hits:
        say("No page matches.")


def _liberties(found: Findings) -> list[str]:
    """Where the search did not take the query's words as they stand."""
    notes = list(map(_describe, found.narrowings))
    notes += [f'Read "{typed}" as "{meant}".' for typed, meant in found.corrections.items()]
    if found.left_out:
        notes.append(f"Left out: {', '.join(found.left_out)}.")
    return [*notes, "Add --exact for the words just as typed."] if notes else []


def _describe(narrowing: Narrowing) -> str:
    if narrowing.kind == "period":
        since = "" if narrowing.since is None else f" from {day(narrowing.since)}"
        until = "" if narrowing.until is None else f" to {day(narrowing.until)}"
        return f"Seen{since}{until} ({narrowing.text})."
    lead = {"site": "Only on", "not_site": "Not on", "not_word": "Without"}[narrowing.kind]
    return f"{lead} {narrowing.value}."
