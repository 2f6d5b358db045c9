"""Put pages in topics and take them out, between regroupings."""

from collections.abc import Iterable

from apsw import Connection

from pageglean_host.store.lists import as_json
from pageglean_host.topics.labelling import relabel


def add_member(db: Connection, topic_id: int, page_id: int, membership: float) -> None:
    """Put the page in the topic, and so in the topic's theme."""
    and_theme = "id IN (:topic, (SELECT parent FROM topics WHERE id = :topic))"
    values = {"topic": topic_id, "page": page_id, "membership": membership}
    db.execute(
        f"INSERT INTO memberships SELECT id, :page, :membership FROM topics WHERE {and_theme}"
        " ON CONFLICT DO UPDATE SET membership = max(membership, :membership)",
        values,
    )
    db.execute(
        "UPDATE topics SET last_seen ="
        f" max(last_seen, (SELECT last_seen FROM pages WHERE id = :page)) WHERE {and_theme}",
        values,
    )


def remove_pages(db: Connection, page_ids: Iterable[int]) -> set[int]:
    """Take the pages out of every group. Returns the groups, which then need `tidy`."""
    rows = db.execute(
        "DELETE FROM memberships WHERE page_id IN (SELECT value FROM json_each(?))"
        " RETURNING topic_id",
        (as_json(page_ids),),
    )
    return {topic for (topic,) in rows}


def tidy(db: Connection, topic_ids: Iterable[int]) -> None:
    """After pages have left: drop the empty groups, and describe the rest by what remains."""
    topic_ids = sorted(topic_ids)
    chosen = (as_json(topic_ids),)
    among = "id IN (SELECT value FROM json_each(?))"
    db.execute(
        f"DELETE FROM topics WHERE {among}"
        " AND NOT EXISTS (SELECT 1 FROM memberships WHERE topic_id = topics.id)",
        chosen,
    )
    db.execute(
        "UPDATE topics SET summary = NULL, last_seen = (SELECT max(pages.last_seen)"
        " FROM memberships JOIN pages ON pages.id = page_id WHERE topic_id = topics.id)"
        f" WHERE {among}",
        chosen,
    )
    relabel(db, topic_ids)


def read_members(db: Connection, topic_id: int) -> dict[int, float]:
    query = "SELECT page_id, membership FROM memberships WHERE topic_id = ?"
    return dict(db.execute(query, (topic_id,)))
