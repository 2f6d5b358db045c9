"""Forget pages and visits. `store.erasure.erase` then removes their traces from the files."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from apsw import Connection

from pageglean_host.attributes.learning import unlearn_pages
from pageglean_host.attributes.pair_edits import drop_unused_hidden_attributes
from pageglean_host.search import index as search
from pageglean_host.store.addresses import browser_address, site_named
from pageglean_host.store.database import transaction, used_bytes
from pageglean_host.store.erasure import request_erasure
from pageglean_host.store.pages import count_pages, find_page, pages_of_site
from pageglean_host.store.settings import get_settings
from pageglean_host.store.visits import refresh_dates
from pageglean_host.system.clock import DAY, now
from pageglean_host.system.errors import HostError
from pageglean_host.topics.indexing import unindex_pages
from pageglean_host.topics.listing import get_topic, topic_pages

# Browsers expire visits after 90 days, and report that exactly as they report a deletion.
BROWSER_MEMORY = 89 * DAY
_BYTES_OF_A_BARE_PAGE = 200
_IN_LIST = "IN (SELECT value FROM json_each(?))"


class Selection(NamedTuple):
    """The pages that meet any of these."""

    page_ids: Sequence[int] = ()
    sites: Sequence[str] = ()
    topic_id: int | None = None
    period: tuple[int, int] | None = None
    """A page seen in it goes whole, since what is stored of it may date from then."""
    everything: bool = False


def forget_pages(db: Connection, page_ids: Iterable[int]) -> int:
    """Returns how many of them were stored."""
    with transaction(db):
        stored = _ids(db, f"SELECT id FROM pages WHERE id {_IN_LIST}", json.dumps(list(page_ids)))
        if not stored:
            return 0
        if len(stored) == count_pages(db):
            search.clear_index(db)
        for page_id in stored:
            search.remove_from_index(db, page_id)
        unindex_pages(db, stored)
        unlearn_pages(db, stored)
        db.execute(f"DELETE FROM pages WHERE id {_IN_LIST}", (json.dumps(stored),))
        drop_unused_hidden_attributes(db)
        request_erasure(db)
    return len(stored)


def pages_in(db: Connection, selection: Selection) -> set[int]:
    if selection.everything:
        return set(_ids(db, "SELECT id FROM pages"))
    found = set(selection.page_ids)
    for site in selection.sites:
        found.update(pages_of_site(db, site_named(site)))
    if selection.topic_id is not None:
        if get_topic(db, selection.topic_id) is None:
            raise HostError("not_found", "That topic no longer exists.")
        found.update(page.id for page in topic_pages(db, selection.topic_id, 0, count_pages(db)))
    if selection.period:
        query = "SELECT page_id FROM visits WHERE visited_at BETWEEN ? AND ?"
        found.update(_ids(db, query, *selection.period))
    return found


def forget(db: Connection, selection: Selection) -> int:
    """Returns how many pages went. Settings and site rules stay, so a block still holds."""
    with transaction(db):
        if selection.everything:
            request_erasure(db)  # A backup may hold pages that the store no longer has.
        return forget_pages(db, pages_in(db, selection))


def follow_browser_deletion(
    db: Connection, profile: str, urls: list[str], times: list[int], all_until: int
) -> int:
    """Drop the visits that a profile deleted from its own history, and pages left with none."""
    if not get_settings(db).follow_browser_deletions:
        return 0
    recent = now() - BROWSER_MEMORY
    with transaction(db):
        touched = _drop_visits(db, profile, "visited_at <= ?", all_until) if all_until else []
        if times:
            condition = f"visited_at >= ? AND visited_at {_IN_LIST}"
            touched += _drop_visits(db, profile, condition, recent, json.dumps(times))
        for url in urls:
            touched += _drop_visits_to(db, profile, url, recent)
        return _forget_unvisited(db, touched)


def forget_beyond_age(db: Connection) -> int:
    """Drop the visits that are older than the user chose to keep, and pages left with none."""
    with transaction(db):
        if not (days := get_settings(db).most_days):
            return 0
        query = "DELETE FROM visits WHERE visited_at < ? RETURNING page_id"
        return _forget_unvisited(db, _ids(db, query, now() - days * DAY))


def forget_beyond_size(db: Connection) -> int:
    """Forget the pages seen longest ago that make up about the excess. Erase, then ask again."""
    with transaction(db):
        megabytes = get_settings(db).most_megabytes
        if not megabytes or (excess := 1 - megabytes * 1_000_000 / used_bytes(db)) <= 0:
            return 0
        rows = db.execute(
            "SELECT id, coalesce(length(data), 0) + ? FROM pages"
            " LEFT JOIN snapshots ON page_id = id ORDER BY last_seen, id",
            (_BYTES_OF_A_BARE_PAGE,),
        ).fetchall()
        # Each round rewrites the store, so none takes less than a hundredth of it.
        wanted = max(excess, 0.01) * sum(size for _, size in rows)
        chosen = []
        for page_id, size in rows:
            chosen.append(page_id)
            if (wanted := wanted - size) <= 0:
                break
        return forget_pages(db, chosen)


def _drop_visits_to(db: Connection, profile: str, url: str, recent: int) -> list[int]:
    page_id = find_page(db, url)
    if page_id is None:
        return []
    # One page has many addresses, and an old one can expire while another is in daily use.
    address = browser_address(url)
    same_address = "page_id = ? AND coalesce(browser_url, ?) = ?"
    # The browser expires by the visits that it wrote down, even of a tab that it restores daily.
    query = (
        f"SELECT visited_at FROM visits WHERE profile = ? AND {same_address}"
        " ORDER BY browser_url IS NULL, visited_at DESC"
    )
    latest = db.execute(query, (profile, page_id, address, address)).fetchone()
    if latest is None or latest[0] < recent:
        return []
    return _drop_visits(db, profile, same_address, page_id, address, address)


def _drop_visits(db: Connection, profile: str, condition: str, *parameters: object) -> list[int]:
    query = f"DELETE FROM visits WHERE profile = ? AND {condition} RETURNING page_id"
    return _ids(db, query, profile, *parameters)


def _forget_unvisited(db: Connection, page_ids: list[int]) -> int:
    if not page_ids:
        return 0
    query = f"SELECT DISTINCT page_id FROM visits WHERE page_id {_IN_LIST}"
    still_visited = _ids(db, query, json.dumps(page_ids))
    refresh_dates(db, still_visited)
    request_erasure(db)
    return forget_pages(db, set(page_ids).difference(still_visited))


def _ids(db: Connection, query: str, *parameters: object) -> list[int]:
    return [row[0] for row in db.execute(query, parameters)]
