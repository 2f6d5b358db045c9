"""Group the whole history again, or the parts of it that have changed.

Pages may be added, changed and forgotten, and topics edited, while either runs. Only the last step
of each part holds the write lock.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from apsw import Connection

from pageglean.topics.fields import FieldScores
from pageglean.topics.identity import Members, strongest_groups
from pageglean.topics.ranking import Neighbours, nearest_of_both
from pageglean.topics.weights import Vector, weighed_together
from pageglean_host.store.database import reading, transaction
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics import plan
from pageglean_host.topics.graph import load_neighbours, save_neighbours
from pageglean_host.topics.groups import lone_members
from pageglean_host.topics.neighbourhood import neighbourhood
from pageglean_host.topics.plan import FoundGroups, StoredTopics
from pageglean_host.topics.saving import Basis, save_plan
from pageglean_host.topics.settings import INDEXING, REGROUPING
from pageglean_host.topics.state import note_full_pass, note_regrouped, read_state
from pageglean_host.topics.steps import Steps, all_steps, steps_to

# `grouping` brings in scipy, which the host must not wait for when it only asks what has changed.
if TYPE_CHECKING:
    from pageglean.topics.grouping import Earlier, Step


class _Pages(NamedTuple):
    """Those to be grouped. The methods name a page by its place in `vectors`."""

    vectors: dict[int, Vector]
    field_scores: FieldScores
    steps: Steps
    stored: StoredTopics

    def by_row(self) -> tuple[list[Vector], FieldScores, list["Step"], "Earlier"]:
        from pageglean.topics.grouping import Earlier, Step

        rows = {page_id: row for row, page_id in enumerate(self.vectors)}
        steps = self.steps.items()
        earlier = (
            {rows[key]: group for key, group in strongest_groups(level).items() if key in rows}
            for level in (self.stored.themes, self.stored.topics)
        )
        return (
            list(self.vectors.values()),
            self.field_scores,
            [Step(rows[a], rows[b], link) for (a, b), link in steps if a in rows and b in rows],
            Earlier(*earlier),
        )

    def by_id(self, level: list[Members]) -> list[Members]:
        ids = list(self.vectors)
        return [
            {ids[row]: max(round(share, 2), 0.01) for row, share in own.items()} for own in level
        ]

    def graph_by_id(self, neighbours: list[Neighbours]) -> dict[int, Neighbours]:
        ids = np.array(list(self.vectors))
        for row in neighbours:
            row["page"] = ids[row["page"]]
        return dict(zip(self.vectors, neighbours, strict=True))


def regroup(db: Connection) -> None:
    from pageglean.topics import grouping

    index.count_waiting_pages(db)
    with reading(db):
        changes, vectors = read_state(db).changes, index.load_all_vectors(db)
        scores = index.load_field_scores(db, vectors)
        pages = _Pages(vectors, scores, all_steps(db), plan.read_topics(db))
    vectors.update(zip(list(vectors), weighed_together(list(vectors.values())), strict=True))
    _save_rarities(db, vectors, len(vectors))
    found = grouping.group_pages(*pages.by_row())
    _save_graph(db, pages.graph_by_id(found.neighbours), changes)
    named = FoundGroups(pages.by_id(found.themes), found.fields, pages.by_id(found.topics))

    def note_done() -> None:
        note_regrouped(db, changes)
        note_full_pass(db, changes, found.themes_are_fields)

    save_plan(
        db,
        Basis(changes, vectors, is_whole=True),
        lambda stored: plan.arrange(named, stored),
        note_done,
    )


def regroup_changes(db: Connection) -> None:
    """The cost depends on how many pages have changed, and not on how many there are."""
    index.count_waiting_pages(db)
    goal = read_state(db).changes
    while (state := read_state(db)).changes_regrouped < min(goal, state.changes):
        _regroup_first_changes(db)


def _regroup_first_changes(db: Connection) -> None:
    from pageglean.topics import grouping

    with reading(db):
        state = read_state(db)
        waiting = index.first_indexed_since(db, state.changes_regrouped, REGROUPING.changes_at_once)
        changed = index.freshly_weighed(db, index.load_vectors(db, [*waiting, *lone_members(db)]))
    # Titles that came in bulk are not yet listed under their keywords.
    _save_rarities(db, changed, state.pages_counted)
    with reading(db):
        ids = neighbourhood(db, changed)
        vectors = index.freshly_weighed(db, index.load_vectors(db, sorted(ids)))
        stored = plan.read_topics_among(db, vectors.keys())
        pages = _Pages(vectors, index.load_field_scores(db, vectors), steps_to(db, vectors), stored)
        graph = load_neighbours(db, vectors)
    fields = {row.field: key for key, row in stored.rows.items() if row.field}
    fields = fields if state.themes_are_fields else {}
    found = grouping.group_part(*pages.by_row(), fields, state.pages)
    for page_id, row in pages.graph_by_id(found.neighbours).items():
        graph[page_id] = nearest_of_both(row, graph[page_id])
    _save_graph(db, graph, state.changes)
    themes = dict(zip(found.themes, pages.by_id(list(found.themes.values())), strict=True))
    topics = pages.by_id(found.topics)
    is_last = len(waiting) < REGROUPING.changes_at_once
    save_plan(
        db,
        Basis(state.changes, vectors, is_whole=False),
        lambda stored: plan.arrange_part(themes, topics, changed.keys(), stored),
        lambda: note_regrouped(db, state.changes if is_last else max(waiting.values())),
    )


def _in_parts(page_ids: list[int]) -> Iterator[list[int]]:
    size = INDEXING.pages_at_once
    return (page_ids[at : at + size] for at in range(0, len(page_ids), size))


def _save_rarities(db: Connection, vectors: Mapping[int, Vector], among: int) -> None:
    """For the pages whose own are out of date."""
    for part in _in_parts(index.stale_among(db, sorted(vectors), INDEXING.stale_growth)):
        with transaction(db):
            index.save_weighed(db, {page_id: vectors[page_id] for page_id in part}, among)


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
