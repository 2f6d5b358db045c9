"""How a topic began and went on: the days spent on it, and the searches that led to its pages."""

from collections.abc import Iterable, Sequence, Set
from datetime import UTC, date, datetime
from itertools import groupby
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.page.role import typed_search
from pageglean.topics.reading import answers_search
from pageglean_host.store.database import reading
from pageglean_host.store.lists import as_json
from pageglean_host.store.pages import Page, get_page
from pageglean_host.topics.keyword_index import load_vectors
from pageglean_host.topics.listing import topic_pages
from pageglean_host.topics.settings import TRAILS


class TypedSearch(msgspec.Struct):
    text: str
    url: str


class TrailDay(msgspec.Struct):
    began_at: int
    pages: int
    first_page: Page
    searches: list[TypedSearch]


class Trail(msgspec.Struct):
    days: list[TrailDay]
    """Oldest first. A very long trail keeps its first day and its latest."""
    left_off: Page | None


class _Visit(NamedTuple):
    at: int
    page_id: int
    origin: int | None


def topic_trail(db: Connection, topic_id: int) -> Trail:
    with reading(db):
        pages = topic_pages(db, topic_id, 0, TRAILS.most_visits, hidden=False)
        visits = _visits_to(db, (page.id for page in pages))
        days = [list(own) for _, own in groupby(visits, lambda visit: _day_of(visit.at))]
        del days[1 : 1 - TRAILS.most_days]
        return Trail(
            [_trail_day(db, own) for own in days],
            get_page(db, visits[-1].page_id) if visits else None,
        )


def pages_found_by(db: Connection, results_id: int) -> set[int]:
    """The pages that a page of results led to, by a link or by the same rule as in a trail."""
    page = get_page(db, results_id)
    cursor = db.execute(
        "SELECT next.page_id, next.from_page_id IS ?1 FROM visits AS own CROSS JOIN visits AS next"
        " ON next.visited_at BETWEEN own.visited_at AND own.visited_at + ?2 WHERE own.page_id = ?1"
        " UNION SELECT page_id, TRUE FROM visits WHERE from_page_id = ?1",
        (results_id, TRAILS.search_before_visit),
    )
    rows = list(cursor)
    search, vectors = typed_search(page.url, page.title), load_vectors(db, dict(rows))
    answering = {key for key, vector in vectors.items() if answers_search(vector, search)}
    return answering | {page_id for page_id, is_link in rows if is_link}


def _visits_to(db: Connection, page_ids: Iterable[int]) -> list[_Visit]:
    rows = db.execute(
        "SELECT visited_at, page_id, from_page_id FROM json_each(?)"
        " CROSS JOIN visits ON page_id = value ORDER BY 1, 2",
        (as_json(page_ids),),
    )
    return [_Visit(*row) for row in rows]


def _day_of(time: int) -> date:
    # An imported time may lie outside what the system's calendar can place.
    try:
        return datetime.fromtimestamp(time / 1000, UTC).astimezone().date()
    except (OverflowError, OSError, ValueError):
        return date.min


def _trail_day(db: Connection, visits: Sequence[_Visit]) -> TrailDay:
    page_ids = {visit.page_id for visit in visits}
    searches = _searches(db, visits[: TRAILS.most_visits], page_ids)
    first_page = get_page(db, visits[0].page_id)
    return TrailDay(visits[0].at, len(page_ids), first_page, searches)


def _searches(db: Connection, visits: Sequence[_Visit], page_ids: Set[int]) -> list[TypedSearch]:
    """Search engines hide their address from the pages that they lead to, and a first try may
    have led nowhere. So a search made shortly before a visit counts if a page fits it."""
    origins = {visit.origin for visit in visits if visit.origin}
    cursor = db.execute(
        "SELECT id, url, title FROM pages WHERE role = 'results' AND id IN ("
        " SELECT value FROM json_each(?) UNION SELECT page_id FROM json_each(?) CROSS JOIN visits"
        " ON visited_at BETWEEN value - ? AND value) ORDER BY first_seen, id",
        (as_json(origins), as_json(_spaced(visits)), TRAILS.search_before_visit),
    )
    rows = list(cursor)
    vectors = load_vectors(db, page_ids if rows else []).values()
    found: dict[str, TypedSearch] = {}
    for page_id, url, title in rows:
        text = typed_search(url, title)
        if text and (page_id in origins or any(answers_search(own, text) for own in vectors)):
            found.setdefault(text.casefold(), TypedSearch(text, url))
    return list(found.values())[: TRAILS.most_searches_a_day]


def _spaced(visits: Sequence[_Visit]) -> list[int]:
    """A time for each minute, since an import may stamp thousands of pages within one."""
    return list({visit.at // 60_000: visit.at for visit in visits}.values())
