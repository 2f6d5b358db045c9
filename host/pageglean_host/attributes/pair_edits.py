"""The user's edits to pairs."""

from apsw import Connection

from pageglean_host.comparison.fact_index import index_facts
from pageglean_host.store.database import transaction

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
        _edit(db, query, page_id, attribute, original)
    else:
        query = "INSERT OR REPLACE INTO corrected_values VALUES (?, ?, ?, ?)"
        _edit(db, query, page_id, attribute, original, value)


def add_pair(db: Connection, page_id: int, attribute: str, value: str) -> None:
    query = "INSERT OR IGNORE INTO added_pairs (page_id, attribute, value) VALUES (?, ?, ?)"
    _edit(db, query, page_id, attribute, value)


def remove_added_pair(db: Connection, page_id: int, attribute: str, value: str) -> None:
    query = "DELETE FROM added_pairs WHERE (page_id, attribute, value) = (?, ?, ?)"
    _edit(db, query, page_id, attribute, value)


def _edit(db: Connection, query: str, page_id: int, *texts: str) -> None:
    with transaction(db):
        db.execute(query, (page_id, *texts))
        index_facts(db, page_id)
