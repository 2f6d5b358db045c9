"""The user's changes to topics, and the form in which exports carry them.

An edited group keeps its pages through every regrouping. An edited topic also gains none but those
that are stored later.
"""

from collections import Counter
from collections.abc import Iterable, Set
from typing import Annotated, Any

import msgspec
from apsw import Connection

from pageglean.topics.identity import Members
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import page_id_of_key, stored_among
from pageglean_host.topics import groups, moves
from pageglean_host.topics.groups import Group
from pageglean_host.topics.labelling import tidy
from pageglean_host.topics.state import ask_for_full_pass, note_edit
from pageglean_host.topics.undoing import forget_names, undoable

LONGEST_NAME = 100


def rename_topic(db: Connection, topic_id: int, label: str) -> None:
    name = " ".join(label.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise ValueError(f"A topic's name must have 1 to {LONGEST_NAME} characters.")
    with transaction(db), undoable(db, "rename", [topic_id]):
        group = _existing(db, topic_id)
        group.name, group.label = name, ""
        _save_edited(db, group)


def hide_topic(db: Connection, topic_id: int, hidden: bool) -> None:
    with transaction(db), undoable(db, "hide" if hidden else "show", [topic_id]):
        group = _existing(db, topic_id)
        group.hidden = hidden
        _save_edited(db, group)
        groups.drop_summaries_around(db, topic_id)


def merge_topics(db: Connection, source: int, target: int) -> None:
    """Pour `source` into `target`. Of a theme and a topic, the theme takes in the topic."""
    if source == target:
        raise ValueError("A topic cannot be merged with itself.")
    with transaction(db):
        old, new = _existing(db, source), _existing(db, target)
        if old.is_theme and not new.is_theme:
            raise ValueError("A theme cannot be merged into a topic. Merge the topic into it.")
        touched = {source, target, *filter(None, (old.parent, new.parent))}
        with undoable(db, "merge", touched | groups.groups_in(db, source).keys()):
            _save_edited(db, new)
            members = groups.read_members(db, source)
            if old.parent and old.parent not in (new.parent, target):
                _leave_theme(db, old.parent, source, set(members))
            for page_id, membership in members.items():
                groups.add_member(db, target, page_id, membership)
            if new.is_theme and not old.is_theme:
                old.parent = target
                groups.save_group(db, old)
            else:
                groups.move_children(db, source, target)
                moves.redirect_moves(db, source, target)
                groups.delete_groups(db, [source])
            tidy(db, touched)


def move_page(db: Connection, page_id: int, topic_id: int | None) -> None:
    """Put the page in this topic and no other, or with `None` in no topic at all."""
    with transaction(db):
        if not stored_among(db, [page_id]):
            raise LookupError("That page is no longer stored.")
        touched = {place.group for place in groups.places_of(db, [page_id])}
        target = None if topic_id is None else _existing(db, topic_id)
        if target:
            touched.update(filter(None, (target.id, target.parent)))
        with undoable(db, "move", touched):
            if target:
                _save_edited(db, target)
            _put_page(db, page_id, topic_id)


def _put_page(db: Connection, page_id: int, topic_id: int | None) -> None:
    """The move itself."""
    left = [place.group for place in groups.places_of(db, [page_id])]
    groups.remove_members(db, [(group, page_id) for group in left])
    moves.save_moves(db, {page_id: topic_id})
    if topic_id is not None:
        groups.add_member(db, topic_id, page_id, 1.0)
    tidy(db, left)


def _save_edited(db: Connection, group: Group) -> int:
    """Mark the group as the user's, as it stands among the pages stored so far."""
    group.is_edited = True
    group.last_page = db.execute("SELECT max(id) FROM pages").get or 0
    return groups.save_group(db, group)


def _leave_theme(db: Connection, theme: int, topic: int, page_ids: set[int]) -> None:
    """The topic's pages go with it, unless another of the theme's topics holds them."""
    others = groups.groups_in(db, theme).keys() - {topic}
    staying = {place.page_id for place in groups.places_of(db, page_ids) if place.group in others}
    groups.remove_members(db, [(theme, page_id) for page_id in page_ids - staying])


def _existing(db: Connection, topic_id: int) -> Group:
    if (group := groups.get_group(db, topic_id)) is None:
        raise LookupError("That topic no longer exists.")
    return group


class _EditedTopic(msgspec.Struct, tag="topic", tag_field="edit"):
    is_theme: bool
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)] | None
    hidden: bool
    pages: dict[str, Annotated[float, msgspec.Meta(gt=0, le=1)]]
    moved: list[str]


