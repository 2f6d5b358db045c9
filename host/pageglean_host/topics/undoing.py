"""What the user's latest edits changed, so that each can be taken back, even after a regrouping.

A record holds ids and the names that the user typed, and no word of any page.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

import msgspec
from apsw import Connection

from pageglean_host.store.database import transaction
from pageglean_host.store.pages import stored_among
from pageglean_host.system.clock import DAY, now
from pageglean_host.topics import groups, moves
from pageglean_host.topics.groups import Group, Memberships
from pageglean_host.topics.labelling import tidy
from pageglean_host.topics.state import ask_for_full_pass, note_edit

EditKind = Literal["rename", "merge", "move", "hide", "show"]
_MOST_KEPT = 20


class _Before(msgspec.Struct):
    groups: list[Group]
    removed: list[tuple[int, int, float]]
    """Memberships that the edit ended or changed, as they were."""
    added: list[tuple[int, int]]
    moves: dict[int, int | None]
    newly_moved: list[int]


@contextmanager
def undoable(db: Connection, kind: EditKind, touched: Iterable[int]) -> Iterator[None]:
    """Call this in a transaction, with every group that the edit may change."""
    rows = groups.get_groups(db, touched)
    members, moved = _memberships(db, rows), moves.all_moves(db)
    yield
    members_now, moved_now = _memberships(db, rows), moves.all_moves(db)
    before = _Before(
        [msgspec.structs.replace(row, label="", summary=None) for row in rows.values()],
        [(*key, share) for key, share in members.items() if members_now.get(key) != share],
        sorted(members_now.keys() - members.keys()),
        dict(moved.items() - moved_now.items()),
        sorted(moved_now.keys() - moved.keys()),
    )
    row = (kind, now(), msgspec.msgpack.encode(before))
    db.execute("INSERT INTO topic_undo (kind, edited_at, before) VALUES (?, ?, ?)", row)
    db.execute("DELETE FROM topic_undo WHERE id <= ?", (db.last_insert_rowid() - _MOST_KEPT,))
    note_edit(db)


def edit_to_undo(db: Connection) -> EditKind | None:
    """The latest edit, if it was made within a day."""
    query = "SELECT kind FROM topic_undo WHERE edited_at > ? ORDER BY id DESC LIMIT 1"
    kind: EditKind | None = db.execute(query, (now() - DAY,)).get
    return kind


def undo_edit(db: Connection) -> None:
    with transaction(db):
        query = (
            "DELETE FROM topic_undo WHERE id = (SELECT max(id) FROM topic_undo) RETURNING before"
        )
        if not (data := db.execute(query).get):
            raise LookupError("There is no edit to undo.")
        _restore(db, msgspec.msgpack.decode(data, type=_Before))
        note_edit(db)


def forget_names(db: Connection) -> None:
    """A name that the user typed must not outlive the pages of its topic."""
    db.execute("DELETE FROM topic_undo")


def _restore(db: Connection, before: _Before) -> None:
    for row in sorted(before.groups, key=lambda row: not row.is_theme):
        if row.id and (current := groups.get_group(db, row.id)):
            row.label, row.last_seen = current.label, max(row.last_seen, current.last_seen)
            if row.hidden != current.hidden:
                groups.drop_summaries_around(db, row.id)
        if row.parent and not groups.get_group(db, row.parent):
            row.parent = None
        groups.save_group(db, row)
    pages = set(stored_among(db, {page for _, page, _ in before.removed} | before.moves.keys()))
    groups.remove_members(db, before.added)
    groups.set_memberships(
        db, {(group, page): share for group, page, share in before.removed if page in pages}
    )
    moves.drop_moves(db, before.newly_moved)
    moves.save_moves(db, {page: to for page, to in before.moves.items() if page in pages})
    tidy(db, [row.id for row in before.groups if row.id])
    if before.removed or before.added:
        # Pages that have come since may be in the wrong one of the two topics.
        ask_for_full_pass(db)


def _memberships(db: Connection, group_ids: Iterable[int]) -> Memberships:
    return {
        (group, page_id): share
        for group in group_ids
        for page_id, share in groups.read_members(db, group).items()
    }
