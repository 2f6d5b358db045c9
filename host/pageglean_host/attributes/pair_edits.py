"""The user's edits to pairs. Make those of one page inside `history.editing.editing_pairs`.

The subject of an edit is empty unless its page has several.
"""

from collections.abc import Iterable
from typing import NamedTuple

from apsw import Connection
from msgspec import Struct

from pageglean_host.attributes.sameness import Name
from pageglean_host.store.lists import IN_LIST, as_json

EVERY_SUBJECT = "*"


class HiddenPair(Struct, frozen=True):
    subject: str
    attribute: str
    value: str


class Edits(NamedTuple):
    corrections: dict[tuple[str, str, str], str]
    """By subject, attribute and original value."""
    hidden_pairs: set[HiddenPair]
    hidden_attributes: set[str]

    def correction(self, name: Name, value: str) -> str | None:
        own = self.corrections.get((*name, value))
        corrected = own or self.corrections.get((EVERY_SUBJECT, name[1], value))
        return None if corrected == value else corrected

    def hides(self, name: Name, value: str) -> bool:
        return name[1] in self.hidden_attributes or HiddenPair(*name, value) in self.hidden_pairs


def edits_of(db: Connection, page_id: int) -> Edits:
    query = "SELECT attribute FROM pages JOIN hidden_attributes USING (site) WHERE id = ?"
    return Edits(
        {row[:3]: row[3] for row in corrections(db, page_id)},
        set(hidden_pairs(db, page_id)),
        {attribute for (attribute,) in db.execute(query, (page_id,))},
    )


def has_highlight_edits(db: Connection, site: str, page_id: int | None) -> bool:
    """Whether the user has hidden or added anything that the page may show."""
    query = (
        "SELECT 1 FROM hidden_attributes WHERE site = ?1"
        " UNION ALL SELECT 1 FROM hidden_pairs WHERE page_id = ?2"
        " UNION ALL SELECT 1 FROM added_pairs WHERE page_id = ?2 LIMIT 1"
    )
    return bool(db.execute(query, (site, page_id)).get)


def hide_attribute(
    db: Connection, site: str, attribute: str, hidden: bool, seen_on: int | None = None
) -> None:
    if hidden:
        query = "INSERT OR REPLACE INTO hidden_attributes VALUES (?, ?, ?)"
        db.execute(query, (site, attribute, seen_on))
    else:
        query = "DELETE FROM hidden_attributes WHERE site = ? AND attribute = ?"
        db.execute(query, (site, attribute))


def hidden_attributes(db: Connection) -> list[tuple[str, str]]:
    return list(db.execute("SELECT site, attribute FROM hidden_attributes"))


def attributes_hidden_for(db: Connection, page_ids: Iterable[int]) -> list[tuple[str, str]]:
    """Those of the pages' sites that no other page is known to show."""
    ids = as_json(page_ids)
    query = (
        "SELECT site, attribute FROM hidden_attributes"
        f" WHERE site IN (SELECT site FROM pages WHERE id {IN_LIST})"
        f" AND (seen_on IS NULL OR seen_on {IN_LIST})"
    )
    return list(db.execute(query, (ids, ids)))


def hide_pair(
    db: Connection, page_id: int, subject: str, attribute: str, value: str, *, hidden: bool
) -> None:
    if hidden:
        query = "INSERT OR IGNORE INTO hidden_pairs VALUES (?, ?, ?, ?)"
    else:
        query = "DELETE FROM hidden_pairs WHERE (page_id, subject, attribute, value) = (?, ?, ?, ?)"
    db.execute(query, (page_id, subject, attribute, value))


def hidden_pairs(db: Connection, page_id: int) -> list[HiddenPair]:
    query = "SELECT subject, attribute, value FROM hidden_pairs WHERE page_id = ? ORDER BY 1, 2, 3"
    return [HiddenPair(*row) for row in db.execute(query, (page_id,))]


def correct_value(
    db: Connection,
    page_id: int,
    attribute: str,
    original: str,
    value: str,
    subject: str = EVERY_SUBJECT,
) -> None:
    """Correcting a value to the original undoes the correction."""
    key = (page_id, attribute, original)
    of_value = "FROM corrected_values WHERE (page_id, attribute, original) = (?, ?, ?)"
    if subject == EVERY_SUBJECT:
        db.execute(f"DELETE {of_value}", key)
    else:
        db.execute(f"DELETE {of_value} AND subject = ?", (*key, subject))
    # An undoing is stored if it must outweigh a correction that was made for every subject.
    has_wider = db.execute(f"SELECT 1 {of_value} AND subject = ?", (*key, EVERY_SUBJECT)).get
    if value != original or has_wider:
        query = "INSERT INTO corrected_values VALUES (?, ?, ?, ?, ?)"
        db.execute(query, (page_id, attribute, original, value, subject))


def corrections(db: Connection, page_id: int) -> list[tuple[str, str, str, str]]:
    """Each subject, attribute, original value and corrected value."""
    query = (
        "SELECT subject, attribute, original, value FROM corrected_values WHERE page_id = ?"
        " ORDER BY 2, 3, 1"
    )
    return list(db.execute(query, (page_id,)))


def corrected_values(db: Connection, page_id: int) -> list[tuple[str, str, str]]:
    """The corrections that hold for every subject."""
    return [row[1:] for row in corrections(db, page_id) if row[0] == EVERY_SUBJECT]


def drop_edits_of_found_pairs(db: Connection, page_id: int) -> None:
    db.execute("DELETE FROM corrected_values WHERE page_id = ?", (page_id,))
    db.execute("DELETE FROM hidden_pairs WHERE page_id = ?", (page_id,))


def add_pair(db: Connection, page_id: int, attribute: str, value: str) -> None:
    query = "INSERT OR IGNORE INTO added_pairs (page_id, attribute, value) VALUES (?, ?, ?)"
    db.execute(query, (page_id, attribute, value))


def remove_added_pair(db: Connection, page_id: int, attribute: str, value: str) -> None:
    query = "DELETE FROM added_pairs WHERE (page_id, attribute, value) = (?, ?, ?)"
    db.execute(query, (page_id, attribute, value))


def added_pairs(db: Connection, page_id: int) -> list[tuple[str, str]]:
    return list(added_pairs_by_id(db, page_id).values())


def added_pairs_by_id(db: Connection, page_id: int) -> dict[int, tuple[str, str]]:
    query = "SELECT id, attribute, value FROM added_pairs WHERE page_id = ? ORDER BY id"
    return {row[0]: (row[1], row[2]) for row in db.execute(query, (page_id,))}
