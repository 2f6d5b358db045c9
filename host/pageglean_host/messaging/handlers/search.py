"""Searching stored pages."""

from msgspec import Struct

from pageglean_host.history.searching import Findings, Hit, find_pages, search_pages
from pageglean_host.messaging.handlers import Count, Offset, Session
from pageglean_host.search.filters import Filters


class _Question(Struct):
    query: str
    filters: Filters | None = None
    offset: Offset = 0
    limit: Count = 20


class Search(_Question):
    loose: bool = False


def search(session: Session, request: Search) -> list[Hit]:
    asked = (request.query, request.filters or Filters(), request.offset, request.limit)
    return (
        find_pages(session.db, *asked).hits if request.loose else search_pages(session.db, *asked)
    )


class Find(_Question):
    exact: bool = False
    hidden: bool = False


def find(session: Session, request: Find) -> Findings:
    asked = (request.query, request.filters or Filters(), request.offset, request.limit)
    return find_pages(session.db, *asked, is_exact=request.exact, shows_hidden=request.hidden)
