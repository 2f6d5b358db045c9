"""Extraction with the store's experience. Nothing is learned yet, so only the page counts."""

from collections.abc import Iterable
from sqlite3 import Connection

from pageglean.attributes.extraction import extract
from pageglean.attributes.pair import Extraction
from pageglean.page.snapshot import Snapshot


def extract_pairs(db: Connection, snapshot: Snapshot, site: str, page_id: int | None) -> Extraction:
    return extract(snapshot)


def learn_from_page(db: Connection, page_id: int, site: str, snapshot: Snapshot) -> None:
    """Call inside the transaction that stores or changes a page."""


def unlearn_pages(db: Connection, page_ids: Iterable[int]) -> None:
    """Call inside the transaction that deletes pages, before they go."""


def relearn(db: Connection) -> None:
    """Rebuild all that was learned from the stored pages."""