class _KeptOut(msgspec.Struct, tag="no-topic", tag_field="edit"):
    pages: list[str]


def export_edits(db: Connection) -> list[dict[str, Any]]:
    """Every edit as JSON-ready data that names pages by their keys."""
    edits: list[_EditedTopic | _KeptOut] = [
        _EditedTopic(
            bool(is_theme),
            name,
            bool(hidden),
            groups.members_by_key(db, group),
            moves.keys_moved_to(db, group),
        )
        for group, is_theme, name, hidden in groups.edited_groups(db)
    ]
    if kept_out := moves.keys_moved_to(db, None):
        edits.append(_KeptOut(kept_out))
    return [msgspec.to_builtins(edit) for edit in edits]


def import_edits(db: Connection, edits: Iterable[dict[str, Any]]) -> None:
    """Apply exported edits to the pages that are stored. Doing it twice changes nothing."""
    try:
        checked = msgspec.convert(list(edits), list[_EditedTopic | _KeptOut])
    except msgspec.ValidationError as error:
        raise ValueError(f"A topic edit is malformed: {error}.") from None
    if not checked:
        return
    with transaction(db):
        restored: set[int] = set()
        moved: moves.Moves = {}
        for edit in checked:
            if isinstance(edit, _KeptOut):
                moved |= dict.fromkeys(_stored(db, edit.pages).values())
            elif (group := _import_group(db, edit, restored)) is not None:
                restored.add(group)
                moved |= dict.fromkeys(_stored(db, edit.moved).values(), group)
        known = moves.all_moves(db)
        for page_id, target in moved.items() - known.items():
            if target is None:
                _put_page(db, page_id, None)
            else:
                _pin(db, page_id, target, restored)
        tidy(db, restored)
        forget_names(db)
        note_edit(db)
        ask_for_full_pass(db)


def _import_group(db: Connection, edit: _EditedTopic, restored: Set[int]) -> int | None:
    ids = _stored(db, edit.pages)
    members = {page_id: edit.pages[key] for key, page_id in ids.items()}
    if not members:
        return None
    group = _same_group(db, members, edit.is_theme, restored) or Group(None, edit.is_theme)
    # The user's edits here stand beside those imported. What was only found gives way.
    if group.id and not group.is_edited and not group.is_theme:
        strangers = groups.read_members(db, group.id).keys() - members.keys()
        groups.remove_members(db, [(group.id, page_id) for page_id in strangers])
    group.name, group.hidden = edit.name, edit.hidden
    own = _save_edited(db, group)
    for page_id, membership in members.items():
        groups.add_member(db, own, page_id, membership)
    groups.set_memberships(db, {(own, page_id): share for page_id, share in members.items()})
    groups.drop_summaries_around(db, own)
    return own


def _pin(db: Connection, page_id: int, target: int, restored: Set[int]) -> None:
    places = groups.places_of(db, [page_id])
    left = [place.group for place in places if not place.is_theme and place.group not in restored]
    groups.remove_members(db, [(group, page_id) for group in left])
    moves.save_moves(db, {page_id: target})
    tidy(db, left)


def _same_group(
    db: Connection, members: Members, is_theme: bool, restored: Set[int]
) -> Group | None:
    """A stored group that is mostly these pages and holds most of them."""
    places = groups.places_of(db, members)
    counts = Counter(place.group for place in places if place.is_theme == is_theme)
    alike = groups.get_groups(
        db,
        (
            group
            for group, count in counts.items()
            if group not in restored
            and 2 * count > max(len(members), groups.count_members(db, group, with_hidden=True))
        ),
    )
    best = max(alike, key=lambda group: (alike[group].is_edited, counts[group]), default=None)
    return None if best is None else alike[best]


def _stored(db: Connection, keys: Iterable[str]) -> dict[str, int]:
    return {key: page_id for key in keys if (page_id := page_id_of_key(db, key))}
