"""What needs doing, and doing it."""

from collections.abc import Callable

from apsw import Connection

from pageglean_host.store.database import path_of
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.locks import exclusively
from pageglean_host.store.pages import count_pages
from pageglean_host.store.settings import get_note, get_settings, set_note
from pageglean_host.system.clock import DAY, now
from pageglean_host.topics.regrouping import changes_since_regrouping, last_regrouping, regroup

# New pages join a topic at once, so a large history can wait until this share of it has changed.
_SHARE_CHANGED = 0.02
_LONGEST_STALENESS = DAY // 4
_PATIENCE_SECONDS = 120


def regrouping_due(db: Connection) -> bool:
    changes, last = changes_since_regrouping(db), last_regrouping(db)
    if not changes:
        return False
    is_stale = last is None or now() - last > _LONGEST_STALENESS
    return is_stale or changes >= _SHARE_CHANGED * count_pages(db)


def chores_due(db: Connection) -> bool:
    return erasure_pending(db) or _limits_due(db) or _has_unread_pages(db) or regrouping_due(db)


def do_chores(db: Connection) -> None:
    if _limits_due(db):
        _apply_limits(db)
    erase(db, _PATIENCE_SECONDS)
    if _has_unread_pages(db) or regrouping_due(db):
        bring_topics_up_to_date(db, regrouping_due)


def _apply_limits(db: Connection) -> None:
    # This loads numpy, which the host must not wait for when it only asks what is due.
    from pageglean_host.history.forgetting import forget_beyond_age, forget_beyond_size

    # Two browsers that measured the same excess would each forget that much.
    with exclusively(path_of(db).with_suffix(".limits.lock")):
        forget_beyond_age(db)
        erase(db)
        while forget_beyond_size(db):
            erase(db)
        set_note(db, "limits_applied_at", now())


def bring_topics_up_to_date(
    db: Connection,
    is_due: Callable[[Connection], object] = changes_since_regrouping,
) -> None:
    """Regroup, by default if any page has changed. One process does so at a time; others wait."""
    with exclusively(path_of(db).with_suffix(".regrouping.lock")):
        if page_ids := unread_pages(db):
            from pageglean_host.history.recording import reread_page

            for page_id in page_ids:
                reread_page(db, page_id)
        if is_due(db):
            regroup(db)


def unread_pages(db: Connection) -> list[int]:
    """Newest first."""
    query = "SELECT page_id FROM unread_pages ORDER BY page_id DESC"
    return [page_id for (page_id,) in db.execute(query)]


def _has_unread_pages(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM unread_pages LIMIT 1").fetchall())


def _limits_due(db: Connection) -> bool:
    settings, applied_at = get_settings(db), get_note(db, "limits_applied_at")
    if not (settings.most_days or settings.most_megabytes):
        return False
    return not isinstance(applied_at, int) or not 0 <= now() - applied_at <= DAY
