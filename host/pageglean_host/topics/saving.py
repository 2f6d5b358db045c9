"""Store a regrouping's result, without undoing what has happened since it began."""

from collections.abc import Callable
from typing import NamedTuple

from apsw import Connection

from pageglean.topics.weights import Vector
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.pages import stored_among
from pageglean_host.topics import groups
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.describing import describe
from pageglean_host.topics.joining import place_page
from pageglean_host.topics.labelling import tidy
from pageglean_host.topics.plan import (
    PlannedTopic,
    StoredTopics,
    read_topics,
    read_topics_among,
)
from pageglean_host.topics.state import read_state


class Basis(NamedTuple):
    """What the regrouping saw."""

    changes: int
    vectors: dict[int, Vector]
    is_whole: bool

    def read_topics(self, db: Connection) -> StoredTopics:
        return read_topics(db) if self.is_whole else read_topics_among(db, self.vectors.keys())


def save_plan(
    db: Connection,
    basis: Basis,
    arrange: Callable[[StoredTopics], list[PlannedTopic]],
    note_done: Callable[[], None],
) -> None:
    """Plans again after any edit. `note_done` is called in the transaction that saves."""
    while True:
        with reading(db):
            # Forgetting everything starts the counters again, so this plan says nothing of them.
            if basis.vectors and not index.indexed_among(db, basis.vectors):
                return
            stored = basis.read_topics(db)
            planned = arrange(stored)
            describe(db, planned, basis.vectors, stored)
        with transaction(db):
            state = read_state(db)
            if state.changes < basis.changes:
                return
            if state.edits == stored.edits:
                _save(db, planned, basis, stored)
                note_done()
                return


def _save(db: Connection, planned: list[PlannedTopic], basis: Basis, stored: StoredTopics) -> None:
    present = set(stored_among(db, {page_id for topic in planned for page_id in topic.members}))
    changed = index.indexed_since(db, basis.changes)
    # A page that has become clutter meanwhile stays only where the user's edit holds it.
    dropped = basis.vectors.keys() - index.indexed_among(db, basis.vectors)
    groups.delete_groups(db, stored.rows.keys() - {topic.id for topic in planned})
    ids: dict[int, int] = {}
    wanted: groups.Memberships = {}
    outdated = set()
    for topic in planned:
        row, members = topic.row, topic.members
        kept = (members.keys() & present) - (set() if row.is_edited else dropped)
        # What was worked out from pages that have since changed or gone must not be written.
        is_outdated = len(kept) < len(members) or not changed.isdisjoint(members)
        # A partial group's label may also come from a page outside the plan.
        is_outdated |= topic.id in stored.partial and _has_moved_on(db, topic.id, stored)
        if is_outdated:
            row.label, row.summary = "", None
        row.parent = None if row.parent is None else ids.get(row.parent)
        ids[topic.id] = groups.save_group(db, row)
        outdated |= {ids[topic.id]} if is_outdated else set()
        wanted |= {(ids[topic.id], page_id): members[page_id] for page_id in kept}
    _save_memberships(db, wanted, basis)
    tidy(db, outdated | _shrunken(db, wanted, stored))
    for page_id, vector in index.load_vectors(db, sorted(changed)).items():
        place_page(db, page_id, vector)


def _shrunken(db: Connection, wanted: groups.Memberships, stored: StoredTopics) -> set[int]:
    """Partial themes that are now empty, and topics whose label may be from a page that left."""
    return {
        key
        for key in stored.partial
        if any((key, page_id) not in wanted for page_id in stored.topics.get(key, ()))
        or not groups.has_more_than(db, key, 0)
    }


def _has_moved_on(db: Connection, group: int, stored: StoredTopics) -> bool:
    return groups.get_group(db, group) != stored.rows[group]


def _save_memberships(db: Connection, wanted: groups.Memberships, basis: Basis) -> None:
    """Write only the differences, which after the first regrouping are few."""
    now = basis.read_topics(db)
    stored = {
        (group, page_id): share
        for group, members in (now.themes | now.topics).items()
        for page_id, share in members.items()
    }
    groups.remove_members(db, stored.keys() - wanted.keys())
    groups.set_memberships(db, dict(wanted.items() - stored.items()))
