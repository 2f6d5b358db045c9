"""When each page was seen, in which browser profile, and from where."""

from collections.abc import Callable, Iterable, Iterator

import msgspec
from apsw import Connection

from pageglean_host.store.lists import IN_LIST, as_json
from pageglean_host.store.pages import (
    PAGE_COLUMNS,
    Page,
    find_page,
    get_page,
    save_snapshot,
    set_dates,
    stored_snapshot,
    widen_dates,
)
from pageglean_host.system.clock import Time

# A list gives times to the second, and a tab that the browser has not yet written down its own.
_SAME_VISIT = 2000


class Visit(msgspec.Struct):
    url: str
    visited_at: Time
    profile: str = ""
    """Empty for an imported file."""
    referrer: str = ""
    browser_url: str | None = None
    """The address under which the browser's own history has this visit, if it does."""


class ListedVisit(msgspec.Struct):
    id: int
    visited_at: int
    page: Page
    came_from: Page | None


def add_visit(db: Connection, page_id: int, visit: Visit) -> bool:
    """Whether the visit is new. A profile's visit to a page at one time counts once."""
    origin = find_page(db, visit.referrer) if visit.referrer else None
    db.execute(
        "INSERT OR IGNORE INTO visits (page_id, visited_at, profile, from_page_id, browser_url)"
        " VALUES (?, ?, ?, ?, ?)",
        (
            page_id,
            visit.visited_at,
            visit.profile,
            None if origin == page_id else origin,
            visit.browser_url,
        ),
    )
    is_new = db.changes() > 0
    widen_dates(db, page_id, visit.visited_at)
    return is_new


def is_known_elsewhere(db: Connection, page_id: int, visit: Visit) -> bool:
    """Whether the visit came by another way: an export, a list, or this browser under another id.

    If the browser's history has it, it becomes that profile's, so that deleting it is followed.
    """
    query = (
        "SELECT id, profile, visited_at FROM visits WHERE page_id = ?1"
        " AND visited_at BETWEEN ?2 - ?3 AND ?2 + ?3 ORDER BY abs(visited_at - ?2), profile != ?4"
    )
    near = list(db.execute(query, (page_id, visit.visited_at, _SAME_VISIT, visit.profile)))
    if not near or near[0][1] == visit.profile:
        return False
    if visit.browser_url:
        db.execute(
            "UPDATE OR IGNORE visits SET profile = ?, browser_url = ?"
            " WHERE id = ? AND visited_at = ? AND profile != ''",
            (visit.profile, visit.browser_url, near[0][0], visit.visited_at),
        )
    return True


def has_visit_after(db: Connection, time: int) -> bool:
    return bool(db.execute("SELECT 1 FROM visits WHERE visited_at > ? LIMIT 1", (time,)).get)


def move_visits_back(db: Connection, *, after: int, to: int) -> None:
    """They keep their order. The browser's history no longer has them under these times."""
    query = "SELECT id, page_id FROM visits WHERE visited_at > ? ORDER BY visited_at DESC"
    moved = list(db.execute(query, (after,)))
    db.executemany(
        "UPDATE OR REPLACE visits SET visited_at = ?, browser_url = NULL WHERE id = ?",
        ((to - place, visit_id) for place, (visit_id, _) in enumerate(moved)),
    )
    for page_id in refresh_dates(db, {page_id for _, page_id in moved}):
        if (stored := stored_snapshot(db, page_id)) and stored[0] > after:
            save_snapshot(db, page_id, get_page(db, page_id).last_seen, stored[1])


def rename_browser_addresses(db: Connection, page_id: int, rename: Callable[[str], str]) -> None:
    db.executemany(
        "UPDATE visits SET browser_url = ? WHERE page_id = ? AND browser_url = ?",
        {(rename(url), page_id, url) for _, _, url in visits_of_page(db, page_id) if url},
    )


def count_before(db: Connection, time: int) -> tuple[int, int]:
    """The pages that were last seen before `time`, and all visits before it."""
    pages, visits = db.execute(
        "SELECT (SELECT count(*) FROM pages WHERE last_seen < ?1),"
        " (SELECT count(*) FROM visits WHERE visited_at < ?1)",
        (time,),
    ).get
    return pages, visits


def count_visits_to(db: Connection, page_ids: Iterable[int]) -> int:
    query = f"SELECT count(*) FROM visits WHERE page_id {IN_LIST}"
    return int(db.execute(query, (as_json(page_ids),)).get)


def has_visit(db: Connection, visit: Visit) -> bool:
    query = "SELECT 1 FROM visits WHERE (page_id, profile, visited_at) = (?, ?, ?)"
    identity = (find_page(db, visit.url), visit.profile, visit.visited_at)
    return db.execute(query, identity).fetchone() is not None


