"""Stored themes and topics, and which pages they hold."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.topics.identity import Members
from pageglean_host.store.lists import IN_LIST, as_json

_HIDDEN_PAGES = "SELECT page_id FROM topics CROSS JOIN memberships ON topic_id = id WHERE hidden"
_MEMBERS = "FROM memberships JOIN pages ON pages.id = page_id WHERE topic_id = ?"

Memberships = dict[tuple[int, int], float]
"""By group and page."""


class Group(msgspec.Struct, array_like=True):
    """The columns of `topics`, which the schema explains."""

    id: int | None
    is_theme: bool
    parent: int | None = None
    label: str = ""
    name: str | None = None
    hidden: bool = False
    is_edited: bool = False
    last_seen: int = 0
    summary: str | None = None
    field: str | None = None
    last_page: int = 0

    def admits(self, page_id: int) -> bool:
        """Whether a page that it does not hold may join it unasked."""
        return self.is_theme or page_id > self.last_page


_COLUMNS = ", ".join(Group.__struct_fields__)


class Place(NamedTuple):
    page_id: int
    group: int
    is_theme: bool
    membership: float


class TopicPage(msgspec.Struct):
    id: int
    url: str
    title: str
    site: str
    last_seen: int
    membership: float


def get_group(db: Connection, group: int) -> Group | None:
    return _groups(db, "WHERE id = ?", group).get(group)


def get_groups(db: Connection, groups: Iterable[int]) -> dict[int, Group]:
    return _groups(db, f"WHERE id {IN_LIST} ORDER BY id", as_json(groups))


def all_groups(db: Connection) -> dict[int, Group]:
    return _groups(db, "ORDER BY id")


def all_themes(db: Connection) -> dict[int, Group]:
    return _groups(db, "WHERE parent IS NULL AND is_theme ORDER BY id")


def groups_in(db: Connection, parent: int | None) -> dict[int, Group]:
    """A theme's topics, or the top level. The latest come first."""
    return _groups(db, "WHERE parent IS ? ORDER BY last_seen DESC, id", parent)


def _groups(db: Connection, choice: str, *values: int | str | None) -> dict[int, Group]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM topics {choice}", values)
    return {row[0]: msgspec.convert(row, Group, strict=False) for row in rows}


def edited_groups(db: Connection) -> list[tuple[int, int, str | None, int]]:
    """The id, level, name and hiddenness of each. This also reads a store of format 1."""
    return list(
        db.execute("SELECT id, is_theme, name, hidden FROM topics WHERE is_edited ORDER BY id")
    )


def labels_within(db: Connection, parent: int | None, left_out: Iterable[int]) -> set[str]:
    """Those of a theme's topics or of the top level, casefolded."""
    query = f"SELECT coalesce(name, label) FROM topics WHERE parent IS ? AND id NOT {IN_LIST}"
    return {label.casefold() for (label,) in db.execute(query, (parent, as_json(left_out)))}


def count_topics(db: Connection, *, themes: bool) -> int:
    return int(db.execute("SELECT count(*) FROM topics WHERE is_theme = ?", (themes,)).get)


def count_children(db: Connection, theme: int) -> int:
    query = "SELECT count(*) FROM topics WHERE parent = ? AND NOT hidden"
    return int(db.execute(query, (theme,)).get)


def save_group(db: Connection, group: Group) -> int:
    """Returns its id, which is new if it had none."""
    names = Group.__struct_fields__
    changes = ", ".join(f"{name} = excluded.{name}" for name in names[1:])
    query = (
        f"INSERT INTO topics ({_COLUMNS}) VALUES ({', '.join('?' * len(names))})"
        f" ON CONFLICT DO UPDATE SET {changes} RETURNING id"
    )
    return int(db.execute(query, msgspec.structs.astuple(group)).get)


def delete_groups(db: Connection, groups: Iterable[int]) -> None:
    db.execute(f"DELETE FROM topics WHERE id {IN_LIST}", (as_json(groups),))


def move_children(db: Connection, theme: int, to: int) -> None:
    db.execute("UPDATE topics SET parent = ? WHERE parent = ?", (to, theme))


def drop_summaries_around(db: Connection, group: int) -> None:
    """Of every group that shares a page with this one, since hiding it changes them."""
    db.execute(
        "UPDATE topics SET summary = NULL WHERE summary NOT NULL AND id IN (SELECT other.topic_id"
        " FROM memberships AS own JOIN memberships AS other USING (page_id)"
        " WHERE own.topic_id = ?)",
        (group,),
    )


def read_members(db: Connection, group: int) -> Members:
    query = "SELECT page_id, membership FROM memberships WHERE topic_id = ?"
    return dict(db.execute(query, (group,)))


