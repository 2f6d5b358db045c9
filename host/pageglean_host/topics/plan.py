"""Turn freshly found groups into those to store: ids, edits and hierarchy."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.topics.identity import Members, identify, keep_strongest, strongest_groups
from pageglean_host.topics import groups
from pageglean_host.topics.groups import Group
from pageglean_host.topics.moves import Moves, all_moves
from pageglean_host.topics.state import read_state

# A page is in its topic's theme at least this strongly.
_LEAST_MEMBERSHIP = 0.01
_LEAST_PAGES_OF_BARE_THEME = 3


class FoundGroups(NamedTuple):
    themes: list[Members]
    fields: list[str | None]
    topics: list[Members]


@dataclass
class StoredTopics:
    """The groups of the pages that are being regrouped."""

    edits: int
    rows: dict[int, Group]
    themes: dict[int, Members]
    topics: dict[int, Members]
    moved: Moves
    partial: set[int] = field(default_factory=set)
    """These have other pages too, and so keep their place, their label and their pages."""

    def is_edited(self, group: int) -> bool:
        return group in self.rows and self.rows[group].is_edited


@dataclass
class PlannedTopic:
    id: int
    """Negative for a group that is not stored yet."""
    row: Group
    members: Members


def read_topics(db: Connection) -> StoredTopics:
    rows, members = groups.all_groups(db), groups.all_members(db)
    themes = {key: members[key] for key, row in rows.items() if row.is_theme}
    topics = {key: members[key] for key, row in rows.items() if not row.is_theme}
    return StoredTopics(read_state(db).edits, rows, themes, topics, all_moves(db))


def read_topics_among(db: Connection, page_ids: Collection[int]) -> StoredTopics:
    """Every theme, and these pages' topics, each with these pages alone."""
    members: dict[int, Members] = defaultdict(dict)
    for place in groups.places_of(db, page_ids):
        members[place.group][place.page_id] = place.membership
    rows = groups.all_themes(db) | groups.get_groups(db, members)
    themes = {key: members[key] for key, row in rows.items() if row.is_theme}
    topics = {key: members[key] for key, row in rows.items() if not row.is_theme}
    partial = {key for key, own in topics.items() if groups.has_more_than(db, key, len(own))}
    moved = {page_id: to for page_id, to in all_moves(db).items() if page_id in page_ids}
    return StoredTopics(read_state(db).edits, rows, themes, topics, moved, {*themes, *partial})


def arrange(found: FoundGroups, stored: StoredTopics) -> list[PlannedTopic]:
    """Themes first, then topics, each level largest first."""
    new_ids = count(-1, -1)
    edited = {key: row.last_page for key, row in stored.rows.items() if row.is_edited}
    themes = identify(found.themes, stored.themes, edited, new_ids, takes_old_pages=True)
    planned = _assemble(themes, identify(found.topics, stored.topics, edited, new_ids), stored)
    _name_themes([topic for topic in planned if topic.row.is_theme], found)
    return planned


def arrange_part(
    themes: Mapping[int, Members], topics: list[Members], changed: Set[int], stored: StoredTopics
) -> list[PlannedTopic]:
    """`themes` are stored ones. Only a `changed` page may leave a partial topic."""
    kept = {key: row.last_page for key, row in stored.rows.items() if row.is_edited}
    earlier = dict(stored.topics)
    for key in (earlier.keys() & stored.partial) - kept.keys():
        kept[key] = 0
        earlier[key] = {page: share for page, share in earlier[key].items() if page not in changed}
    # The other pages were seen without most of their neighbours, and keep their themes.
    loose = set(changed).union(*(own for key, own in earlier.items() if key not in stored.partial))
    loose -= {p for p, key in strongest_groups(stored.themes).items() if stored.is_edited(key)}
    placed = {
        key: {page: share for page, share in themes.get(key, {}).items() if page in loose}
        | {page: share for page, share in own.items() if page not in loose or stored.is_edited(key)}
        for key, own in stored.themes.items()
    }
    return _assemble(placed, identify(topics, earlier, kept, count(-1, -1)), stored)


def _assemble(
    themes: dict[int, Members], topics: dict[int, Members], stored: StoredTopics
) -> list[PlannedTopic]:
    for level in (themes, topics):
        _apply_moves(level, stored.moved)
    is_kept = {key: stored.is_edited(key) or key in stored.partial for key in topics}
    keep_strongest(topics.values(), [set(topics[key]) if is_kept[key] else set() for key in topics])
    topics = {key: own for key, own in topics.items() if len(own) > 1 or is_kept[key]}
    parents = _nest(topics, themes, stored)
    planned = []
    for key, members in (themes | topics).items():
        row = msgspec.structs.replace(
            stored.rows.get(key) or Group(None, key in themes), parent=parents.get(key)
        )
        planned += [PlannedTopic(key, row, members)] if members or key in stored.partial else []
    return sorted(planned, key=lambda topic: (not topic.row.is_theme, -len(topic.members)))


def _name_themes(themes: list[PlannedTopic], found: FoundGroups) -> None:
    """Each takes the field of the found theme that it is most like, if that is free.

    An edited theme keeps its field, whatever was merged into it.
    """
    taken = {theme.row.field for theme in themes if theme.row.is_edited}
    for theme in themes:
        if not (theme.row.is_edited and theme.row.field):
            own = theme.members.keys()
            overlaps = [len(own & other.keys()) / len(own | other.keys()) for other in found.themes]
            best = max(overlaps, default=0)
            name = found.fields[overlaps.index(best)] if best else None
            theme.row.field = None if name in taken or theme.row.name else name
            taken.add(theme.row.field)


def _apply_moves(level: dict[int, Members], moved: Moves) -> None:
    for group, members in level.items():
        for page_id in members.keys() & moved.keys():
            if moved[page_id] != group:
                del members[page_id]
    for page_id, target in moved.items():
        if target is not None and target in level:
            level[target][page_id] = 1.0


def _nest(
    topics: dict[int, Members], themes: dict[int, Members], stored: StoredTopics
) -> dict[int, int]:
    """Each topic's theme. A theme gains its topics' pages, or is emptied if it is next to bare."""
    theme_of = strongest_groups(themes)
    parents: dict[int, int] = {}
    for topic, members in topics.items():
        votes: Counter[int] = Counter()
        for page_id in members.keys() & theme_of.keys():
            votes[theme_of[page_id]] += round(100 * members[page_id])
        earlier = stored.rows[topic].parent if topic in stored.rows else None
        if topic in stored.partial:
            parents |= {} if earlier is None else {topic: earlier}
        elif earlier is not None and stored.is_edited(earlier) and earlier in votes:
            parents[topic] = earlier
        elif votes:
            parents[topic] = max(sorted(votes), key=votes.__getitem__)
    with_topics = set(parents.values())
    for theme, members in themes.items():
        is_needed = theme in with_topics or theme in stored.partial or stored.is_edited(theme)
        if not is_needed and len(members) < _LEAST_PAGES_OF_BARE_THEME:
            members.clear()
    inherited = {key: set(themes[key]) if stored.is_edited(key) else set() for key in themes}
    for topic, theme in parents.items():
        inherited[theme].update(topics[topic])
        for page_id, membership in topics[topic].items():
            elsewhere = page_id in theme_of and page_id in themes[theme_of[page_id]]
            themes[theme].setdefault(page_id, _LEAST_MEMBERSHIP if elsewhere else membership)
    keep_strongest(themes.values(), inherited.values())
    return parents
