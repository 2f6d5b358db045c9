"""Group the whole history again. Only the last step of each part holds the write lock."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from apsw import Connection

from pageglean.topics.fields import FieldScores
from pageglean.topics.identity import Members, strongest_groups
from pageglean.topics.ranking import Neighbours
from pageglean.topics.weights import Vector, weighed_together
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.pages import all_page_ids
from pageglean_host.topics import groups
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import load_neighbours, save_neighbours
from pageglean_host.topics.joining import place_page
from pageglean_host.topics.labelling import tidy
from pageglean_host.topics.plan import (
    FoundGroups,
    PlannedTopic,
    StoredTopics,
    arrange,
    describe,
    read_topics,
)
from pageglean_host.topics.settings import INDEXING, TRAILS
from pageglean_host.topics.state import changes_since_regrouping as changes_since_regrouping
from pageglean_host.topics.state import last_regrouping as last_regrouping
from pageglean_host.topics.state import note_regrouped, read_state


class _History(NamedTuple):
    changes: int
    vectors: dict[int, Vector]
    field_scores: FieldScores


def regroup(db: Connection) -> None:
    """Pages may be added, changed and forgotten, and topics edited, while this runs."""
    index.count_waiting_pages(db)
    with reading(db):
        vectors = index.load_all_vectors(db)
        history = _History(read_state(db).changes, vectors, index.load_field_scores(db, vectors))
        steps, stored = _read_steps(db), read_topics(db)
    _weigh(db, history.vectors)
    found, neighbours = _find_groups(history, steps, stored)
    _save_graph(db, neighbours, history.changes)
    while True:
        with reading(db):
            # Forgetting everything starts the counters again, so this plan says nothing of them.
            if vectors and not index.indexed_among(db, vectors):
                return
            stored = read_topics(db)
            planned = arrange(found, stored)
            describe(db, planned, history.vectors)
        with transaction(db):
            state = read_state(db)
            if state.changes < history.changes:
                return
            if state.edits == stored.edits:
                _save(db, planned, history)
                return


def _read_steps(db: Connection) -> dict[tuple[int, int], bool]:
    """Pairs of pages seen one after the other, and whether a link led from one to the other."""
    query = (
        "SELECT profile, visited_at, page_id FROM visits JOIN pages ON pages.id = page_id"
        " WHERE role IN ('content', 'home') ORDER BY 1, 2, 3"
    )
    steps = {
        (before[2], after[2]): False
        for before, after in pairwise(db.execute(query))
        if before[0] == after[0]
        and (0 if after[0] else TRAILS.shortest_pause)
        <= after[1] - before[1]
        <= TRAILS.longest_pause
    }
    query = (
        "SELECT from_page_id, page_id, role = 'results' FROM visits"
        " JOIN pages ON pages.id = from_page_id ORDER BY from_page_id, visited_at"
    )
    links = list(db.execute(query))
    # A page of results is in no topic, but those opened from it answer one question.
    fellows = [(a[1], b[1]) for a, b in pairwise(links) if a[0] == b[0] and a[2]]
    return steps | dict.fromkeys([*((a, b) for a, b, _ in links), *fellows], True)


def _in_parts(page_ids: list[int]) -> Iterator[list[int]]:
    size = INDEXING.pages_at_once
    return (page_ids[at : at + size] for at in range(0, len(page_ids), size))


def _weigh(db: Connection, vectors: dict[int, Vector]) -> None:
    """Give the vectors today's rarities, and store those whose own are out of date."""
    vectors.update(zip(list(vectors), weighed_together(list(vectors.values())), strict=True))
    for part in _in_parts(index.stale_among(db, sorted(vectors), INDEXING.stale_growth)):
        with transaction(db):
            index.save_weighed(db, {page_id: vectors[page_id] for page_id in part}, len(vectors))


def _save_graph(db: Connection, neighbours: dict[int, Neighbours], change: int) -> None:
    """Except for a page that has gone, or was indexed again after `change`."""
    for part in _in_parts(sorted(neighbours)):
        outdated = [
            page_id
            for page_id, stored in load_neighbours(db, part).items()
            if _nearest(stored) != _nearest(neighbours[page_id])
        ]
        with transaction(db):
            unchanged = index.indexed_among(db, outdated) - index.indexed_since(db, change)
            save_neighbours(db, {page_id: neighbours[page_id] for page_id in sorted(unchanged)})


def _nearest(row: Neighbours) -> set[int]:
    return set(row["page"][: INDEXING.nearest_kept_exact].tolist())


def _find_groups(
    history: _History, steps: dict[tuple[int, int], bool], stored: StoredTopics
) -> tuple[FoundGroups, dict[int, Neighbours]]:
    # This brings in scipy, which the host must not wait for when it only asks what has changed.
    from pageglean.topics.grouping import Earlier, Step, group_pages

    ids = list(history.vectors)
    rows = {page_id: row for row, page_id in enumerate(ids)}

    def by_row(level: dict[int, Members]) -> dict[int, int]:
        return {rows[key]: group for key, group in strongest_groups(level).items() if key in rows}

    def by_id(level: list[Members]) -> list[Members]:
        return [
            {ids[row]: max(round(share, 2), 0.01) for row, share in group.items()}
            for group in level
        ]

    grouping = group_pages(
        list(history.vectors.values()),
        history.field_scores,
        [Step(rows[a], rows[b], link) for (a, b), link in steps.items() if a in rows and b in rows],
        Earlier(by_row(stored.themes), by_row(stored.topics)),
    )
    id_of_row = np.array(ids)
    for row in grouping.neighbours:
        row["page"] = id_of_row[row["page"]]
    neighbours = dict(zip(ids, grouping.neighbours, strict=True))
    return FoundGroups(by_id(grouping.themes), grouping.fields, by_id(grouping.topics)), neighbours


def _save(db: Connection, planned: list[PlannedTopic], history: _History) -> None:
    present, changed = set(all_page_ids(db)), index.indexed_since(db, history.changes)
    # A page that has become clutter meanwhile stays only where the user's edit holds it.
    dropped = history.vectors.keys() - index.indexed_among(db, history.vectors)
    groups.delete_groups(db, groups.all_groups(db).keys() - {topic.id for topic in planned})
    ids: dict[int, int] = {}
    wanted: groups.Memberships = {}
    outdated = []
    for topic in planned:
        row, members = topic.row, topic.members
        kept = (members.keys() & present) - (set() if row.is_edited else dropped)
        # What was worked out from pages that have since changed or gone must not be written.
        is_outdated = len(kept) < len(members) or not changed.isdisjoint(members)
        if is_outdated:
            row.label, row.summary = "", None
        row.parent = None if row.parent is None else ids.get(row.parent)
        ids[topic.id] = groups.save_group(db, row)
        outdated += [ids[topic.id]] if is_outdated else []
        wanted |= {(ids[topic.id], page_id): members[page_id] for page_id in kept}
    _save_memberships(db, wanted)
    tidy(db, outdated)
    for page_id, vector in index.load_vectors(db, sorted(changed)).items():
        place_page(db, page_id, vector)
    note_regrouped(db, history.changes)


def _save_memberships(db: Connection, wanted: groups.Memberships) -> None:
    """Write only the differences, which after the first regrouping are few."""
    stored = {
        (group, page_id): share
        for group, members in groups.all_members(db).items()
        for page_id, share in members.items()
    }
    groups.remove_members(db, stored.keys() - wanted.keys())
    groups.set_memberships(db, dict(wanted.items() - stored.items()))
