"""Read themes, topics and their pages."""

from collections import Counter
from collections.abc import Sequence

import msgspec
from apsw import Connection

from pageglean_host.store.database import reading
from pageglean_host.store.lists import as_json

ACTIVITY_STEPS = 12
_MAIN_SITES = 3
_TOPICS = """
    SELECT id, parent, coalesce(name, label), hidden, last_seen, summary,
        (SELECT count(*) FROM memberships WHERE topic_id = topics.id),
        (SELECT count(*) FROM topics AS child WHERE child.parent = topics.id AND NOT child.hidden)
    FROM topics
"""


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


class TopicPage(msgspec.Struct):
    id: int
    url: str
    title: str
    site: str
    last_seen: int
    membership: float


class Summary(msgspec.Struct, array_like=True):
    first_seen: int
    last_seen: int
    sites: list[str]
    activity: list[int]


def list_topics(
    db: Connection, parent: int | None, offset: int, limit: int, hidden: bool = False
) -> list[Topic]:
    """A theme's topics, or the top level, most recent first. `hidden` lists the hidden too."""
    choice = "WHERE parent IS ? AND hidden <= ? ORDER BY last_seen DESC, id LIMIT ? OFFSET ?"
    return _topics(db, choice, (parent, hidden, limit, offset))


def get_topic(db: Connection, topic_id: int) -> Topic | None:
    return next(iter(_topics(db, "WHERE id = ?", (topic_id,))), None)


def topics_of_page(db: Connection, page_id: int) -> list[Topic]:
    """The page's specific topics, strongest first, less those hidden or in a hidden theme."""
    choice = (
        "JOIN memberships AS own ON own.topic_id = id WHERE own.page_id = ?"
        " AND NOT is_theme AND NOT hidden AND NOT EXISTS"
        " (SELECT 1 FROM topics AS theme WHERE theme.id = topics.parent AND theme.hidden)"
        " ORDER BY own.membership DESC, id"
    )
    return _topics(db, choice, (page_id,))


def topic_pages(db: Connection, topic_id: int, offset: int, limit: int) -> list[TopicPage]:
    """Strongest first."""
    rows = db.execute(
        "SELECT id, url, title, site, last_seen, membership"
        " FROM memberships JOIN pages ON id = page_id WHERE topic_id = ?"
        " ORDER BY membership DESC, last_seen DESC, key LIMIT ? OFFSET ?",
        (topic_id, limit, offset),
    )
    return [TopicPage(*row) for row in rows]


def summarise(db: Connection, page_ids: Sequence[int]) -> Summary:
    chosen = (as_json(page_ids),)
    query = "SELECT site FROM json_each(?) CROSS JOIN pages ON pages.id = value WHERE site != ''"
    sites = Counter(site for (site,) in db.execute(query, chosen))
    query = "SELECT visited_at FROM json_each(?) CROSS JOIN visits ON page_id = value"
    times = [time for (time,) in db.execute(query, chosen)]
    first, last = min(times, default=0), max(times, default=0)
    steps = Counter((time - first) * ACTIVITY_STEPS // (last - first + 1) for time in times)
    main_sites = sorted(sites, key=lambda site: (-sites[site], site))[:_MAIN_SITES]
    return Summary(first, last, main_sites, [steps[step] for step in range(ACTIVITY_STEPS)])


def _topics(db: Connection, choice: str, values: Sequence[object]) -> list[Topic]:
    topics = []
    with reading(db):
        rows = list(db.execute(_TOPICS + choice, values))
        for topic_id, parent, label, hidden, last_seen, stored, size, children in rows:
            if stored:
                summary = msgspec.json.decode(stored, type=Summary)
                summary.last_seen = max(summary.last_seen, last_seen)
            else:
                query = "SELECT page_id FROM memberships WHERE topic_id = ?"
                summary = summarise(db, [page for (page,) in db.execute(query, (topic_id,))])
            fields = msgspec.structs.astuple(summary)
            topics.append(Topic(topic_id, parent, label, size, *fields, children, bool(hidden)))  # type: ignore[call-arg]
    return topics


def count_topics(db: Connection, *, themes: bool) -> int:
    return int(db.execute("SELECT count(*) FROM topics WHERE is_theme = ?", (themes,)).get)
