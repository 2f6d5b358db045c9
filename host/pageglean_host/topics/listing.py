"""Themes, topics and their pages, as they are shown."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

import msgspec
from apsw import Connection

from pageglean.topics.field_names import field_name
from pageglean_host.store.database import reading
from pageglean_host.store.lists import as_json
from pageglean_host.store.pages import Page, get_page
from pageglean_host.topics import groups
from pageglean_host.topics.groups import Group
from pageglean_host.topics.groups import TopicPage as TopicPage
from pageglean_host.topics.groups import count_topics as count_topics
from pageglean_host.topics.settings import DESCRIBING

_MOST_EXAMPLES = 20


class Topic(msgspec.Struct):
    id: int
    parent: int | None
    label: str
    size: int
    first_seen: int
    last_seen: int
    sites: list[str]
    activity: list[int]
    """Visits in equal steps from `first_seen` to `last_seen`."""
    children: int
    hidden: bool
    is_theme: bool


class Summary(msgspec.Struct, array_like=True):
    first_seen: int
    last_seen: int
    sites: list[str]
    activity: list[int]


class SharedPage(msgspec.Struct):
    page: Page
    topics: list[str]


class TopicOverlap(msgspec.Struct):
    only_here: list[int]
    shared: int
    """How many of the pages are also in a topic outside this one."""
    examples: list[SharedPage]


def list_topics(
    db: Connection,
    parent: int | None,
    offset: int,
    limit: int,
    hidden: bool = False,
    language: str = "en",
) -> list[Topic]:
    """A theme's topics, or the top level, most recent first. `hidden` lists the hidden too."""
    with reading(db):
        with_hidden = hidden or _is_in_hiding(db, parent)
        listed = (
            (key, group)
            for key, group in groups.groups_in(db, parent).items()
            if hidden or not group.hidden
        )
        if not with_hidden and groups.has_hidden_groups(db):
            listed = (entry for entry in listed if groups.count_members(db, entry[0], False))
        chosen = islice(listed, offset, offset + limit)
        return [_topic(db, key, group, with_hidden, language) for key, group in chosen]


def get_topic(
    db: Connection, topic_id: int, hidden: bool = True, language: str = "en"
) -> Topic | None:
    """Without `hidden`, the pages of hidden topics do not count in one that is not."""
    with reading(db):
        group = groups.get_group(db, topic_id)
        with_hidden = hidden or _is_in_hiding(db, topic_id)
        return _topic(db, topic_id, group, with_hidden, language) if group else None


def topics_of_page(db: Connection, page_id: int) -> list[Topic]:
    """The page's specific topics, strongest first, less those hidden or in a hidden theme."""
    with reading(db):
        ids = [place.group for place in groups.places_of(db, [page_id]) if not place.is_theme]
        shown = (get_topic(db, own) for own in ids if not _is_in_hiding(db, own))
        return [topic for topic in shown if topic]


def topic_pages(
    db: Connection, topic_id: int, offset: int, limit: int, hidden: bool = True
) -> list[TopicPage]:
    """Strongest first. `hidden` is as for `get_topic`."""
    return groups.member_pages(db, topic_id, offset, limit, hidden or _is_in_hiding(db, topic_id))


def topic_overlap(db: Connection, topic_id: int) -> TopicOverlap:
    """What other topics would lose if this one's pages were forgotten."""
    with reading(db):
        members = groups.read_members(db, topic_id)
        own = {topic_id, *groups.groups_in(db, topic_id)}
        elsewhere: dict[int, list[int]] = {}
        for place in groups.places_of(db, members):
            if not place.is_theme and place.group not in own:
                elsewhere.setdefault(place.page_id, []).append(place.group)
        unnamed = set() if _is_in_hiding(db, topic_id) else groups.hidden_among(db, elsewhere)
        examples = [
            SharedPage(
                get_page(db, page_id),
                [label_in(group) for group in groups.get_groups(db, elsewhere[page_id]).values()],
            )
            for page_id in sorted(elsewhere.keys() - unnamed)[:_MOST_EXAMPLES]
        ]
        return TopicOverlap(sorted(members.keys() - elsewhere.keys()), len(elsewhere), examples)


def label_in(group: Group, language: str = "en") -> str:
    return group.name or (group.field and field_name(group.field, language)) or group.label or "…"


def summarise(db: Connection, page_ids: Iterable[int]) -> Summary:
    chosen, steps = (as_json(page_ids),), DESCRIBING.activity_steps
    query = "SELECT site FROM json_each(?) CROSS JOIN pages ON pages.id = value WHERE site != ''"
    sites = Counter(site for (site,) in db.execute(query, chosen))
    query = "SELECT visited_at FROM json_each(?) CROSS JOIN visits ON page_id = value"
    times = [time for (time,) in db.execute(query, chosen)]
    first, last = min(times, default=0), max(times, default=0)
    visits = Counter((time - first) * steps // (last - first + 1) for time in times)
    main_sites = sorted(sites, key=lambda site: (-sites[site], site))[: DESCRIBING.main_sites]
    return Summary(first, last, main_sites, [visits[step] for step in range(steps)])


def _is_in_hiding(db: Connection, group_id: int | None) -> bool:
    """Whoever opens a hidden group has asked to see its pages."""
    group = None if group_id is None else groups.get_group(db, group_id)
    return group is not None and (group.hidden or _is_in_hiding(db, group.parent))


def _topic(db: Connection, key: int, group: Group, with_hidden: bool, language: str) -> Topic:
    with_hidden = with_hidden or group.hidden
    if group.summary:
        summary = msgspec.json.decode(group.summary, type=Summary)
        summary.last_seen = max(summary.last_seen, group.last_seen)
    else:
        members = groups.read_members(db, key).keys()
        summary = summarise(
            db, members - (set() if with_hidden else groups.hidden_among(db, members))
        )
    return Topic(
        key,
        group.parent,
        label_in(group, language),
        groups.count_members(db, key, with_hidden),
        summary.first_seen,
        summary.last_seen,
        summary.sites,
        summary.activity,
        groups.count_children(db, key),
        group.hidden,
        group.is_theme,
    )
