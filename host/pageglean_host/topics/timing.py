"""When the history is regrouped, and whether all of it is."""

from apsw import Connection

from pageglean_host.store.pages import count_pages
from pageglean_host.system.clock import now
from pageglean_host.topics.groups import all_themes
from pageglean_host.topics.settings import REGROUPING
from pageglean_host.topics.state import read_state


def regrouping_due(db: Connection) -> bool:
    state = read_state(db)
    changes, last = state.changes - state.changes_regrouped, state.regrouped_at
    if not changes:
        return False
    is_stale = last is None or now() - last > REGROUPING.longest_staleness
    enough = min(REGROUPING.most_changes, REGROUPING.share_changed * count_pages(db))
    return is_stale or changes >= enough


def needs_full_pass(db: Connection) -> bool:
    """Whether regrouping the neighbourhoods of the waiting changes would not do."""
    state = read_state(db)
    return (
        state.pages <= REGROUPING.most_pages_always_whole
        or state.changes - state.changes_regrouped >= REGROUPING.share_for_full_pass * state.pages
        or not all_themes(db)
    )


def full_pass_due(db: Connection) -> bool:
    """It renews what only the whole shows: the themes, the largest topics and rarities."""
    state = read_state(db)
    changes = state.changes - state.changes_in_full_pass
    is_affordable = 0 < state.pages <= REGROUPING.most_pages_for_idle_pass
    return is_affordable and changes >= REGROUPING.share_between_full_passes * state.pages