def members_by_key(db: Connection, group: int) -> dict[str, float]:
    return dict(db.execute(f"SELECT key, membership {_MEMBERS} ORDER BY key", (group,)))


def some_members(db: Connection, group: int, limit: int) -> list[int]:
    """The newest, at a cost that does not depend on the group's size."""
    query = "SELECT page_id FROM memberships WHERE topic_id = ? ORDER BY page_id DESC LIMIT ?"
    return [page_id for (page_id,) in db.execute(query, (group, limit))]


def has_more_than(db: Connection, group: int, pages: int) -> bool:
    query = "SELECT 1 FROM memberships WHERE topic_id = ? LIMIT 1 OFFSET ?"
    return bool(db.execute(query, (group, pages)).get)


def all_members(db: Connection) -> dict[int, Members]:
    members: dict[int, Members] = defaultdict(dict)
    for group, page_id, membership in db.execute("SELECT * FROM memberships"):
        members[group][page_id] = membership
    return members


def lone_members(db: Connection) -> list[int]:
    """The pages that are all that is left of a topic which the user has not edited."""
    query = (
        "SELECT (SELECT page_id FROM memberships WHERE topic_id = id) FROM topics"
        " WHERE NOT is_theme AND NOT is_edited AND NOT EXISTS"
        " (SELECT 1 FROM memberships WHERE topic_id = id LIMIT 1 OFFSET 1)"
    )
    return [page_id for (page_id,) in db.execute(query) if page_id]


def count_members(db: Connection, group: int, with_hidden: bool) -> int:
    query = f"SELECT count(*) FROM memberships WHERE topic_id = ? {_unless(with_hidden)}"
    return int(db.execute(query, (group,)).get)


def member_pages(
    db: Connection, group: int, offset: int, limit: int, with_hidden: bool
) -> list[TopicPage]:
    """Strongest first."""
    rows = db.execute(
        f"SELECT id, url, title, site, last_seen, membership {_MEMBERS} {_unless(with_hidden)}"
        " ORDER BY membership DESC, last_seen DESC, key LIMIT ? OFFSET ?",
        (group, limit, offset),
    )
    return [TopicPage(*row) for row in rows]


def _unless(with_hidden: bool) -> str:
    return "" if with_hidden else f"AND page_id NOT IN ({_HIDDEN_PAGES})"


def has_hidden_groups(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM topics WHERE hidden LIMIT 1").get)


def hidden_among(db: Connection, page_ids: Iterable[int]) -> set[int]:
    """Those that are in a hidden topic or theme."""
    rows = db.execute(
        "SELECT page_id FROM json_each(?) CROSS JOIN memberships ON page_id = value"
        " CROSS JOIN topics ON topics.id = topic_id WHERE hidden",
        (as_json(page_ids),),
    )
    return {page_id for (page_id,) in rows}


def places_of(db: Connection, page_ids: Iterable[int]) -> list[Place]:
    """Strongest first."""
    rows = db.execute(
        "SELECT page_id, topic_id, is_theme, membership FROM json_each(?) CROSS JOIN memberships"
        " ON page_id = value CROSS JOIN topics ON topics.id = topic_id ORDER BY 4 DESC, 2",
        (as_json(page_ids),),
    )
    return [Place(page, group, bool(is_theme), share) for page, group, is_theme, share in rows]


def add_member(db: Connection, group: int, page_id: int, membership: float) -> None:
    """Put the page in the group, and so in a topic's theme."""
    and_theme = "id IN (:group, (SELECT parent FROM topics WHERE id = :group))"
    values = {"group": group, "page": page_id, "membership": membership}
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


def set_memberships(db: Connection, memberships: Mapping[tuple[int, int], float]) -> None:
    rows = sorted((*key, share) for key, share in memberships.items())
    db.executemany("INSERT OR REPLACE INTO memberships VALUES (?, ?, ?)", rows)


def remove_members(db: Connection, members: Iterable[tuple[int, int]]) -> None:
    """Each is a group and a page."""
    db.executemany("DELETE FROM memberships WHERE topic_id = ? AND page_id = ?", sorted(members))


def last_seen_in(db: Connection, group: int, is_large: bool) -> int:
    """A large group's latest page is found soonest by going back from what was its latest."""
    query = f"SELECT max(last_seen) {_MEMBERS}"
    if is_large:
        query = (
            "SELECT last_seen FROM pages CROSS JOIN memberships ON page_id = id AND topic_id = ?1"
            " WHERE last_seen <= (SELECT last_seen FROM topics WHERE id = ?1)"
            " ORDER BY last_seen DESC LIMIT 1"
        )
    return int(db.execute(query, (group,)).get or 0)
