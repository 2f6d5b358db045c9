"""Store a visit, and everything that is derived from its page."""

from typing import NamedTuple

from apsw import Connection

from pageglean.attributes.pair import Extraction
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes import earlier_values, kept_pairs, pairs
from pageglean_host.attributes.learning import extract_pairs, learn_from_page
from pageglean_host.comparison.fact_index import index_facts
from pageglean_host.search import index as search
from pageglean_host.store import pages
from pageglean_host.store.addresses import page_key, site_of
from pageglean_host.store.database import transaction
from pageglean_host.store.visits import Visit, add_visit
from pageglean_host.system.clock import now
from pageglean_host.topics.indexing import index_page

_LONGEST_TITLE = 1000
# Just after a navigation, a reading may still hold the last page's pairs, which must not be kept.
_SETTLING_TIME = 3000


class Recorded(NamedTuple):
    page_id: int
    extraction: Extraction


def record_page(db: Connection, visit: Visit, snapshot: Snapshot) -> Recorded:
    """Store the page as `visit` showed it. Recording a visit again updates its content."""
    snapshot.title = snapshot.title[:_LONGEST_TITLE]
    key, site = page_key(visit.url), site_of(visit.url)
    # The slow steps come before the write lock is taken.
    extraction = extract_pairs(db, snapshot, site, pages.page_id_of_key(db, key))
    packed = pages.pack(snapshot)
    with transaction(db):
        page_id = pages.page_id_of_key(db, key) or pages.add_page(
            db, visit.url, snapshot.title, visit.visited_at
        )
        is_new_visit = add_visit(db, page_id, visit)
        taken_at, stored = pages.stored_snapshot(db, page_id) or (0, None)
        # An old file must not replace a newer page. What a browser sends is always the newest.
        if visit.visited_at < taken_at and not visit.profile:
            earlier_values.keep_older_values(db, page_id, visit.visited_at, extraction.pairs)
            return Recorded(page_id, extraction)
        if stored and is_new_visit:
            earlier_values.keep_replaced_values(
                db, page_id, taken_at, visit.visited_at, extraction.pairs
            )
        if stored and (is_new_visit or now() - visit.visited_at > _SETTLING_TIME):
            kept_pairs.keep_vanishing_pairs(
                db,
                page_id,
                extraction.pairs,
                seen_at=taken_at,
                is_new_visit=is_new_visit,
                is_retitled=pages.get_page(db, page_id).title != snapshot.title,
            )
        db.execute("UPDATE pages SET url = ? WHERE id = ?", (visit.url, page_id))
        if stored != packed:
            _index(db, page_id, snapshot)
        pages.save_snapshot(db, page_id, max(taken_at, visit.visited_at), packed)
        _save_extraction(db, page_id, extraction)
    return Recorded(page_id, extraction)


def restore_snapshot(
    db: Connection, page_id: int, taken_at: int, snapshot: Snapshot, extraction: Extraction
) -> None:
    """Give a page the content that an export has for it, unless its own is as new."""
    with transaction(db):
        stored = pages.stored_snapshot(db, page_id)
        if stored is None or stored[0] < taken_at:
            _index(db, page_id, snapshot)
            pages.save_snapshot(db, page_id, taken_at, pages.pack(snapshot))
            _save_extraction(db, page_id, extraction)


def record_title(db: Connection, visit: Visit, title: str) -> bool:
    """Store a visit whose page's text is not at hand. Whether the visit was new."""
    title = title[:_LONGEST_TITLE]
    with transaction(db):
        page_id = pages.page_id_of_key(db, page_key(visit.url))
        if page_id is None:
            page_id = pages.add_page(db, visit.url, title, visit.visited_at)
            _index(db, page_id, pages.title_only(title))
        return add_visit(db, page_id, visit)


def reread_page(db: Connection, page_id: int) -> None:
    """Rebuild what is derived from a stored page."""
    with transaction(db):
        if db.execute("DELETE FROM unread_pages WHERE page_id = ?", (page_id,)).rowcount:
            site, snapshot = pages.get_page(db, page_id).site, pages.load_snapshot(db, page_id)
            _save_extraction(db, page_id, extract_pairs(db, snapshot, site, page_id))
            _index(db, page_id, snapshot)


def _index(db: Connection, page_id: int, snapshot: Snapshot) -> None:
    """Call this before the page's earlier snapshot is replaced."""
    search.remove_from_index(db, page_id)
    query = "UPDATE pages SET title = ? WHERE id = ? RETURNING site"
    [(site,)] = db.execute(query, (snapshot.title, page_id)).fetchall()
    search.add_to_index(db, page_id, snapshot)
    index_page(db, page_id, site, snapshot)
    learn_from_page(db, page_id, site, snapshot)


def _save_extraction(db: Connection, page_id: int, extraction: Extraction) -> None:
    db.execute("UPDATE pages SET kind = ? WHERE id = ?", (extraction.kind, page_id))
    pairs.save_pairs(db, page_id, extraction.pairs)
    index_facts(db, page_id)
