"""A stored page, read for comparing."""

from typing import NamedTuple

from apsw import Connection

from pageglean.comparison.facts import Fact, read_facts
from pageglean_host.attributes.pairs import ShownPair, shown_pairs
from pageglean_host.store.pages import Page, get_page, snapshot_time


class PageFacts(NamedTuple):
    page: Page
    seen_at: int
    """When the page last showed these values."""
    facts: list[Fact[ShownPair]]


def load_facts(db: Connection, page_id: int) -> PageFacts:
    page = get_page(db, page_id)
    seen_at = snapshot_time(db, page_id) or page.last_seen
    return PageFacts(page, seen_at, read_facts(shown_pairs(db, page_id), page.site))
