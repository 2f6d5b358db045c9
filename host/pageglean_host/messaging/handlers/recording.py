"""Pages and visits from a browser. The user's rules are checked again here."""

from typing import Literal, get_args

from msgspec import Struct

from pageglean.attributes.pair import Extraction
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes.pair_edits import has_highlight_edits
from pageglean_host.attributes.pairs import shown_pairs
from pageglean_host.history.past_visits import Fate, HistoryEntry, import_past_visits
from pageglean_host.history.recording import record_page
from pageglean_host.history.redaction import redact
from pageglean_host.history.withholding import note_dead_link, note_private_page
from pageglean_host.messaging.handlers import Profile, Session
from pageglean_host.messaging.highlights import Highlight, highlights_of
from pageglean_host.store.addresses import browser_address, site_of, without_secrets
from pageglean_host.store.erasure import erase
from pageglean_host.store.pages import find_page
from pageglean_host.store.rules import Refusal, refusal
from pageglean_host.store.trusted_clock import SLACK, settle_future_visits
from pageglean_host.store.visits import Visit, has_visit
from pageglean_host.system.clock import Time, now


class Record(Struct):
    url: str
    visited_at: Time
    profile: Profile
    snapshot: Snapshot
    referrer: str = ""
    in_browser_history: bool = False
    update: bool = False
    insisted: bool = False
    early: bool = False


class Recorded(Struct):
    refusal: Refusal | Literal["forgotten"] | None
    highlights: list[Highlight] = []


def record(session: Session, request: Record) -> Recorded:
    db, snapshot = session.db, request.snapshot
    url = without_secrets(request.url)
    browser_url = browser_address(request.url) if request.in_browser_history else None
    visit = Visit(url, request.visited_at, request.profile, request.referrer, browser_url)
    if refused := refusal(db, site_of(url)):
        return Recorded(refused)
    # The clock has been set back since the page was opened.
    is_ahead = visit.visited_at > now() + SLACK
    # A page that was forgotten while its tab stayed open must not come back by changing.
    if request.update and not (find_page(db, url) if is_ahead else has_visit(db, visit)):
        return Recorded("forgotten")
    settle_future_visits(db)
    if is_ahead:
        visit.visited_at, visit.browser_url = now(), None
    snapshot.check()
    redact(snapshot)

    def tell_pairs(found: Extraction) -> None:
        # Edits are matched with the pairs as they are stored.
        if (
            request.early
            and found.pairs
            and not has_highlight_edits(db, site_of(url), find_page(db, url))
        ):
            session.tell_early(Recorded(None, highlights_of(snapshot, found.pairs)))

    page_id, extraction = record_page(
        db, visit, snapshot, is_insisted=request.insisted, tell_pairs=tell_pairs
    )
    session.upkeep.note_change()
    return Recorded(None, highlights_of(snapshot, extraction.pairs, shown_pairs(db, page_id)))


class Withhold(Struct):
    url: str
    reason: Literal["private", "gone"]
    profile: str = ""
    visited_at: Time | None = None


def withhold(session: Session, request: Withhold) -> None:
    db, url = session.db, without_secrets(request.url)
    if refusal(db, site_of(url)):
        return
    if request.reason == "gone":
        note_dead_link(db, url)
        return
    visit = Visit(url, request.visited_at, request.profile) if request.visited_at else None
    note_private_page(db, url, visit)
    erase(db)
    session.upkeep.note_change()


class ImportHistory(Struct):
    profile: Profile
    visits: list[HistoryEntry]
    with_forgotten: bool = False


class ImportedVisits(Struct, omit_defaults=True):
    imported: int
    known: int
    skipped: int
    failed: int
    forgotten: int = 0


def import_history(session: Session, request: ImportHistory) -> ImportedVisits:
    totals = import_past_visits(
        session.db, request.profile, request.visits, with_forgotten=request.with_forgotten
    )
    session.upkeep.note_change()
    return ImportedVisits(*(totals[fate] for fate in get_args(Fate)))
