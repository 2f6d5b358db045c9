"""`pageglean status`"""

from datetime import datetime
from typing import Any

import click
from apsw import Connection

from pageglean_host.attributes.learning import ontology_counts
from pageglean_host.cli.output import json_option, print_json, say
from pageglean_host.cli.store import using_store
from pageglean_host.history.rereading import count_outdated_pages
from pageglean_host.history.summary import stored_counts
from pageglean_host.store.data_files import bytes_on_disk
from pageglean_host.store.database import reading
from pageglean_host.store.settings import get_note, get_settings
from pageglean_host.system.home import data_folder
from pageglean_host.topics.state import last_regrouping

_COUNTS = ("pages", "sites", "visits", "pairs", "themes", "topics")
_ONTOLOGIES = "{starter:,} starter, {own:,} of your own; {learned_attributes:,} attributes learned"
_REREADING = (
    "{done:,} of {pages:,} pages are up to date. The rest follow while a browser is open,"
    " or at once with `pageglean rebuild`."
)


@click.command("status")
@json_option
def command(as_json: bool) -> None:
    """Show what is stored, and where.

    Example: pageglean status
    """
    with using_store() as db, reading(db):
        facts = _facts(db)
    facts["bytes"] = bytes_on_disk()
    if as_json:
        print_json(facts)
    else:
        _show(facts)


def _facts(db: Connection) -> dict[str, Any]:
    return {
        **stored_counts(db),
        "rereading": count_outdated_pages(db),
        "ontologies": ontology_counts(db),
        "regrouped_at": last_regrouping(db),
        "paused": get_settings(db).paused,
        "folder": str(data_folder()),
        "notice": get_note(db, "notice"),
    }


def _show(facts: dict[str, Any]) -> None:
    time = facts["regrouped_at"]
    regrouped = f"{datetime.fromtimestamp(time / 1000):%Y-%m-%d %H:%M}" if time else "not yet"
    lines = {
        **{name.capitalize(): f"{facts[name]:,}" for name in _COUNTS},
        "Ontologies": _ONTOLOGIES.format_map(facts["ontologies"]),
        "Regrouped": regrouped,
        "Recording": "paused" if facts["paused"] else "on",
        "Disk use": f"{facts['bytes'] / 1_000_000:,.1f} MB",
        "Folder": facts["folder"],
    }
    if left := facts["rereading"]:
        lines["Rereading"] = _REREADING.format(done=facts["pages"] - left, pages=facts["pages"])
    for name, value in lines.items():
        say(f"{name:12}{value}")
    if facts["notice"]:
        say(f"\n{facts['notice']}")
