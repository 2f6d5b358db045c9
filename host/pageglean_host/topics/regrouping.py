"""Group the whole history again. Only the last step of each part holds the write lock."""

import sqlite3
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pageglean.topics.identity import Members, strongest_groups
from pageglean.topics.weights import KEYWORD, Vector, weighed_together
from pageglean_host.clock import now
from pageglean_host.store.database import reading, transaction
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.indexing import join_topic
from pageglean_host.topics.labelling import relabel
from pageglean_host.topics.members import tidy
from pageglean_host.topics.plan import PlannedTopic, StoredTopics, arrange, describe, read_topics

_REWEIGHED_AT_ONCE = 1000
# Visits further apart than this, in milliseconds, are not one line of thought.
_LONGEST_PAUSE = 5 * 60_000


class _History(NamedTuple):
    changes: int
    vectors: dict[int, Vector]
    """In the order of the pages' keys, so that the order of arrival does not matter."""


def changes_since_regrouping(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT changes - changes_regrouped FROM topic_state").fetchone()[0])


def last_regrouping(db: sqlite3.Connection) -> int | None:
    time: int | None = db.execute("SELECT regrouped_at FROM topic_state").fetchone()[0]
    return time


def regroup(db: sqlite3.Connection) -> None:
    """Pages may be added, changed and forgotten, and topics edited, while this runs."""
    with reading(db):
        history, steps, stored = _read_history(db), _read_steps(db), read_topics(db)
    vectors = weighed_together(list(history.vectors.values()))
    history = history._replace(vectors=dict(zip(history.vectors, vectors, strict=True)))
    _save_rarities(db, history.vectors)
    themes, topics = _find_groups(history.vectors, steps, stored)
    while True:
        with reading(db):
            stored = read_topics(db)
            planned = arrange(themes, topics, stored)
            describe(db, planned, stored.names, history.vectors)
        with transaction(db):
            if db.execute("SELECT edits FROM topic_state").fetchone()[0] == stored.edits:
                _save(db, planned, history)
                return


def _read_history(db: sqlite3.Connection) -> _History:
    changes = db.execute("SELECT changes FROM topic_state").fetchone()[0]
    rows = db.execute("SELECT page_id, vector FROM page_keywords")
    vectors = {page_id: np.frombuffer(data, KEYWORD) for page_id, data in rows}
    in_order = (page_id for (page_id,) in db.execute("SELECT id FROM pages ORDER BY key"))
    return _History(changes, {key: vectors[key] for key in in_order if key in vectors})


def _read_steps(db: sqlite3.Connection) -> dict[tuple[int, int], bool]:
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


def _save_rarities(db: sqlite3.Connection, vectors: dict[int, Vector]) -> None:
    stale = index.stale_among(db, sorted(vectors))
    for start in range(0, len(stale), _REWEIGHED_AT_ONCE):
        batch = {key: vectors[key] for key in stale[start : start + _REWEIGHED_AT_ONCE]}
        with transaction(db):
            index.save_weighed(db, batch, len(vectors))


def _find_groups(
    vectors: dict[int, Vector], steps: dict[tuple[int, int], bool], stored: StoredTopics
) -> tuple[list[Members], list[Members]]:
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
    return by_id(grouping.themes), by_id(grouping.topics)


def _save(db: sqlite3.Connection, planned: list[PlannedTopic], history: _History) -> None:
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
    relabel(db, outdated)
    for page_id, vector in index.load_vectors(db, sorted(changed)).items():
        if not db.execute("SELECT 1 FROM memberships WHERE page_id = ?", (page_id,)).fetchone():
            join_topic(db, page_id, vector)
    query = "UPDATE topic_state SET changes_regrouped = ?, regrouped_at = ?"
    db.execute(query, (history.changes, now()))


def _save_topics(db: sqlite3.Connection, planned: list[PlannedTopic]) -> dict[int, int]:
    """Returns the stored id of each planned one."""
    db.execute(
        "DELETE FROM topics WHERE id NOT IN (SELECT value FROM json_each(?))",
        (index.as_json(topic.id for topic in planned),),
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
        ).fetchone()[0]
    return ids


def _save_memberships(db: sqlite3.Connection, wanted: dict[tuple[int, int], float]) -> None:
    """Write only the differences, which after the first regrouping are few."""
    stored = {
        (topic, page): share for topic, page, share in db.execute("SELECT * FROM memberships")
    }
    query = "DELETE FROM memberships WHERE topic_id = ? AND page_id = ?"
    db.executemany(query, sorted(stored.keys() - wanted.keys()))
    rows = sorted((*key, share) for key, share in wanted.items() if stored.get(key) != share)
    db.executemany("INSERT OR REPLACE INTO memberships VALUES (?, ?, ?)", rows)
