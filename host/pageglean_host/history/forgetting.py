"""Forget pages and visits. `store.erasure.erase` then removes their traces from the files."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from apsw import Connection

from pageglean_host.history.derived import delete_with_derived
from pageglean_host.store import pages, unwanted, visits
from pageglean_host.store.addresses import browser_address, site_named
from pageglean_host.store.database import transaction, used_bytes
from pageglean_host.store.erasure import request_erasure, start_afresh
from pageglean_host.store.settings import get_settings
from pageglean_host.store.trusted_clock import trusted_time
from pageglean_host.system.clock import DAY, now
from pageglean_host.system.errors import HostError
from pageglean_host.topics.listing import get_topic, topic_pages

# Browsers expire visits after 90 days, and report that exactly as they report a deletion.
BROWSER_MEMORY = 89 * DAY
_BYTES_OF_A_BARE_PAGE = 200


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
        if stored := pages.stored_among(db, page_ids):
            delete_with_derived(db, stored)
            request_erasure(db)
    return len(stored)


def pages_in(db: Connection, selection: Selection) -> set[int]:
    if selection.everything:
        return set(pages.all_page_ids(db))
    found = set(selection.page_ids)
    for site in selection.sites:
        found.update(pages.pages_of_site(db, site_named(site)))
    if selection.topic_id is not None:
        if get_topic(db, selection.topic_id) is None:
            raise HostError("not_found", "That topic no longer exists.")
        members = topic_pages(db, selection.topic_id, 0, pages.count_pages(db))
        found.update(page.id for page in members)
    if selection.period:
        found.update(visits.pages_seen_between(db, *selection.period))
    return found


def forget(db: Connection, selection: Selection) -> int:
    """Returns how many pages went. Settings and site rules stay, so a block still holds."""
    if selection.everything:
        return start_afresh(db)
    with transaction(db):
        page_ids = pages_in(db, selection)
        unwanted.note_forgotten(db, page_ids, map(site_named, selection.sites))
        return forget_pages(db, page_ids)


def follow_browser_deletion(
    db: Connection,
    profile: str,
    urls: list[str],
    times: list[int],
    all_until: int,
    kept_since: int = 0,
) -> int:
    """Drop the visits that a profile deleted from its own history, and pages left with none.

    What is missing from before `kept_since` may have expired there, and stays.
    """
    if not get_settings(db).follow_browser_deletions:
        return 0
    recent = max(kept_since, now() - BROWSER_MEMORY)
    with transaction(db):
        touched = visits.drop_visits_until(db, profile, all_until) if all_until else []
        touched += visits.drop_visits_at(db, profile, [time for time in times if time >= recent])
        for url in urls:
            touched += _drop_visits_to(db, profile, url, recent)
        return _forget_unvisited(db, touched)


def forget_beyond_age(db: Connection) -> int:
    """Drop the visits that are older than the user chose to keep, and pages left with none."""
    with transaction(db):
        if not (days := get_settings(db).most_days):
            return 0
        return _forget_unvisited(db, visits.drop_visits_before(db, trusted_time(db) - days * DAY))


def forget_beyond_size(db: Connection) -> int:
    """Forget about the excess. Then ask again."""
    with transaction(db):
        return forget_pages(db, pages_beyond_size(db, get_settings(db).most_megabytes))


def pages_beyond_size(db: Connection, megabytes: int | None) -> list[int]:
    """The pages seen longest ago that make up about the excess."""
    if not megabytes or (excess := 1 - megabytes * 1_000_000 / used_bytes(db)) <= 0:
        return []
    sizes = [(page, size + _BYTES_OF_A_BARE_PAGE) for page, size in pages.sizes_by_age(db)]
    # Each round reads every page's size, so none takes less than a hundredth of the store.
    wanted = max(excess, 0.01) * sum(size for _, size in sizes)
    chosen = []
    for page_id, size in sizes:
        chosen.append(page_id)
        if (wanted := wanted - size) <= 0:
            break
    return chosen


def _drop_visits_to(db: Connection, profile: str, url: str, recent: int) -> list[int]:
    page_id = pages.find_page(db, url)
    if page_id is None:
        return []
    # One page has many addresses, and an old one can expire while another is in daily use.
    address = browser_address(url)
    latest = visits.latest_visit_to(db, profile, page_id, address)
    if latest is None or latest < recent:
        return []
    return visits.drop_visits_to(db, profile, page_id, address)


def _forget_unvisited(db: Connection, page_ids: list[int]) -> int:
    if not page_ids:
        return 0
    still_visited = visits.refresh_dates(db, page_ids)
    request_erasure(db)
    return forget_pages(db, set(page_ids).difference(still_visited))
