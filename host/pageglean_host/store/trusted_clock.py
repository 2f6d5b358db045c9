"""The time, for what cannot be undone. A computer's clock is sometimes years out.

The store notes the latest time that it believed. A clock that has jumped from there is believed
only once it has run on for some days, as it does after a real absence.
"""

import msgspec
from apsw import Connection

from pageglean_host.store import visits
from pageglean_host.store.database import transaction
from pageglean_host.store.settings import get_note, set_note
from pageglean_host.system.clock import DAY, now

_LONGEST_STEP = 3 * DAY
_DAYS_OF_DOUBT = 3 * DAY
# The note need be no more exact, and clocks are set back by this much without being wrong.
SLACK = DAY // 24


class _Belief(msgspec.Struct, array_like=True):
    time: int
    doubted_since: int | None = None


def trusted_time(db: Connection) -> int:
    """The present, or the last time that was believed if that is earlier."""
    present = now()
    belief = _look(db, present)
    return present if belief.doubted_since is None else min(present, belief.time)


def trust_clock(db: Connection) -> None:
    """The user has just been shown what follows from it."""
    set_note(db, "clock", _Belief(now()))


def settle_future_visits(db: Connection) -> None:
    """Give the visits that a wrong clock dated ahead the last time that is known to be past."""
    present = now()
    last = _noted(db, present).time
    belief = _look(db, present)
    is_behind = belief.doubted_since is not None and present < belief.time
    if not is_behind and visits.has_visit_after(db, present + SLACK):
        with transaction(db):
            visits.move_visits_back(db, after=present + SLACK, to=min(last, present))


def _look(db: Connection, present: int) -> _Belief:
    noted = _noted(db, present)
    doubt = noted.doubted_since
    if abs(present - noted.time) < SLACK and doubt is None and get_note(db, "clock"):
        return noted
    if -SLACK <= present - noted.time <= _LONGEST_STEP:
        belief = _Belief(present)
    elif doubt is None or not 0 <= present - doubt <= 10 * _DAYS_OF_DOUBT:
        belief = _Belief(noted.time, present)
    elif present - doubt < _DAYS_OF_DOUBT:
        return noted
    else:
        belief = _Belief(present)
    with transaction(db):
        set_note(db, "clock", belief)
    return belief


def _noted(db: Connection, present: int) -> _Belief:
    if note := get_note(db, "clock"):
        return msgspec.convert(note, _Belief)
    applied_at = get_note(db, "limits_applied_at")
    return _Belief(applied_at if isinstance(applied_at, int) else present)
