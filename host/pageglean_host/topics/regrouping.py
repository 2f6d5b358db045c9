"""Group the whole history again. Only the last step of each part holds the write lock."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from apsw import Connection

from pageglean.topics.identity import Members, strongest_groups
from pageglean.topics.ranking import Neighbours
from pageglean.topics.weights import KEYWORD, Vector, weighed_together
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.lists import as_json
from pageglean_host.system.clock import now
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import load_neighbours, nearest_pages, save_neighbours
from pageglean_host.topics.joining import join_topic
from pageglean_host.topics.members import tidy
from pageglean_host.topics.plan import PlannedTopic, StoredTopics, arrange, describe, read_topics
from pageglean_host.topics.vocabulary import count_waiting_pages

_PAGES_AT_ONCE = 1000
# A stored row of the graph stands while it has these nearest pages, which spares the disk.
_NEAREST_KEPT_EXACT = 10
# Visits further apart than this, in milliseconds, are not one line of thought.
_LONGEST_PAUSE = 5 * 60_000


class _History(NamedTuple):
    changes: int
    vectors: dict[int, Vector]
    """In the order of the pages' keys, so that the order of arrival does not matter."""


def changes_since_regrouping(db: Connection) -> int:
    return int(db.execute("SELECT changes - changes_regrouped FROM topic_state").get)


def last_regrouping(db: Connection) -> int | None:
    time: int | None = db.execute("SELECT regrouped_at FROM topic_state").get
    return time


def regroup(db: Connection) -> None:
    """Pages may be added, changed and forgotten, and topics edited, while this runs."""
    count_waiting_pages(db)
    with reading(db):
        history, steps, stored = _read_history(db), _read_steps(db), read_topics(db)
    _weigh(db, history.vectors)
    themes, topics, neighbours = _find_groups(history.vectors, steps, stored)
    _save_graph(db, neighbours, history.changes)
    while True:
        with reading(db):
            stored = read_topics(db)
            planned = arrange(themes, topics, stored)
            describe(db, planned, stored.names, history.vectors)
        with transaction(db):
            if db.execute("SELECT edits FROM topic_state").get == stored.edits:
                _save(db, planned, history)
                return


def _read_history(db: Connection) -> _History:
    changes = db.execute("SELECT changes FROM topic_state").get
    rows = db.execute("SELECT page_id, vector FROM page_keywords")
    vectors = {page_id: np.frombuffer(data, KEYWORD) for page_id, data in rows}
    in_order = (page_id for (page_id,) in db.execute("SELECT id FROM pages ORDER BY key"))
    return _History(changes, {key: vectors[key] for key in in_order if key in vectors})


def _read_steps(db: Connection) -> dict[tuple[int, int], bool]:
    """Pairs of pages seen one after the other, and whether a link led from one to the other."""
    # An imported file's time is that of its import unless it says otherwise, so shows nothing.
    query = "SELECT profile, visited_at, page_id FROM visits WHERE profile != '' ORDER BY 1, 2, 3"
    steps = {
        (before[2], after[2]): False
        for before, after in pairwise(db.execute(query))
        if before[0] == after[0] and after[1] - before[1] <= _LONGEST_PAUSE
    }
    query = "SELECT from_page_id, page_id FROM visits WHERE from_page_id NOT NULL"
    return steps | dict.fromkeys(db.execute(query), True)


def _in_parts(page_ids: list[int]) -> Iterator[list[int]]:
    return (page_ids[at : at + _PAGES_AT_ONCE] for at in range(0, len(page_ids), _PAGES_AT_ONCE))


def _weigh(db: Connection, vectors: dict[int, Vector]) -> None:
    """Give the vectors today's rarities, and store those whose own are out of date."""
    vectors.update(zip(list(vectors), weighed_together(list(vectors.values())), strict=True))
    for part in _in_parts(index.stale_among(db, sorted(vectors))):
        with transaction(db):
            index.save_weighed(db, {page_id: vectors[page_id] for page_id in part}, len(vectors))


def _save_graph(db: Connection, neighbours: dict[int, Neighbours], change: int) -> None:
    for part in _in_parts(sorted(neighbours)):
        outdated = {
            page_id: neighbours[page_id]
            for page_id, stored in load_neighbours(db, part).items()
            if _nearest(stored) != _nearest(neighbours[page_id])
        }
        with transaction(db):
            save_neighbours(db, outdated, change)


