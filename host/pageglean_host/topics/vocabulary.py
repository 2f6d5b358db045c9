"""How many pages have each keyword.

Counting a page rewrites as many blocks of the store as it has keywords, so pages wait to be counted
together. Rarities hardly notice.
"""

import numpy as np
from apsw import Connection

from pageglean.topics.weights import KEYWORD, Integers, Vector, count_terms
from pageglean_host.store.database import transaction
from pageglean_host.store.lists import as_json

_MOST_UNCOUNTED_SHARE = 0.1
_PAGES_AT_ONCE = 2000


def count_if_due(db: Connection) -> None:
    """Regrouping usually gets there first, so this does the work only in a long import."""
    query = "SELECT pages - pages_counted, pages_counted FROM topic_state"
    waiting, counted = db.execute(query).get
    if waiting > _MOST_UNCOUNTED_SHARE * counted:
        count_waiting_pages(db)


def count_waiting_pages(db: Connection) -> None:
    while True:
        with transaction(db):
            rows = list(
                db.execute(
                    "SELECT change, vector FROM page_keywords"
                    " WHERE change > (SELECT changes_counted FROM topic_state)"
                    " ORDER BY change LIMIT ?",
                    (_PAGES_AT_ONCE,),
                )
            )
            if not rows:
                return
            terms, counts = count_terms([np.frombuffer(data, KEYWORD) for _, data in rows])
            for count in np.unique(counts).tolist():
                db.execute(
                    "INSERT INTO vocabulary SELECT value, ?2 FROM json_each(?1) WHERE TRUE"
                    " ON CONFLICT DO UPDATE SET pages = pages + ?2",
                    (as_json(terms[counts == count].tolist()), count),
                )
            db.execute(
                "UPDATE topic_state SET changes_counted = ?, pages_counted = pages_counted + ?",
                (rows[-1][0], len(rows)),
            )


def uncount(db: Connection, vector: Vector, change: int) -> None:
    """Take out a page that was indexed at this `change`, if it had been counted."""
    query = "UPDATE topic_state SET pages_counted = pages_counted - 1 WHERE changes_counted >= ?"
    db.execute(query, (change,))
    if db.changes():
        terms = (as_json(vector["term"].tolist()),)
        its_terms = "term IN (SELECT value FROM json_each(?))"
        db.execute(f"DELETE FROM vocabulary WHERE pages = 1 AND {its_terms}", terms)
        db.execute(f"UPDATE vocabulary SET pages = pages - 1 WHERE {its_terms}", terms)


def pages_with(db: Connection, terms: Integers) -> Integers:
    query = "SELECT coalesce(pages, 0) FROM json_each(?) LEFT JOIN vocabulary ON term = value"
    return np.array(list(db.execute(query, (as_json(terms.tolist()),))), int).ravel()
