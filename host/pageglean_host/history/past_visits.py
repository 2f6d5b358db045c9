"""Bring in visits from the browser's own history, of which only the titles are at hand."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Literal

from apsw import Connection
from msgspec import Struct

from pageglean_host.history.recording import record_title
from pageglean_host.history.redaction import redact_text
from pageglean_host.store import unwanted
from pageglean_host.store.addresses import browser_address, site_of, without_secrets
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import find_page
from pageglean_host.store.rules import refusal, rules_covering
from pageglean_host.store.settings import get_settings
from pageglean_host.store.trusted_clock import SLACK
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import DAY, Time, now
from pageglean_host.system.errors import HostError

Fate = Literal["imported", "known", "skipped", "failed", "forgotten"]
# Another process that has a visit to store waits for no more than these.
VISITS_IN_A_TRANSACTION = 25


class HistoryEntry(Struct):
    url: str
    title: str
    visited_at: Time
    referrer: str = ""


def import_past_visits(
    db: Connection, profile: str, visits: Iterable[HistoryEntry], *, with_forgotten: bool
) -> Counter[Fate]:
    totals = Counter[Fate]()
    days = get_settings(db).most_days
    oldest = now() - days * DAY if days else 0
    waiting = iter(visits)
    while some := list(islice(waiting, VISITS_IN_A_TRANSACTION)):
        with transaction(db):
            totals.update(_import(db, profile, past, oldest, with_forgotten) for past in some)
    return totals


def _import(
    db: Connection, profile: str, past: HistoryEntry, oldest: int, with_forgotten: bool
) -> Fate:
    try:
        url = without_secrets(past.url)
        site = site_of(url)
    except HostError:
        return "failed"
    if refusal(db, site) or not url.startswith(("http://", "https://")):
        return "skipped"
    # The browser keeps the dates that a wrong clock gave.
    if not oldest <= past.visited_at <= now() + SLACK:
        return "skipped"
    is_private = unwanted.is_private(db, url) and "trust" not in rules_covering(db, site)
    if is_private and not find_page(db, url):
        return "skipped"
    if not with_forgotten and past.visited_at <= unwanted.forgotten_until(db, url):
        return "forgotten"
    visit = Visit(url, past.visited_at, profile, past.referrer, browser_address(past.url))
    return "imported" if record_title(db, visit, redact_text(past.title)) else "known"
