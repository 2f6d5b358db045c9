"""`pageglean extract`"""

from pathlib import Path
from typing import get_args

import click

from pageglean.attributes.extraction import extract
from pageglean.attributes.finding.finder import MOST_PAIRS
from pageglean.attributes.pair import Extraction, Method
from pageglean.errors import UnreadablePageError
from pageglean_host.attributes.own_ontologies import OwnOntologies
from pageglean_host.cli.output import json_option, print_json, print_table, say, warn
from pageglean_host.files.saved_pages import PARTLY_READ, read_page

_PAIR_FIELDS = ("attribute", "value", "origin", "confidence", "subject", "concept")


@click.command("extract")
@click.argument("files", nargs=-1, required=True)
@click.option(
    "--method",
    type=click.Choice(get_args(Method)),
    default="full",
    help="hmm is Yoshida's method as published, and bayes that paper's baseline.",
)
@json_option
def command(files: tuple[str, ...], method: Method, as_json: bool) -> None:
    """Print the attributes and values in saved pages. Nothing is stored.

    Example: pageglean extract laptop.html
    """
    failed = False
    for name in files:
        try:
            snapshot = read_page(Path(name))
        except UnreadablePageError as error:
            failed = True
            warn(f"{name}: {error}")
            if as_json:
                print_json({"source": name, "pairs": [], "error": str(error)})
            continue
        if snapshot.truncated:
            warn(f"{name}: {PARTLY_READ}")
        found = extract(snapshot, method, OwnOntologies())
        is_full = method == "full" and sum(p.origin == "page" for p in found.pairs) >= MOST_PAIRS
        if is_full:
            warn(f"{name}: only its first {MOST_PAIRS:,} pairs were read")
        if as_json:
            pairs = [{field: getattr(p, field) for field in _PAIR_FIELDS} for p in found.pairs]
            is_partial = snapshot.truncated or is_full
            print_json({"source": name, "kind": found.kind, "pairs": pairs, "partial": is_partial})
        else:
            _show(name, found)
    raise SystemExit(int(failed))


def _show(name: str, found: Extraction) -> None:
    say(f"{name} ({found.kind})" if found.kind else name, bold=True)
    if not found.pairs:
        say("No attributes found.")
    for subject in dict.fromkeys(pair.subject for pair in found.pairs):
        if subject:
            say(subject)
        print_table(
            ("Attribute", "Value", "Origin", "Confidence"),
            (
                (pair.attribute, pair.value, pair.origin, f"{pair.confidence:.2f}")
                for pair in found.pairs
                if pair.subject == subject
            ),
        )
    say()