def _nearest(row: Neighbours) -> set[int]:
    return set(row["page"][:_NEAREST_KEPT_EXACT].tolist())


def _find_groups(
    vectors: dict[int, Vector], steps: dict[tuple[int, int], bool], stored: StoredTopics
) -> tuple[list[Members], list[Members], dict[int, Neighbours]]:
    # This brings in scipy, which the host must not wait for when it only asks what has changed.
    from pageglean.topics.grouping import Earlier, Step, group_pages

    ids = list(vectors)
    rows = {page_id: row for row, page_id in enumerate(ids)}

    def by_row(level: dict[int, Members]) -> dict[int, int]:
        return {rows[key]: group for key, group in strongest_groups(level).items() if key in rows}

    def by_id(level: list[Members]) -> list[Members]:
        return [{ids[row]: round(share, 2) for row, share in group.items()} for group in level]

    grouping = group_pages(
        list(vectors.values()),
        [Step(rows[a], rows[b], link) for (a, b), link in steps.items() if a in rows and b in rows],
        Earlier(by_row(stored.themes), by_row(stored.topics)),
    )
    id_of_row = np.array(ids)
    for row in grouping.neighbours:
        row["page"] = id_of_row[row["page"]]
    neighbours = dict(zip(ids, grouping.neighbours, strict=True))
    return by_id(grouping.themes), by_id(grouping.topics), neighbours


def _save(db: Connection, planned: list[PlannedTopic], history: _History) -> None:
    present = {page_id for (page_id,) in db.execute("SELECT id FROM pages")}
    query = "SELECT page_id FROM page_keywords WHERE change > ?"
    changed = {page_id for (page_id,) in db.execute(query, (history.changes,))}
    ids = _save_topics(db, planned)
    _save_memberships(
        db,
        {
            (ids[topic.id], page_id): membership
            for topic in planned
            for page_id, membership in topic.members.items()
            if page_id in present
        },
    )
    # What was worked out from pages that have since changed or gone must be worked out again.
    unchanged = present - changed
    outdated = [
        ids[topic.id]
        for topic in planned
        if not topic.members.keys() <= unchanged
        or (topic.label.search_page and topic.label.search_page not in unchanged)
    ]
    tidy(db, outdated)
    for page_id, vector in index.load_vectors(db, sorted(changed)).items():
        if not db.execute("SELECT 1 FROM memberships WHERE page_id = ?", (page_id,)).fetchone():
            join_topic(db, page_id, *nearest_pages(db, page_id, vector))
    query = "UPDATE topic_state SET changes_regrouped = ?, regrouped_at = ?"
    db.execute(query, (history.changes, now()))


def _save_topics(db: Connection, planned: list[PlannedTopic]) -> dict[int, int]:
    """Returns the stored id of each planned one."""
    db.execute(
        "DELETE FROM topics WHERE id NOT IN (SELECT value FROM json_each(?))",
        (as_json(topic.id for topic in planned),),
    )
    ids: dict[int, int] = {}
    for topic in planned:
        ids[topic.id] = db.execute(
            "INSERT INTO topics (id, is_theme, parent, label, search_page, last_seen, summary)"
            " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET"
            " parent = ?3, label = ?4, search_page = ?5, last_seen = ?6, summary = ?7 RETURNING id",
            (
                topic.id if topic.id > 0 else None,
                topic.is_theme,
                None if topic.parent is None else ids[topic.parent],
                *topic.label,
                topic.last_seen,
                topic.summary,
            ),
        ).get
    return ids


def _save_memberships(db: Connection, wanted: dict[tuple[int, int], float]) -> None:
    """Write only the differences, which after the first regrouping are few."""
    stored = {
        (topic, page): share for topic, page, share in db.execute("SELECT * FROM memberships")
    }
    query = "DELETE FROM memberships WHERE topic_id = ? AND page_id = ?"
    db.executemany(query, sorted(stored.keys() - wanted.keys()))
    rows = sorted((*key, share) for key, share in wanted.items() if stored.get(key) != share)
    db.executemany("INSERT OR REPLACE INTO memberships VALUES (?, ?, ?)", rows)
