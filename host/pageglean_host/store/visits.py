"""When each page was seen, in which browser profile, and from where."""

from collections.abc import Iterable

import msgspec
from apsw import Connection

from pageglean_host.store.pages import PAGE_COLUMNS, Page, find_page, get_page
from pageglean_host.system.clock import Time


class Visit(msgspec.Struct):
    url: str
    visited_at: Time
    profile: str = ""
    """Empty for an imported file."""
    referrer: str = ""
    browser_url: str | None = None
    """The address under which the browser's own history has this visit, if it does."""


class PastVisit(msgspec.Struct):
    id: int
    visited_at: int
    page: Page
    came_from: Page | None


def add_visit(db: Connection, page_id: int, visit: Visit) -> bool:
    """Whether the visit is new. A profile's visit to a page at one time counts once."""
    origin = find_page(db, visit.referrer) if visit.referrer else None
    added = db.execute(
        "INSERT OR IGNORE INTO visits (page_id, visited_at, profile, from_page_id, browser_url)"
        " VALUES (?, ?, ?, ?, ?)",
        (
            page_id,
            visit.visited_at,
            visit.profile,
            None if origin == page_id else origin,
            visit.browser_url,
        ),
    ).rowcount
    db.execute(
        "UPDATE pages SET first_seen = min(first_seen, :at), last_seen = max(last_seen, :at)"
        " WHERE id = :id",
        {"at": visit.visited_at, "id": page_id},
    )
    return bool(added)


def has_visit(db: Connection, visit: Visit) -> bool:
    query = "SELECT 1 FROM visits WHERE (page_id, profile, visited_at) = (?, ?, ?)"
    identity = (find_page(db, visit.url), visit.profile, visit.visited_at)
    return db.execute(query, identity).fetchone() is not None


def refresh_dates(db: Connection, page_ids: Iterable[int]) -> None:
    db.executemany(
        "UPDATE pages SET (first_seen, last_seen) ="
        " (SELECT min(visited_at), max(visited_at) FROM visits WHERE page_id = pages.id)"
        " WHERE id = ?",
        ((page_id,) for page_id in page_ids),
    )


def recent_visits(
    db: Connection, limit: int, *, before: tuple[int, int] | None, page_id: int | None
) -> list[PastVisit]:
    """Newest first. `before` is the time and id of the last visit already listed."""
    conditions = ["(visited_at, visits.id) < (:at, :id)"] if before else ["TRUE"]
    conditions += [] if page_id is None else ["page_id = :page"]
    at, visit_id = before or (0, 0)
    rows = db.execute(
        f"SELECT visits.id, visited_at, from_page_id, {PAGE_COLUMNS}"
        f" FROM visits JOIN pages ON pages.id = page_id WHERE {' AND '.join(conditions)}"
        " ORDER BY visited_at DESC, visits.id DESC LIMIT :limit",
        {"at": at, "id": visit_id, "page": page_id, "limit": limit},
    ).fetchall()
    return [
        PastVisit(visit_id, at, Page(*page), get_page(db, origin) if origin else None)
        for visit_id, at, origin, *page in rows
    ]


def visits_in_browser_history(db: Connection, profile: str, since: int) -> list[tuple[int, str]]:
    query = (
        "SELECT visited_at, browser_url FROM visits"
        " WHERE profile = ? AND visited_at >= ? AND browser_url IS NOT NULL"
    )
    return db.execute(query, (profile, since)).fetchall()
