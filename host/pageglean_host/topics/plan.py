"""Turn freshly found groups into those to store: ids, edits, hierarchy and labels."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.topics.identity import Members, identify, keep_strongest, strongest_groups
from pageglean.topics.weights import Vector
from pageglean_host.topics import groups
from pageglean_host.topics.groups import Group
from pageglean_host.topics.labelling import label_of
from pageglean_host.topics.listing import summarise
from pageglean_host.topics.moves import Moves, all_moves
from pageglean_host.topics.settings import DESCRIBING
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
    edits: int
    rows: dict[int, Group]
    themes: dict[int, Members]
    topics: dict[int, Members]
    moved: Moves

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


def arrange(found: FoundGroups, stored: StoredTopics) -> list[PlannedTopic]:
    """Themes first, then topics, each level largest first."""
    new_ids = count(-1, -1)
    edited = {key: row.last_page for key, row in stored.rows.items() if row.is_edited}
    themes = identify(found.themes, stored.themes, edited, new_ids, takes_old_pages=True)
    topics = identify(found.topics, stored.topics, edited, new_ids)
    for level in (themes, topics):
        _apply_moves(level, stored.moved)
    keep_strongest(
        topics.values(), [set(topics[key]) if key in edited else set() for key in topics]
    )
    topics = {key: own for key, own in topics.items() if len(own) > (key not in edited)}
    parents = _nest(topics, themes, stored)
    planned = []
    for key, members in (themes | topics).items():
        row = msgspec.structs.replace(
            stored.rows.get(key) or Group(None, key in themes), parent=parents.get(key)
        )
        planned += [PlannedTopic(key, row, members)] if members else []
    planned.sort(key=lambda topic: (not topic.row.is_theme, -len(topic.members)))
    _name_themes([topic for topic in planned if topic.row.is_theme], found)
    return planned


def describe(db: Connection, planned: list[PlannedTopic], vectors: Mapping[int, Vector]) -> None:
    """Fill in labels, dates and summaries. `vectors` is in the order that breaks ties."""
    position = {page_id: place for place, page_id in enumerate(vectors)}
    last_seen = dict(db.execute("SELECT id, last_seen FROM pages"))
    has_hidden = any(topic.row.hidden for topic in planned)
    taken: dict[int | None, set[str]] = defaultdict(set)
    for topic in planned:
        if topic.row.name:
            taken[topic.row.parent].add(topic.row.name.casefold())
    for topic in planned:
        row, members = topic.row, topic.members
        ordered = sorted(members, key=lambda page: (-members[page], position.get(page, 0)))
        row.label = label_of(db, row, ordered, taken[row.parent], vectors)
        taken[row.parent].add(row.label.casefold())
        row.last_seen = max(last_seen.get(page_id, 0) for page_id in members)
        row.summary = None
        if len(members) > DESCRIBING.largest_summed_on_demand:
            left_out = groups.hidden_among(db, members) if has_hidden and not row.hidden else set()
            row.summary = msgspec.json.encode(summarise(db, members.keys() - left_out)).decode()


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
            field = found.fields[overlaps.index(best)] if best else None
            theme.row.field = None if field in taken or theme.row.name else field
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
    parents = {}
    for topic, members in topics.items():
        votes: Counter[int] = Counter()
        for page_id in members.keys() & theme_of.keys():
            votes[theme_of[page_id]] += round(100 * members[page_id])
        earlier = stored.rows[topic].parent if topic in stored.rows else None
        if earlier is not None and stored.is_edited(earlier) and earlier in votes:
            parents[topic] = earlier
        elif votes:
            parents[topic] = max(sorted(votes), key=votes.__getitem__)
    with_topics = set(parents.values())
    for theme, members in themes.items():
        is_needed = theme in with_topics or stored.is_edited(theme)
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
