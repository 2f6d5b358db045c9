"""Forgetting at the user's request, and in step with the browser's own history."""

from msgspec import Struct

from pageglean_host import forgetting
from pageglean_host.addresses import site_named
from pageglean_host.clock import Time, now
from pageglean_host.messaging.handlers import Id, Profile, Session
from pageglean_host.store.database import used_bytes
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.pages import pages_of_site
from pageglean_host.store.settings import get_settings
from pageglean_host.store.visits import visits_in_browser_history

# Rewriting a larger store would hold up other replies, so the upkeep process does it.
_LARGEST_ERASED_AT_ONCE = 50_000_000


class Forget(Struct):
    page_ids: list[Id] = []
    site: str | None = None
    topic_id: Id | None = None
    period: tuple[Time, Time] | None = None
    everything: bool = False


class Forgotten(Struct):
    forgotten: int
    erased: bool


def forget(session: Session, request: Forget) -> Forgotten:
    db = session.db
    of_site = [] if request.site is None else pages_of_site(db, site_named(request.site))
    count = 0 if request.topic_id is None else forgetting.forget_topic(db, request.topic_id)
    count += forgetting.forget_pages(db, request.page_ids + of_site)
    if request.period:
        count += forgetting.forget_period(db, *request.period)
    if request.everything:
        count += forgetting.forget_everything(db)
    return _finish(session, count)


class BrowserVisits(Struct):
    profile: Profile
    since: Time = 0


def browser_visits(session: Session, request: BrowserVisits) -> list[tuple[int, str]]:
    if not get_settings(session.db).follow_browser_deletions:
        return []
    since = max(request.since, now() - forgetting.BROWSER_MEMORY)
    return visits_in_browser_history(session.db, request.profile, since)


class BrowserDeleted(Struct):
    profile: Profile
    urls: list[str] = []
    times: list[Time] = []
    all_until: Time = 0


def browser_deleted(session: Session, request: BrowserDeleted) -> Forgotten:
    count = forgetting.follow_browser_deletion(
        session.db, request.profile, request.urls, request.times, request.all_until
    )
    return _finish(session, count)


def _finish(session: Session, count: int) -> Forgotten:
    db = session.db
    if used_bytes(db) <= _LARGEST_ERASED_AT_ONCE:
        erase(db)
    is_pending = erasure_pending(db)
    if count or is_pending:
        session.upkeep.hurry()
    return Forgotten(count, erased=not is_pending)
