"""What the tables on stored pages said: `learned_records` and `learned_attributes`.

Nothing else holds a word of them, so a page's rows going with it is all that forgetting takes.
"""

import json
from collections import Counter
from collections.abc import Collection, Sequence

from apsw import Connection

from pageglean.attributes.ontology.records import Record
from pageglean.attributes.words import key_of
from pageglean_host.store.lists import IN_LIST, as_json

_MOST_PAGES_OF_A_SITE = 3
"""For one attribute."""
_MOST_RECORDS_OF_A_SITE = 200
_MOST_PAIRS = 60
_LONGEST_VALUE = 80
# Every look-up is bounded, so that reading a page costs the same in a store of any size.
_MOST_KEYS = 2000
_MOST_TABLES_COUNTED = 12
_MOST_KEYS_FOR_A_CLASS = 40
_MOST_RECORDS = 12


def delete_records(db: Connection, page_id: int) -> None:
    db.execute("DELETE FROM learned_records WHERE page_id = ?", (page_id,))


def delete_all_records(db: Connection) -> None:
    db.execute("DELETE FROM learned_records")


def room_for_records(db: Connection, site: str) -> int:
    [(stored,)] = db.execute("SELECT count(*) FROM learned_records WHERE site = ?", (site,))
    return max(_MOST_RECORDS_OF_A_SITE - int(stored), 0)


def add_record(db: Connection, page_id: int, site: str, pairs: Sequence[tuple[str, str]]) -> None:
    """Nothing is kept of a record whose attributes the site has often shown already."""
    pairs = pairs[:_MOST_PAIRS]
    query = "SELECT page_id FROM learned_attributes WHERE key = ? AND site = ?"
    new_keys = [
        key
        for key in dict.fromkeys(key_of(attribute) for attribute, _ in pairs)
        if len(pages := list(db.execute(query, (key, site)))) < _MOST_PAGES_OF_A_SITE
        and (page_id,) not in pages
    ]
    if new_keys:
        text = json.dumps([(a, value[:_LONGEST_VALUE]) for a, value in pairs], ensure_ascii=False)
        db.execute(
            "INSERT INTO learned_records (page_id, site, pairs) VALUES (?, ?, ?)",
            (page_id, site, text),
        )
        record_id = db.last_insert_rowid()
        db.executemany(
            "INSERT INTO learned_attributes VALUES (?, ?, ?, ?)",
            ((key, site, page_id, record_id) for key in new_keys),
        )


def count_tables(
    db: Connection, keys: Collection[str], but_site: str, but_page: int | None
) -> dict[str, int]:
    """How many tables have each key as an attribute. A site must not vouch for itself."""
    return dict(
        db.execute(
            "SELECT j.value, (SELECT count(*) FROM (SELECT 1 FROM learned_attributes AS a"
            " WHERE a.key = j.value AND page_id IS NOT ? AND (site != ? OR site = '') LIMIT ?))"
            " FROM json_each(?) AS j"
            " WHERE EXISTS (SELECT 1 FROM learned_attributes AS a WHERE a.key = j.value)",
            (but_page, but_site, _MOST_TABLES_COUNTED, as_json(list(keys)[:_MOST_KEYS])),
        )
    )


def closest_records(db: Connection, keys: Collection[str], but_page: int | None) -> list[Record]:
    """Those that share the most attributes with `keys`, and at least two."""
    shared: Counter[int] = Counter()
    query = "SELECT record_id FROM learned_attributes WHERE key = ? AND page_id IS NOT ? LIMIT ?"
    for key in list(keys)[:_MOST_KEYS_FOR_A_CLASS]:
        shared.update(record for (record,) in db.execute(query, (key, but_page, 3 * _MOST_RECORDS)))
    closest = as_json(record for record, n in shared.most_common(_MOST_RECORDS) if n > 1)
    return [
        Record([(attribute, value) for attribute, value in json.loads(pairs)])
        for (pairs,) in db.execute(
            f"SELECT pairs FROM learned_records WHERE id {IN_LIST}", (closest,)
        )
    ]


def count_attributes(db: Connection) -> int:
    return int(db.execute("SELECT count(DISTINCT key) FROM learned_attributes").get)
