"""What needs doing, and doing it."""

from apsw import Connection

from pageglean_host.history.forgetting import forget_beyond_age, forget_beyond_size
from pageglean_host.history.rereading import bring_topics_up_to_date, count_outdated_pages
from pageglean_host.store.database import file_bytes, path_of
from pageglean_host.store.erasure import compact, compaction_due, erase, erasure_pending
from pageglean_host.store.locks import exclusively
from pageglean_host.store.settings import get_note, get_settings, set_note
from pageglean_host.store.unfinished_export import has_unfinished_export, remove_unfinished_export
from pageglean_host.system.clock import DAY, now
from pageglean_host.topics.timing import full_pass_due, regrouping_due

_PATIENCE_SECONDS = 120
# The next day's pages fill the room of those that a size limit took, so the file need not shrink.
_SLACK_OVER_SIZE_LIMIT = 1.02


def chores_due(db: Connection) -> bool:
    checks = (erasure_pending, _limits_due, count_outdated_pages, regrouping_due, compaction_due)
    return has_unfinished_export() or any(is_due(db) for is_due in checks)


def do_chores(db: Connection, *, is_idle: bool = False) -> None:
    if _limits_due(db):
        _apply_limits(db)
    erase(db, _PATIENCE_SECONDS)
    if count_outdated_pages(db) or regrouping_due(db) or (is_idle and full_pass_due(db)):
        # Two browsers would otherwise each reread every page.
        with exclusively(path_of(db).with_suffix(".upkeep.lock")):
            bring_topics_up_to_date(db, is_background=True, is_idle=is_idle)
    if compaction_due(db):
        compact(db)
    if has_unfinished_export():
        remove_unfinished_export()


def _apply_limits(db: Connection) -> None:
    # Two browsers that measured the same excess would each forget that much.
    with exclusively(path_of(db).with_suffix(".limits.lock")):
        forget_beyond_age(db)
        while forget_beyond_size(db):
            megabytes = get_settings(db).most_megabytes or 0
            if file_bytes(db) > _SLACK_OVER_SIZE_LIMIT * megabytes * 1_000_000:
                compact(db)
        set_note(db, "limits_applied_at", now())


def _limits_due(db: Connection) -> bool:
    settings, applied_at = get_settings(db), get_note(db, "limits_applied_at")
    if not (settings.most_days or settings.most_megabytes):
        return False
    return not isinstance(applied_at, int) or not 0 <= now() - applied_at <= DAY
