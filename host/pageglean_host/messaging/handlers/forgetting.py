"""Forgetting at the user's request, and in step with the browser's own history."""

from msgspec import Struct

from pageglean_host.history import forgetting
from pageglean_host.messaging.handlers import Id, Profile, Session
from pageglean_host.store.database import store_path
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.reserve import release_reserve_if_scarce
from pageglean_host.store.settings import get_settings
from pageglean_host.store.visits import visits_in_browser_history
from pageglean_host.system.clock import Time, now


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
    sites = [] if request.site is None else [request.site]
    selection = forgetting.Selection(
        request.page_ids, sites, request.topic_id, request.period, request.everything
    )
    release_reserve_if_scarce(store_path())
    return _finish(session, forgetting.forget(session.db, selection))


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
    kept_since: Time = 0


def browser_deleted(session: Session, request: BrowserDeleted) -> Forgotten:
    count = forgetting.follow_browser_deletion(
        session.db,
        request.profile,
        request.urls,
        request.times,
        request.all_until,
        request.kept_since,
    )
    return _finish(session, count)


def _finish(session: Session, count: int) -> Forgotten:
    db = session.db
    erase(db)
    is_pending = erasure_pending(db)
    if count or is_pending:
        session.upkeep.hurry()
    return Forgotten(count, erased=not is_pending)
