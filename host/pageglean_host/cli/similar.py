"""`pageglean similar`"""

import click

from pageglean_host.cli.output import json_option, print_json, print_table, say
from pageglean_host.cli.store import page_named, using_store
from pageglean_host.topics.similar import SimilarPage, similar_pages

_FIELDS = ("url", "title", "score", "shared", "weak")


@click.command("similar")
@click.argument("urls", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1_000_000), default=10, show_default=True)
@json_option
def command(urls: tuple[str, ...], limit: int, as_json: bool) -> None:
    """List the pages in your history that are most like each of these.

    Example: pageglean similar https://example.com/laptops/14
    """
    with using_store() as db:
        for url in urls:
            page_id = page_named(db, url)
            found = [] if page_id is None else similar_pages(db, page_id, limit)
            if as_json:
                entries = [{field: getattr(page, field) for field in _FIELDS} for page in found]
                print_json({"url": url, "similar": entries})
            elif page_id is not None:
                _show(url, [page for page in found if not page.weak])


def _show(url: str, close: list[SimilarPage]) -> None:
    say(url, bold=True)
    if close:
        rows = ((f"{p.score:.2f}", f"{p.title}\n{p.url}", ", ".join(p.shared)) for p in close)
        print_table(("Score", "Page", "Shared keywords"), rows)
    else:
        say("Nothing in your history is close.")
    say()
