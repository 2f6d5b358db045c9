"""The user's edits to pairs. Make those of one page inside `history.editing.editing_pairs`."""

from apsw import Connection

# Holds if the row of `pages` has the hidden attribute `h`.
_HAS = (
    "(EXISTS (SELECT 1 FROM pairs WHERE page_id = pages.id AND attribute = h.attribute)"
    " OR EXISTS (SELECT 1 FROM kept_pairs WHERE page_id = pages.id AND attribute = h.attribute))"
)


def hide_attribute(db: Connection, site: str, attribute: str, hidden: bool) -> None:
    if hidden:
        db.execute("INSERT OR IGNORE INTO hidden_attributes VALUES (?, ?)", (site, attribute))
    else:
        query = "DELETE FROM hidden_attributes WHERE site = ? AND attribute = ?"
        db.execute(query, (site, attribute))


def hidden_on_page(db: Connection, page_id: int) -> list[str]:
    rows = db.execute(
        "SELECT attribute FROM pages JOIN hidden_attributes AS h USING (site)"
        f" WHERE id = ? AND {_HAS}",
        (page_id,),
    )
    return [attribute for (attribute,) in rows]


def drop_unused_hidden_attributes(db: Connection) -> None:
    """An attribute is a page's text, so it goes with the last page that shows it."""
    db.execute(
        "DELETE FROM hidden_attributes AS h"
        f" WHERE NOT EXISTS (SELECT 1 FROM pages WHERE site = h.site AND {_HAS})"
    )


def correct_value(db: Connection, page_id: int, attribute: str, original: str, value: str) -> None:
    """Correcting a value to the original undoes the correction."""
    if value == original:
        query = "DELETE FROM corrected_values WHERE (page_id, attribute, original) = (?, ?, ?)"
        db.execute(query, (page_id, attribute, original))
    else:
        query = "INSERT OR REPLACE INTO corrected_values VALUES (?, ?, ?, ?)"
        db.execute(query, (page_id, attribute, original, value))


def add_pair(db: Connection, page_id: int, attribute: str, value: str) -> None:
    query = "INSERT OR IGNORE INTO added_pairs (page_id, attribute, value) VALUES (?, ?, ?)"
    db.execute(query, (page_id, attribute, value))


def remove_added_pair(db: Connection, page_id: int, attribute: str, value: str) -> None:
    query = "DELETE FROM added_pairs WHERE (page_id, attribute, value) = (?, ?, ?)"
    db.execute(query, (page_id, attribute, value))


def hidden_attributes(db: Connection) -> list[tuple[str, str]]:
    return list(db.execute("SELECT site, attribute FROM hidden_attributes"))


def corrected_values(db: Connection, page_id: int) -> list[tuple[str, str, str]]:
    query = (
        "SELECT attribute, original, value FROM corrected_values WHERE page_id = ? ORDER BY 1, 2"
    )
    return list(db.execute(query, (page_id,)))


def added_pairs(db: Connection, page_id: int) -> list[tuple[str, str]]:
    query = "SELECT attribute, value FROM added_pairs WHERE page_id = ? ORDER BY id"
    return list(db.execute(query, (page_id,)))
