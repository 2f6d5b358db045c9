"""The user's changes to topics. An edited topic keeps its pages through every regrouping."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

import msgspec
from apsw import Connection

from pageglean_host.store.database import transaction
from pageglean_host.store.pages import page_id_of_key
from pageglean_host.topics.labelling import relabel
from pageglean_host.topics.members import add_member, read_members, remove_pages, tidy

LONGEST_NAME = 100


class _Place(NamedTuple):
    is_theme: bool
    parent: int | None


class _EditedTopic(msgspec.Struct, tag="topic", tag_field="edit"):
    is_theme: bool
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)] | None
    hidden: bool
    pages: dict[str, Annotated[float, msgspec.Meta(gt=0, le=1)]]
    moved: list[str]


class _KeptOut(msgspec.Struct, tag="no-topic", tag_field="edit"):
    pages: list[str]


def rename_topic(db: Connection, topic_id: int, label: str) -> None:
    name = " ".join(label.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"A topic's name must have 1 to {LONGEST_NAME} characters.")
    with transaction(db):
        _begin_edit(db, topic_id)
        db.execute("UPDATE topics SET name = ? WHERE id = ?", (name, topic_id))


def hide_topic(db: Connection, topic_id: int, hidden: bool) -> None:
    with transaction(db):
        _begin_edit(db, topic_id)
        db.execute("UPDATE topics SET hidden = ? WHERE id = ?", (hidden, topic_id))


def merge_topics(db: Connection, source: int, target: int) -> None:
    """Pour `source` into `target`. Of a theme and a topic, the theme takes in the topic."""
    if source == target:
        raise ValueError("A topic cannot be merged with itself.")
    with transaction(db):
        old, new = _place(db, source), _place(db, target)
        if old.is_theme and not new.is_theme:
            raise ValueError("A theme cannot be merged into a topic. Merge the topic into it.")
        _begin_edit(db, target)
        members = read_members(db, source)
        left = [old.parent] if old.parent and old.parent not in (new.parent, target) else []
        db.executemany(
            "DELETE FROM memberships WHERE topic_id = ?1 AND page_id = ?2 AND NOT EXISTS (SELECT 1"
            " FROM memberships JOIN topics ON id = topic_id"
            " WHERE page_id = ?2 AND parent = ?1 AND id != ?3)",
            [(theme, page_id, source) for theme in left for page_id in members],
        )
        for page_id, membership in members.items():
            add_member(db, target, page_id, membership)
        if new.is_theme and not old.is_theme:
            db.execute("UPDATE topics SET parent = ? WHERE id = ?", (target, source))
        else:
            db.execute("UPDATE topics SET parent = ? WHERE parent = ?", (target, source))
            db.execute("UPDATE moved_pages SET topic_id = ? WHERE topic_id = ?", (target, source))
            db.execute("DELETE FROM topics WHERE id = ?", (source,))
        tidy(db, [target, *left])


def move_page(db: Connection, page_id: int, topic_id: int | None) -> None:
    """Put the page in this topic and no other, or with `None` in no topic at all."""
    with transaction(db):
        if not db.execute("SELECT 1 FROM pages WHERE id = ?", (page_id,)).fetchone():
            raise LookupError("That page is no longer stored.")
        _begin_edit(db, topic_id)
        left = remove_pages(db, [page_id])
        db.execute("INSERT OR REPLACE INTO moved_pages VALUES (?, ?)", (page_id, topic_id))
        if topic_id is not None:
            add_member(db, topic_id, page_id, 1.0)
        tidy(db, left)


def export_edits(db: Connection) -> list[dict[str, Any]]:
    """Every edit as JSON-ready data that names pages by their keys."""
    moved = "SELECT key FROM moved_pages JOIN pages ON id = page_id WHERE topic_id IS ? ORDER BY 1"
    members = (
        "SELECT key, membership FROM memberships JOIN pages ON id = page_id WHERE topic_id = ?"
    )
    query = "SELECT id, is_theme, name, hidden FROM topics WHERE is_edited ORDER BY id"
    edits: list[_EditedTopic | _KeptOut] = [
        _EditedTopic(
            bool(is_theme),
            name,
            bool(hidden),
            dict(sorted(db.execute(members, (topic_id,)))),
            [key for (key,) in db.execute(moved, (topic_id,))],
        )
        for topic_id, is_theme, name, hidden in list(db.execute(query))
    ]
    if kept_out := [key for (key,) in db.execute(moved, (None,))]:
        edits.append(_KeptOut(kept_out))
    return [msgspec.to_builtins(edit) for edit in edits]


def import_edits(db: Connection, edits: Iterable[dict[str, Any]]) -> None:
    """Apply exported edits to the pages that are stored. Doing it twice changes nothing."""
    try:
        checked = msgspec.convert(list(edits), list[_EditedTopic | _KeptOut])
    except msgspec.ValidationError as error:
        raise ValueError(f"A topic edit is malformed: {error}.") from None
    with transaction(db):
        for edit in checked:
            if isinstance(edit, _EditedTopic):
                _import_topic(db, edit)
            else:
                _move_keys(db, edit.pages, None)


def _import_topic(db: Connection, edit: _EditedTopic) -> None:
    found = {page_id_of_key(db, key): membership for key, membership in edit.pages.items()}
    members = {page_id: membership for page_id, membership in found.items() if page_id}
    if not members:
        return
    topic_id = _same_topic(db, members, edit.is_theme)
    if topic_id is None:
        query = "INSERT INTO topics (is_theme) VALUES (?) RETURNING id"
        topic_id = db.execute(query, (edit.is_theme,)).get
    _begin_edit(db, topic_id)
    query = "UPDATE topics SET name = ?, hidden = ? WHERE id = ?"
    db.execute(query, (edit.name, edit.hidden, topic_id))
    for page_id, membership in members.items():
        add_member(db, topic_id, page_id, membership)
    _move_keys(db, edit.moved, topic_id)
    relabel(db, [topic_id])
    # The pages may be in other topics too, which a regrouping will settle.
    db.execute("UPDATE topic_state SET changes = changes + 1")


def _same_topic(db: Connection, members: dict[int, float], is_theme: bool) -> int | None:
    """A stored topic that is mostly these pages and holds most of them."""
    row = db.execute(
        "SELECT topic_id FROM json_each(?1) CROSS JOIN memberships ON page_id = value"
        " JOIN topics ON topics.id = topic_id WHERE is_theme = ?2 GROUP BY topic_id"
        " HAVING 2 * count(*) > max(json_array_length(?1),"
        " (SELECT count(*) FROM memberships AS own WHERE own.topic_id = topics.id))"
        " ORDER BY count(*) DESC, is_edited DESC",
        (msgspec.json.encode(list(members)).decode(), is_theme),
    ).fetchone()
    return int(row[0]) if row else None


def _move_keys(db: Connection, keys: list[str], topic_id: int | None) -> None:
    for key in keys:
        if page_id := page_id_of_key(db, key):
            move_page(db, page_id, topic_id)


def _place(db: Connection, topic_id: int) -> _Place:
    row = db.execute("SELECT is_theme, parent FROM topics WHERE id = ?", (topic_id,)).fetchone()
    if row is None:
        raise LookupError("That topic no longer exists.")
    return _Place(*row)


def _begin_edit(db: Connection, topic_id: int | None) -> None:
    """Mark the topic as the user's, and tell a regrouping under way to plan again."""
    if topic_id is not None:
        _place(db, topic_id)
    db.execute("UPDATE topics SET is_edited = TRUE WHERE id = ?", (topic_id,))
    db.execute("UPDATE topic_state SET edits = edits + 1")