def count_visits(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM visits").get)


def refresh_dates(db: Connection, page_ids: Iterable[int]) -> list[int]:
    """Call this once visits to these pages are dropped. Returns those that still have one."""
    query = (
        "SELECT page_id, min(visited_at), max(visited_at) FROM visits"
        f" WHERE page_id {IN_LIST} GROUP BY page_id"
    )
    dates = list(db.execute(query, (as_json(page_ids),)))
    for page_id, first_seen, last_seen in dates:
        set_dates(db, page_id, first_seen, last_seen)
    return [page_id for page_id, _, _ in dates]


def pages_seen_between(db: Connection, since: int, until: int) -> list[int]:
    query = "SELECT DISTINCT page_id FROM visits WHERE visited_at BETWEEN ? AND ?"
    return [page_id for (page_id,) in db.execute(query, (since, until))]


def page_from_a_browser(db: Connection, other_than: str = "") -> int | None:
    """Any page that a browser profile other than this one has sent."""
    query = "SELECT page_id FROM visits WHERE profile NOT IN ('', ?) LIMIT 1"
    page_id: int | None = db.execute(query, (other_than,)).get
    return page_id


def recent_visits(
    db: Connection, limit: int, *, before: tuple[int, int] | None, page_id: int | None
) -> list[ListedVisit]:
    """Newest first. `before` is the time and id of the last visit already listed."""
    conditions = ["(visited_at, visits.id) < (:at, :id)"] if before else ["TRUE"]
    conditions += [] if page_id is None else ["page_id = :page"]
    at, visit_id = before or (0, 0)
    rows = db.execute(
        f"SELECT visits.id, visited_at, from_page_id, {PAGE_COLUMNS}"
        f" FROM visits JOIN pages ON pages.id = page_id WHERE {' AND '.join(conditions)}"
        " ORDER BY visited_at DESC, visits.id DESC LIMIT :limit",
        {"at": at, "id": visit_id, "page": page_id, "limit": limit},
    )
    return [
        ListedVisit(visit_id, at, Page(*page), get_page(db, origin) if origin else None)
        for visit_id, at, origin, *page in rows
    ]


def visits_in_browser_history(db: Connection, profile: str, since: int) -> list[tuple[int, str]]:
    query = (
        "SELECT visited_at, browser_url FROM visits"
        " WHERE profile = ? AND visited_at >= ? AND browser_url IS NOT NULL"
    )
    return list(db.execute(query, (profile, since)))


def visits_of_page(db: Connection, page_id: int) -> list[tuple[int, str, str | None]]:
    """The time, profile and browser's address of each, oldest first."""
    query = "SELECT visited_at, profile, browser_url FROM visits WHERE page_id = ? ORDER BY 1, 2"
    return list(db.execute(query, (page_id,)))


Link = tuple[str, str, int, str]
"""The key of a visit's page, its profile and time, and the key of the page that led there."""


def links(db: Connection) -> Iterator[Link]:
    return db.execute(
        "SELECT page.key, profile, visited_at, origin.key FROM visits"
        " JOIN pages AS page ON page.id = page_id JOIN pages AS origin ON origin.id = from_page_id"
        " ORDER BY page_id, visited_at, profile"
    )


def add_links(db: Connection, added: Iterable[Link]) -> None:
    db.executemany(
        "UPDATE visits SET from_page_id = (SELECT id FROM pages WHERE key = ?)"
        " WHERE page_id = (SELECT id FROM pages WHERE key = ?)"
        " AND profile = ? AND visited_at = ? AND from_page_id IS NULL",
        ((origin, key, profile, at) for key, profile, at, origin in added),
    )


_TO_ADDRESS = "profile = ? AND page_id = ? AND coalesce(browser_url, ?3) = ?3"


def latest_visit_to(db: Connection, profile: str, page_id: int, address: str) -> int | None:
    """The browser expires by the visits that it wrote down, even of a tab restored daily."""
    query = (
        f"SELECT visited_at FROM visits WHERE {_TO_ADDRESS}"
        " ORDER BY browser_url IS NULL, visited_at DESC LIMIT 1"
    )
    time: int | None = db.execute(query, (profile, page_id, address)).get
    return time


def drop_visits_to(db: Connection, profile: str, page_id: int, address: str) -> list[int]:
    return _drop(db, _TO_ADDRESS, profile, page_id, address)


def drop_visits_at(db: Connection, profile: str, times: list[int]) -> list[int]:
    return _drop(db, f"profile = ? AND visited_at {IN_LIST}", profile, as_json(times))


def drop_visits_until(db: Connection, profile: str, until: int) -> list[int]:
    return _drop(db, "profile = ? AND visited_at <= ?", profile, until)


def drop_visits_before(db: Connection, time: int) -> list[int]:
    return _drop(db, "visited_at < ?", time)


def _drop(db: Connection, condition: str, *parameters: int | str) -> list[int]:
    """Returns the page of each visit that went."""
    rows = db.execute(f"DELETE FROM visits WHERE {condition} RETURNING page_id", parameters)
    return [page_id for (page_id,) in rows]
