"""Pairs of pages seen one after the other, and whether a link led from one to the other."""

from collections.abc import Iterable
from itertools import pairwise

from apsw import Connection

from pageglean_host.store.lists import as_json
from pageglean_host.topics.settings import TRAILS

Steps = dict[tuple[int, int], bool]

_READ = "JOIN pages ON pages.id = visits.page_id WHERE role IN ('content', 'home')"
_LINKS = (
    "SELECT from_page_id, page_id, role = 'results' FROM {} JOIN pages ON pages.id = from_page_id"
    " ORDER BY from_page_id, visited_at"
)
_VISITS_OF_CHOSEN = "json_each(?) CROSS JOIN visits ON page_id = value"


def all_steps(db: Connection) -> Steps:
    query = f"SELECT profile, visited_at, page_id FROM visits {_READ} ORDER BY 1, 2, 3"
    neighbours = (
        (after[0], after[1] - before[1], before[2], after[2])
        for before, after in pairwise(db.execute(query))
        if before[0] == after[0]
    )
    return _read_on(neighbours) | _followed(list(db.execute(_LINKS.format("visits"))))


def steps_to(db: Connection, page_ids: Iterable[int]) -> Steps:
    """Those that end on these pages."""
    chosen = (as_json(page_ids),)
    neighbours = db.execute(
        "SELECT own.profile, own.visited_at - before.visited_at, before.page_id, own.page_id"
        " FROM json_each(?1) CROSS JOIN visits AS own ON own.page_id = value"
        f" JOIN visits AS before ON before.id = (SELECT visits.id FROM visits {_READ}"
        " AND profile = own.profile AND visited_at BETWEEN own.visited_at - ?2 AND own.visited_at"
        " AND (visited_at, page_id) < (own.visited_at, own.page_id)"
        " ORDER BY visited_at DESC, page_id DESC LIMIT 1)",
        (*chosen, TRAILS.longest_pause),
    )
    return _read_on(neighbours) | _followed(
        list(db.execute(_LINKS.format(_VISITS_OF_CHOSEN), chosen))
    )


def _read_on(neighbours: Iterable[tuple[str, int, int, int]]) -> Steps:
    """Each is a profile, the pause between two of its visits, and their pages."""
    return {
        (before, after): False
        for profile, pause, before, after in neighbours
        if (0 if profile else TRAILS.shortest_pause) <= pause <= TRAILS.longest_pause
    }


def _followed(links: list[tuple[int, int, bool]]) -> Steps:
    # A page of results is in no topic, but those opened from it answer one question.
    fellows = [(a[1], b[1]) for a, b in pairwise(links) if a[0] == b[0] and a[2]]
    return dict.fromkeys([*((a, b) for a, b, _ in links), *fellows], True)
