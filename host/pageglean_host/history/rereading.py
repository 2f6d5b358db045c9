"""Bring what is derived from stored pages up to date. Any step may be the last before a kill."""

from collections.abc import Iterable
from contextlib import nullcontext

from apsw import Connection

from pageglean.attributes.pair import Extraction
from pageglean_host.attributes.carrying import carry_over
from pageglean_host.attributes.learning import extract_pairs
from pageglean_host.history.derived import PageContent, derive, kinds_newer_than, newest_version
from pageglean_host.store import pages
from pageglean_host.store.database import path_of, reading, repeatable_work, transaction
from pageglean_host.store.locks import exclusively
from pageglean_host.topics import timing
from pageglean_host.topics.regrouping import regroup, regroup_changes
from pageglean_host.topics.state import changes_since_regrouping


def count_outdated_pages(db: Connection) -> int:
    return pages.count_read_before(db, newest_version())


def outdated_pages(db: Connection) -> list[int]:
    """The last seen come first."""
    return pages.read_before(db, newest_version())


def reread_page(db: Connection, page_id: int) -> None:
    """Does nothing if the page is up to date, or gone."""
    with reading(db):
        version = pages.read_with(db, page_id)
        if version is None or not (kinds := kinds_newer_than(version)):
            return
        page, stored = pages.get_page(db, page_id), pages.stored_snapshot(db, page_id)
        snapshot = pages.unpack(stored[1]) if stored else pages.title_only(page.title)
        has_new_pairs = stored is not None and any(kind.follows_pairs for kind in kinds)
        extraction = Extraction([], "")
        if has_new_pairs:
            extraction = extract_pairs(db, snapshot, page.site, page_id)
    content = PageContent(page.url, page.site, snapshot, extraction)
    if not all(kind.follows_pairs for kind in kinds):
        content.prepare(db, page_id)
    with transaction(db):
        # A visit may have come in between, and its page has then been read.
        if (pages.read_with(db, page_id), pages.stored_snapshot(db, page_id)) == (version, stored):
            if has_new_pairs:
                carry_over(db, page_id, extraction.pairs)
            derive(db, page_id, content, kinds)


def reread_pages(db: Connection, page_ids: Iterable[int]) -> None:
    with nullcontext() if db.in_transaction else repeatable_work(db):
        for page_id in page_ids:
            reread_page(db, page_id)


def bring_topics_up_to_date(
    db: Connection, *, is_background: bool = False, is_idle: bool = True
) -> None:
    """One process regroups at a time, and others wait.

    In the background, a few changes are left to gather. A full pass that can wait needs `is_idle`.
    """
    reread_pages(db, outdated_pages(db))
    with exclusively(path_of(db).with_suffix(".regrouping.lock")):
        is_due = timing.regrouping_due(db) if is_background else changes_since_regrouping(db)
        if (is_due and timing.needs_full_pass(db)) or (is_idle and timing.full_pass_due(db)):
            regroup(db)
        elif is_due:
            regroup_changes(db)
