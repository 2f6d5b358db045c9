"""What needs doing, and doing it."""

import sqlite3

from pageglean_host.clock import DAY, now
from pageglean_host.store.database import store_path
from pageglean_host.store.erasure import erase, erasure_pending
from pageglean_host.store.locks import exclusively
from pageglean_host.store.pages import count_pages
from pageglean_host.store.settings import get_note, get_settings, set_note
from pageglean_host.topics.regrouping import changes_since_regrouping, last_regrouping, regroup

# New pages join a topic at once, so a large history can wait until this share of it has changed.
_SHARE_CHANGED = 0.02
_LONGEST_STALENESS = DAY // 4


def regrouping_due(db: sqlite3.Connection) -> bool:
    changes, last = changes_since_regrouping(db), last_regrouping(db)
    if not changes:
        return False
    is_stale = last is None or now() - last > _LONGEST_STALENESS
    return is_stale or changes >= _SHARE_CHANGED * count_pages(db)


def chores_due(db: sqlite3.Connection) -> bool:
    return erasure_pending(db) or _limits_due(db) or bool(_unread(db, 1)) or regrouping_due(db)


def do_chores(db: sqlite3.Connection) -> None:
    if _limits_due(db):
        from pageglean_host.forgetting import apply_limits

        erase(db)
        apply_limits(db)
        set_note(db, "limits_applied_at", now())
    erase(db)
    if _unread(db, 1) or regrouping_due(db):
        bring_topics_up_to_date(db)


def bring_topics_up_to_date(db: sqlite3.Connection) -> None:
    """Regroup if any page has changed. One process does so at a time; the others wait."""
    with exclusively(store_path().with_suffix(".regrouping.lock")):
        while page_ids := _unread(db, 1000):
            from pageglean_host.recording import reread_page

            for page_id in page_ids:
                reread_page(db, page_id)
        if changes_since_regrouping(db):
            regroup(db)


def _unread(db: sqlite3.Connection, limit: int) -> list[int]:
    query = "SELECT page_id FROM unread_pages ORDER BY page_id DESC LIMIT ?"
    return [page_id for (page_id,) in db.execute(query, (limit,))]


def _limits_due(db: sqlite3.Connection) -> bool:
    settings, applied_at = get_settings(db), get_note(db, "limits_applied_at")
    if not (settings.most_days or settings.most_megabytes):
        return False
    return not isinstance(applied_at, int) or now() - applied_at > DAY
