"""Store a visit, and everything that is derived from its page."""

from collections.abc import Callable
from typing import NamedTuple

from apsw import Connection

from pageglean.attributes.pair import Extraction
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes import earlier_values
from pageglean_host.attributes.learning import extract_pairs
from pageglean_host.attributes.places import stored_extraction
from pageglean_host.attributes.revisits import note_reading
from pageglean_host.history.dead_links import loss_by_replacing
from pageglean_host.history.derived import PageContent, derive, derive_pairs, newest_version
from pageglean_host.history.rereading import reread_page
from pageglean_host.store import gone, pages
from pageglean_host.store.addresses import site_of
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.visits import Visit, add_visit, is_known_elsewhere

_LONGEST_TITLE = 1000


class Recorded(NamedTuple):
    page_id: int
    extraction: Extraction
    """Empty if the stored copy was kept."""


def record_page(
    db: Connection,
    visit: Visit,
    snapshot: Snapshot,
    *,
    is_insisted: bool = False,
    tell_pairs: Callable[[Extraction], None] | None = None,
    content: PageContent | None = None,
) -> Recorded:
    """Store the page as `visit` showed it. Recording a visit again updates its content.

    Unless the user insists, an error or an all but empty page does not replace a good copy.
    `content` is what `read_content` gave, for a caller that has it at hand.
    """
    # The slow steps come before the write lock is taken.
    if known := pages.find_page(db, visit.url):
        loss = None if is_insisted else loss_by_replacing(db, known, visit.url, snapshot)
        if loss and _keep_copy(db, known, visit, is_gone=loss == "gone"):
            return Recorded(known, Extraction([], ""))
        # Otherwise what a better extractor finds would pass for a change of the page.
        reread_page(db, known)
    content = content or read_content(db, visit.url, snapshot, tell_pairs)
    extraction = content.extraction
    with transaction(db):
        page_id = pages.find_page(db, visit.url) or pages.add_page(
            db, visit.url, snapshot.title, visit.visited_at
        )
        is_new_visit = add_visit(db, page_id, visit)
        taken_at, stored = pages.stored_snapshot(db, page_id) or (0, None)
        # An old file must not replace a newer page. What a browser sends is always the newest.
        if visit.visited_at < taken_at and not visit.profile:
            earlier_values.keep_older_values(db, page_id, visit.visited_at, extraction.pairs)
            return Recorded(page_id, extraction)
        note_reading(
            db,
            page_id,
            snapshot,
            extraction.pairs,
            visited_at=visit.visited_at,
            is_new_visit=is_new_visit,
        )
        pages.set_url(db, page_id, visit.url)
        gone.mark_back(db, page_id)
        if stored != content.packed:
            derive(db, page_id, content)
        elif not content.is_repeated:
            derive_pairs(db, page_id, content)
        pages.save_snapshot(db, page_id, max(taken_at, visit.visited_at), content.packed)
    return Recorded(page_id, extraction)


def read_content(
    db: Connection,
    url: str,
    snapshot: Snapshot,
    tell_pairs: Callable[[Extraction], None] | None = None,
) -> PageContent:
    """All of recording that writes nothing. `tell_pairs` is called as soon as they are found."""
    snapshot.title = snapshot.title[:_LONGEST_TITLE]
    site = site_of(url)
    with reading(db):
        known = pages.find_page(db, url)
        stored = pages.stored_snapshot(db, known) if known else None
        repeated = None
        if known and stored and pages.read_with(db, known) == newest_version():
            repeated = stored_extraction(db, known) if pages.unpack(stored[1]) == snapshot else None
    extraction = repeated or extract_pairs(db, snapshot, site, known)
    if tell_pairs:
        tell_pairs(extraction)
    content = PageContent(url, site, snapshot, extraction, is_repeated=repeated is not None)
    if content.packed != (stored and stored[1]):
        content.prepare(db, known)
    return content


def _keep_copy(db: Connection, page_id: int, visit: Visit, *, is_gone: bool) -> bool:
    """Store the visit alone. Whether there still is a copy to keep."""
    with transaction(db):
        if (taken_at := pages.snapshot_time(db, page_id)) is None:
            return False
        add_visit(db, page_id, visit)
        if is_gone and visit.visited_at > taken_at:
            gone.mark_gone(db, page_id, visit.visited_at)
    return True


def restore_snapshot(
    db: Connection, page_id: int, taken_at: int, content: PageContent, read_with: int
) -> None:
    """Give a page the content that an export has for it, unless its own is as new."""
    with transaction(db):
        stored = pages.stored_snapshot(db, page_id)
        if stored is None or stored[0] < taken_at:
            derive(db, page_id, content)
            pages.save_snapshot(db, page_id, taken_at, content.packed)
            # An earlier release's pairs serve until the page is reread.
            pages.set_read_with(db, page_id, min(read_with, newest_version()))


def record_title(db: Connection, visit: Visit, title: str) -> bool:
    """Store a past visit whose page's text is not at hand. Whether the visit was new."""
    with transaction(db):
        page_id = page_with_title(db, visit, title)
        return not is_known_elsewhere(db, page_id, visit) and add_visit(db, page_id, visit)


def page_with_title(db: Connection, visit: Visit, title: str) -> int:
    """The visit's page, which is added if it is new. Give it a visit in the same transaction."""
    title = title[:_LONGEST_TITLE]
    page_id = pages.find_page(db, visit.url)
    if page_id is None:
        page_id = pages.add_page(db, visit.url, title, visit.visited_at)
    elif not title or pages.get_page(db, page_id).title or pages.snapshot_time(db, page_id):
        return page_id
    snapshot, no_pairs = pages.title_only(title), Extraction([], "")
    derive(db, page_id, PageContent(visit.url, site_of(visit.url), snapshot, no_pairs))
    return page_id
