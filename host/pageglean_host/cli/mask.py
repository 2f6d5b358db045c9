"""`pageglean mask`"""

import sys

import click

from pageglean_host.cli.output import counted, json_option, print_json, say, warn, with_progress
from pageglean_host.cli.store import page_named, using_store
from pageglean_host.history.stored_secrets import mask_pages, pages_with_secrets
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.pages import all_page_ids

_PATIENCE_SECONDS = 20


@click.command("mask")
@click.argument("urls", nargs=-1)
@click.option("--yes", is_flag=True, help="Mask them without asking.")
@json_option
def command(urls: tuple[str, ...], yes: bool, as_json: bool) -> None:
    """List the stored pages that hold keys or passwords, and offer to mask those.

    It looks at every page, or at the URLS given. Nothing changes unless you agree.

    Example: pageglean mask
    """
    with using_store() as db:
        named = [page_id for url in urls if (page_id := page_named(db, url))]
        page_ids = named if urls else all_page_ids(db)
        found = pages_with_secrets(db, with_progress(page_ids, "Looking", len(page_ids)))
        for page in [] if as_json else found:
            say(page.title or page.url, bold=True)
            say(f"  {page.url}", dim=True)
        question = f"Mask the secrets in {counted(len(found), 'page')} for good?"
        is_asked = bool(found) and sys.stdin.isatty() and not as_json
        is_agreed = yes or (is_asked and click.confirm(question, err=True))
        if is_agreed:
            mask_pages(db, with_progress([page.id for page in found], "Masking", len(found)))
            erase(db, _PATIENCE_SECONDS)
            if erasure_pending(db):
                warn("Another program is reading the store; its traces go at the next start.")
    if as_json:
        for page in found:
            print_json({"url": page.url, "title": page.title, "masked": is_agreed})
    elif not found:
        say("No secret was found.")
    elif is_agreed:
        say(f"Masked the secrets in {counted(len(found), 'page')}.")
    else:
        say("Nothing was changed. Add --yes to mask the secrets in these pages.")
