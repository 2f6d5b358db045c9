"""Pages and visits from a browser. The user's rules are checked again here."""

from collections import Counter

from msgspec import Struct

from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes.pairs import shown_pairs
from pageglean_host.history.recording import record_page, record_title
from pageglean_host.history.redaction import redact, redact_text
from pageglean_host.messaging.handlers import Profile, Session
from pageglean_host.messaging.highlights import Highlight, highlights_of
from pageglean_host.store.addresses import browser_address, site_of, without_secrets
from pageglean_host.store.database import transaction
from pageglean_host.store.rules import refusal
from pageglean_host.store.visits import Visit, has_visit
from pageglean_host.system.clock import Time
from pageglean_host.system.errors import HostError


class Record(Struct):
    url: str
    visited_at: Time
    profile: Profile
    snapshot: Snapshot
    referrer: str = ""
    in_browser_history: bool = False
    update: bool = False


class Recorded(Struct):
    refusal: str | None
    highlights: list[Highlight] = []


def record(session: Session, request: Record) -> Recorded:
    db, snapshot = session.db, request.snapshot
    url = without_secrets(request.url)
    browser_url = browser_address(request.url) if request.in_browser_history else None
    visit = Visit(url, request.visited_at, request.profile, request.referrer, browser_url)
    if refused := refusal(db, site_of(url)):
        return Recorded(refused)
    # A page that was forgotten while its tab stayed open must not come back by changing.
    if request.update and not has_visit(db, visit):
        return Recorded("forgotten")
    snapshot.check()
    redact(snapshot)
    page_id, extraction = record_page(db, visit, snapshot)
    session.upkeep.note_change()
    return Recorded(None, highlights_of(snapshot, extraction.pairs, shown_pairs(db, page_id)))


class HistoryEntry(Struct):
    url: str
    title: str
    visited_at: Time
    referrer: str = ""


class ImportHistory(Struct):
    profile: Profile
    visits: list[HistoryEntry]


def import_history(session: Session, request: ImportHistory) -> dict[str, int]:
    db = session.db
    totals = Counter(imported=0, known=0, skipped=0, failed=0)
    with transaction(db):
        for past in request.visits:
            try:
                url = without_secrets(past.url)
                is_refused = refusal(db, site_of(url)) is not None
            except HostError:
                totals["failed"] += 1
                continue
            if is_refused or not url.startswith(("http://", "https://")):
                totals["skipped"] += 1
                continue
            browser_url = browser_address(past.url)
            visit = Visit(url, past.visited_at, request.profile, past.referrer, browser_url)
            totals["imported" if record_title(db, visit, redact_text(past.title)) else "known"] += 1
    session.upkeep.note_change()
    return dict(totals)
