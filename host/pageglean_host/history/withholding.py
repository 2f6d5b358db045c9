"""What follows when the extension does not send a page."""

from apsw import Connection

from pageglean_host.history.forgetting import forget_pages
from pageglean_host.store import gone, pages, unwanted, visits
from pageglean_host.store.database import transaction
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now

# An application shows its frame and title first. Signs that come later are the user's doing, such
# as a payment form opened over a product, and do not make the page private in retrospect.
_LOADING_MILLISECONDS = 10_000


def note_private_page(db: Connection, url: str, stored_visit: Visit | None) -> None:
    """A page that was stored while it loaded, and never before, goes again. Erase afterwards."""
    with transaction(db):
        unwanted.note_private(db, url)
        if not stored_visit or now() - stored_visit.visited_at > _LOADING_MILLISECONDS:
            return
        page_id = pages.find_page(db, url)
        is_only_visit = page_id and visits.count_visits_to(db, [page_id]) == 1
        if page_id and is_only_visit and visits.has_visit(db, stored_visit):
            forget_pages(db, [page_id])


def note_dead_link(db: Connection, url: str) -> None:
    page_id = pages.find_page(db, url)
    if page_id and pages.snapshot_time(db, page_id) is not None:
        with transaction(db):
            for stored in pages.stored_among(db, [page_id]):
                gone.mark_gone(db, stored, now())
