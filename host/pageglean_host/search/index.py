"""The names under which other folders call the index."""

from apsw import Connection

from pageglean.page.snapshot import Snapshot
from pageglean.search.contents import page_words
from pageglean_host.search.entries import index_page, unindex_pages
from pageglean_host.search.exact import matching_pages as _matching_pages
from pageglean_host.search.filters import Filters
from pageglean_host.store.pages import get_page

__all__ = ["Filters"]


def add_to_index(db: Connection, page_id: int, snapshot: Snapshot) -> None:
    index_page(db, page_id, page_words(get_page(db, page_id).url, snapshot))


def remove_from_index(db: Connection, page_id: int) -> None:
    unindex_pages(db, [page_id])


def matching_pages(
    db: Connection, parts: list[str], filters: Filters, limit: int, also: list[str]
) -> list[int]:
    return _matching_pages(db, " ".join(parts), filters, limit, also)
