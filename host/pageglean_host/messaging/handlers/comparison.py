"""Comparing pages."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from pageglean.comparison.export import FORMATS
from pageglean_host.comparison.elsewhere import Elsewhere, values_elsewhere
from pageglean_host.comparison.fact_search import understand
from pageglean_host.comparison.tables import Table, as_grid, compare_pages, sharing_attributes
from pageglean_host.messaging.handlers import Id, Session
from pageglean_host.store.database import reading
from pageglean_host.topics.listing import topic_pages
from pageglean_host.topics.similar import similar_pages

_MOST_COMPARED = 100
_SIMILAR_PAGES_ASKED = 12
_TOPIC_PAGES_READ = 60
_MOST_FROM_A_TOPIC = 30


class Compare(Struct):
    page_ids: Annotated[list[Id], Meta(max_length=_MOST_COMPARED)]
    language: str = ""
    where: str = ""


def compare(session: Session, request: Compare) -> Table:
    return compare_pages(session.db, request.page_ids, request.language, request.where)


class ExportTable(Struct):
    page_ids: Annotated[list[Id], Meta(max_length=_MOST_COMPARED)]
    format: Literal["csv", "markdown", "spreadsheet"]
    columns: list[tuple[Id, str]]
    """The page and subject of each column in view, in order."""
    rows: list[str]
    language: str = ""


def export_table(session: Session, request: ExportTable) -> str:
    table = compare_pages(session.db, request.page_ids, request.language)
    columns = {(each.page.id, each.subject): (n, each) for n, each in enumerate(table.columns)}
    rows = {row.name: row for row in table.rows}
    grid = as_grid(
        [columns[key] for key in request.columns if key in columns],
        [rows[name] for name in request.rows if name in rows],
        request.language,
    )
    return FORMATS[request.format](grid)


class AboutPage(Struct):
    page_id: Id


def elsewhere(session: Session, request: AboutPage) -> Elsewhere:
    def close_pages() -> Iterator[int]:
        """A generator, so that a page without facts does not pay for the search."""
        similar = similar_pages(session.db, request.page_id, _SIMILAR_PAGES_ASKED)
        yield from (page.id for page in similar if not page.weak)

    return values_elsewhere(session.db, request.page_id, close_pages())


class AboutTopic(Struct):
    topic_id: Id


def comparable_pages(session: Session, request: AboutTopic) -> list[int]:
    db = session.db
    with reading(db):
        pages = topic_pages(db, request.topic_id, 0, _TOPIC_PAGES_READ)
        return sharing_attributes(db, [page.id for page in pages])[:_MOST_FROM_A_TOPIC]


class Conditions(Struct):
    query: str


def conditions(session: Session, request: Conditions) -> list[str]:
    db = session.db
    with reading(db):
        return list(map(str, understand(db, request.query).conditions))
