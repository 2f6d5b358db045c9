"""Where and when a page must have been seen."""

import json
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from apsw import Connection

from pageglean_host.store.addresses import site_named
from pageglean_host.store.pages import ON_SITE
from pageglean_host.system.clock import LAST_TIME, Time
from pageglean_host.system.errors import HostError


class Filters(msgspec.Struct, kw_only=True):
    site: str = ""
    since: Time = 0
    until: Time = LAST_TIME

    def __post_init__(self) -> None:
        self.site = as_site(self.site)

    @property
    def is_dated(self) -> bool:
        return (self.since, self.until) != (0, LAST_TIME)

    def condition(self) -> str:
        """SQL that holds for a row of `pages`, given these fields as named parameters."""
        conditions = [ON_SITE] if self.site else ["TRUE"]
        if self.is_dated:
            conditions.append(
                "EXISTS (SELECT 1 FROM visits"
                " WHERE page_id = pages.id AND +visited_at BETWEEN :since AND :until)"
            )
        return " AND ".join(conditions)


def as_site(text: str) -> str:
    """What is no site, such as one half typed, stays as it is and matches no page."""
    with suppress(HostError):
        return text and site_named(text)
    return text


def pages_on_site(db: Connection, site: str) -> list[int]:
    """A name without a dot, such as `wikipedia`, may be any part of the site's."""
    pattern = "%." + site.lower().replace("%", "\0").replace("_", r"\_")
    name = "site" if "." in site else "site || '.'"
    query = rf"SELECT json_group_array(id) FROM pages WHERE '.' || {name} LIKE ? ESCAPE '\'"
    found: list[int] = json.loads(db.execute(query, (pattern + ".%" * ("." not in site),)).get)
    return found


def pages_in_period(db: Connection, filters: Filters) -> list[int]:
    query = "SELECT json_group_array(page_id) FROM visits WHERE visited_at BETWEEN ? AND ?"
    found: list[int] = json.loads(db.execute(query, (filters.since, filters.until)).get)
    return found


def latest_visit(db: Connection, page_id: int, filters: Filters) -> int | None:
    """Within the filters' dates."""
    query = "SELECT max(visited_at) FROM visits WHERE page_id = ? AND +visited_at BETWEEN ? AND ?"
    time: int | None = db.execute(query, (page_id, filters.since, filters.until)).get
    return time


def newest_first(
    db: Connection, page_ids: Sequence[int], filters: Filters, limit: int
) -> list[int]:
    """By their latest visits within the filters' dates."""
    wanted, found = set(page_ids), dict[int, None]()
    query = "SELECT page_id FROM visits WHERE visited_at BETWEEN ? AND ? ORDER BY visited_at DESC"
    cursor = db.execute(query, (filters.since, filters.until))
    for (page_id,) in cursor:
        if page_id in wanted:
            found[page_id] = None
            if len(found) == min(limit, len(wanted)):
                break
    cursor.close(True)
    return list(found)
