"""The greeting, settings, and whether an address may be recorded."""

from contextlib import suppress

from apsw import CantOpenError, FullError, ReadOnlyError
from msgspec import Struct, ValidationError

from pageglean_host import VERSION
from pageglean_host.messaging.handlers import PROTOCOL, Empty, Session
from pageglean_host.store import rules
from pageglean_host.store import settings as stored
from pageglean_host.store.addresses import page_key, site_of, without_secrets
from pageglean_host.store.database import used_bytes
from pageglean_host.store.erasure import erasure_pending
from pageglean_host.store.pages import count_pages, has_pages
from pageglean_host.store.trusted_clock import settle_future_visits, trust_clock
from pageglean_host.store.visits import count_before, count_visits_to
from pageglean_host.system.clock import DAY, now
from pageglean_host.system.errors import HostError
from pageglean_host.system.home import data_folder


class Greeting(Struct):
    version: str
    protocols: list[int]
    paused: bool
    empty: bool


def hello(session: Session, request: Empty) -> Greeting:
    db = session.db
    if erasure_pending(db):
        session.upkeep.hurry()
    session.upkeep.note_change()
    # A store that cannot be written can still be read.
    with suppress(FullError, ReadOnlyError, CantOpenError, OSError):
        settle_future_visits(db)
    return Greeting(VERSION, [PROTOCOL], stored.get_settings(db).paused, not has_pages(db))


class Admit(Struct):
    url: str


class Admission(Struct):
    key: str
    site: str
    refusal: rules.Refusal | None
    rules: dict[rules.Rule, str]
    highlights: bool


def admit(session: Session, request: Admit) -> Admission:
    db, site = session.db, site_of(request.url)
    covering = rules.rules_covering(db, site)
    highlights = stored.get_settings(db).highlights and "no_highlights" not in covering
    key = page_key(without_secrets(request.url))
    return Admission(key, site, rules.refusal(db, site), covering, highlights)


class AllSettings(Struct):
    settings: stored.Settings
    rules: list[rules.SiteRule]
    folder: str
    pages: int
    bytes: int
    notice: str | None
    rereading: int
    """How many pages are still to be read again since an upgrade."""


def settings(session: Session, request: Empty) -> AllSettings:
    # This loads numpy, which the greeting must not wait for.
    from pageglean_host.history.rereading import count_outdated_pages

    db = session.db
    return AllSettings(
        stored.get_settings(db),
        rules.site_rules(db),
        str(data_folder()),
        count_pages(db),
        used_bytes(db),
        str(notice) if (notice := stored.get_note(db, "notice")) else None,
        count_outdated_pages(db),
    )


class ChangeSettings(Struct):
    changes: dict[str, object]


def change_settings(session: Session, request: ChangeSettings) -> None:
    try:
        stored.change_settings(session.db, request.changes)
    except ValidationError as error:
        raise HostError("invalid_request", str(error)) from None
    if request.changes.keys() & {"most_days", "most_megabytes"}:
        trust_clock(session.db)
        stored.set_note(session.db, "limits_applied_at", None)
        session.upkeep.note_change()


class Limits(Struct):
    most_days: stored.Limit = None
    most_megabytes: stored.Limit = None


class LimitEffect(Struct):
    pages: int
    visits: int


def limit_effect(session: Session, request: Limits) -> LimitEffect:
    """What one of the limits would take if it were set now."""
    from pageglean_host.history.forgetting import pages_beyond_size

    db = session.db
    if request.most_days:
        return LimitEffect(*count_before(db, now() - request.most_days * DAY))
    page_ids = pages_beyond_size(db, request.most_megabytes)
    return LimitEffect(len(page_ids), count_visits_to(db, page_ids))


class SetSiteRule(Struct):
    site: str
    rule: rules.Rule
    enabled: bool = True


def set_site_rule(session: Session, request: SetSiteRule) -> None:
    rules.set_site_rule(session.db, request.site, request.rule, request.enabled)


def dismiss_notice(session: Session, request: Empty) -> None:
    stored.set_note(session.db, "notice", None)
