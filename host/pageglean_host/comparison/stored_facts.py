"""A stored page, read for comparing."""

from typing import NamedTuple

from apsw import Connection

from pageglean.comparison.facts import Fact, read_facts
from pageglean_host.attributes.pairs import ShownPair, shown_pairs
from pageglean_host.store.pages import Page, get_page


class PageFacts(NamedTuple):
    page: Page
    seen_at: int
    """When the page last showed these values."""
    facts: list[Fact[ShownPair]]


def load_facts(db: Connection, page_id: int) -> PageFacts:
    page = get_page(db, page_id)
    taken = db.execute("SELECT taken_at FROM snapshots WHERE page_id = ?", (page_id,)).fetchone()
    seen_at = taken[0] if taken else page.last_seen
    return PageFacts(page, seen_at, read_facts(shown_pairs(db, page_id), page.site))
