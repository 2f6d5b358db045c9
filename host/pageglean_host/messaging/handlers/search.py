"""Searching stored pages."""

from msgspec import Struct

from pageglean_host.history.searching import Hit, search_pages
from pageglean_host.messaging.handlers import Count, Offset, Session
from pageglean_host.search.index import Filters


class Search(Struct):
    query: str
    filters: Filters | None = None
    offset: Offset = 0
    limit: Count = 20


def search(session: Session, request: Search) -> list[Hit]:
    filters = request.filters or Filters()
    return search_pages(session.db, request.query, filters, request.offset, request.limit)
