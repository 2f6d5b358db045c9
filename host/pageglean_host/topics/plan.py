"""Turn freshly found groups into the topics to store: ids, edits, hierarchy and labels."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

import msgspec
from apsw import Connection

from pageglean.topics.identity import Members, identify, keep_strongest, strongest_groups
from pageglean.topics.weights import Vector
from pageglean_host.topics.labelling import Label, label_of
from pageglean_host.topics.listing import summarise

# Larger groups have their sites and activity stored, so that listing them is quick.
_LARGEST_SUMMED_ON_DEMAND = 300
# A page is in its topic's theme at least this strongly.
_LEAST_MEMBERSHIP = 0.01


@dataclass
class StoredTopics:
    edits: int
    themes: dict[int, Members] = field(default_factory=dict)
    topics: dict[int, Members] = field(default_factory=dict)
    edited: set[int] = field(default_factory=set)
    names: dict[int, str] = field(default_factory=dict)
    moved: dict[int, int | None] = field(default_factory=dict)


@dataclass
class PlannedTopic:
    id: int
    """Negative for a topic that is not stored yet."""
    is_theme: bool
    parent: int | None
    members: Members
    label: Label = field(default=Label(""))
    last_seen: int = 0
    summary: str | None = None


def read_topics(db: Connection) -> StoredTopics:
    stored = StoredTopics(db.execute("SELECT edits FROM topic_state").get)
    members: dict[int, Members] = defaultdict(dict)
    for topic_id, page_id, membership in db.execute("SELECT * FROM memberships"):
        members[topic_id][page_id] = membership
    query = "SELECT id, is_theme, is_edited, name FROM topics ORDER BY id"
    for topic_id, is_theme, is_edited, name in db.execute(query):
        (stored.themes if is_theme else stored.topics)[topic_id] = members[topic_id]
        if is_edited:
            stored.edited.add(topic_id)
        if name:
            stored.names[topic_id] = name
    stored.moved = dict(db.execute("SELECT page_id, topic_id FROM moved_pages"))
    return stored


def arrange(
    found_themes: list[Members], found_topics: list[Members], stored: StoredTopics
) -> list[PlannedTopic]:
    """Themes first, then topics, each level largest first."""
    new_ids = count(-1, -1)
    themes = identify(found_themes, stored.themes, stored.edited, new_ids)
    topics = identify(found_topics, stored.topics, stored.edited, new_ids)
    for level in (themes, topics):
        _apply_moves(level, stored)
    keep_strongest(topics.values(), [set()] * len(topics))
    topics = {key: pages for key, pages in topics.items() if _stands(key, pages, stored)}
    parents = _nest(topics, themes, stored)
    planned = [PlannedTopic(key, True, None, pages) for key, pages in themes.items() if pages]
    planned += [PlannedTopic(key, False, parents.get(key), pages) for key, pages in topics.items()]
    return sorted(planned, key=lambda topic: (not topic.is_theme, -len(topic.members)))


def describe(
    db: Connection,
    planned: list[PlannedTopic],
    names: Mapping[int, str],
    vectors: Mapping[int, Vector],
) -> None:
    """Fill in labels, dates and summaries. `vectors` is in the order that breaks ties."""
    position = {page_id: place for place, page_id in enumerate(vectors)}
    last_seen = dict(db.execute("SELECT id, last_seen FROM pages"))
    current = dict(db.execute("SELECT id, label FROM topics"))
    topic_of = strongest_groups({own.id: own.members for own in planned if not own.is_theme})
    taken: dict[int | None, set[str]] = defaultdict(set)
    for topic in planned:
        if topic.id in names:
            taken[topic.parent].add(names[topic.id].casefold())
    for topic in planned:
        members = topic.members
        ordered = sorted(members, key=lambda page: (-members[page], position.get(page, 0)))
        label, parts = current.get(topic.id, ""), topic_of if topic.is_theme else None
        topic.label = label_of(db, ordered, parts, taken[topic.parent], vectors, label)
        taken[topic.parent].add(topic.label.text.casefold())
        topic.last_seen = max(last_seen.get(page_id, 0) for page_id in members)
        if len(members) > _LARGEST_SUMMED_ON_DEMAND:
            topic.summary = msgspec.json.encode(summarise(db, sorted(members))).decode()


def _apply_moves(level: dict[int, Members], stored: StoredTopics) -> None:
    for group, members in level.items():
        for page_id in members.keys() & stored.moved.keys():
            if stored.moved[page_id] != group:
                del members[page_id]
    for page_id, target in stored.moved.items():
        if target is not None and target in level:
            level[target][page_id] = 1.0


def _stands(group: int, members: Members, stored: StoredTopics) -> bool:
    return len(members) >= (1 if group in stored.edited else 2)


def _nest(
    topics: dict[int, Members], themes: dict[int, Members], stored: StoredTopics
) -> dict[int, int]:
    """Each topic's theme. A theme gains its topics' pages, or is emptied if it has under two."""
    theme_of = strongest_groups(themes)
    parents = {}
    for topic, members in topics.items():
        votes: Counter[int] = Counter()
        for page_id in members.keys() & theme_of.keys():
            votes[theme_of[page_id]] += round(100 * members[page_id])
        if votes:
            parents[topic] = max(sorted(votes), key=votes.__getitem__)
    children = Counter(parents.values())
    kept = {theme for theme in themes if children[theme] > 1 or theme in stored.edited}
    for theme in themes.keys() - kept:
        themes[theme].clear()
    parents = {topic: theme for topic, theme in parents.items() if theme in kept}
    inherited: dict[int, set[int]] = {theme: set() for theme in themes}
    for topic, theme in parents.items():
        inherited[theme].update(topics[topic])
        for page_id, membership in topics[topic].items():
            elsewhere = page_id in theme_of and theme_of[page_id] in kept
            themes[theme].setdefault(page_id, _LEAST_MEMBERSHIP if elsewhere else membership)
    keep_strongest(themes.values(), inherited.values())
    return parents
