"""Learn from the tables on stored pages, and extract with what was learned."""

import json
from collections.abc import Iterable

from apsw import Connection

from pageglean.attributes.extraction import extract
from pageglean.attributes.markup import NAMES
from pageglean.attributes.ontology.model import LANGUAGES, starter_knowledge
from pageglean.attributes.ontology.records import page_records
from pageglean.attributes.pair import Extraction
from pageglean.attributes.words import key_of
from pageglean.page.blocks import Blocks
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes.experience import StoreExperience
from pageglean_host.attributes.own_ontologies import OwnOntologies
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import load_snapshot

_MOST_PAGES_OF_A_SITE = 3
"""For one attribute."""
_MOST_RECORDS_OF_A_SITE = 200
_MOST_RECORDS_OF_A_PAGE = 8
_MOST_PAIRS = 60
_LONGEST_VALUE = 80
_ROW_TAGS = frozenset({"tr", "dt"})
_PAGES_AT_ONCE = 50


def extract_pairs(db: Connection, snapshot: Snapshot, site: str, page_id: int | None) -> Extraction:
    return extract(snapshot, "full", StoreExperience(db, site, page_id))


def learn_from_page(db: Connection, page_id: int, site: str, snapshot: Snapshot) -> None:
    """Replace what a page taught. Call inside the transaction that stores or changes it."""
    db.execute("DELETE FROM learned_records WHERE page_id = ?", (page_id,))
    if sum(node.tag in _ROW_TAGS for node in snapshot.nodes) < 2:
        return
    [(stored,)] = db.execute("SELECT count(*) FROM learned_records WHERE site = ?", (site,))
    room = min(_MOST_RECORDS_OF_A_SITE - stored, _MOST_RECORDS_OF_A_PAGE)
    if room > 0:
        blocks = Blocks(snapshot)
        for pairs in page_records(blocks, starter_knowledge(blocks.language))[:room]:
            _add_record(db, page_id, site, pairs[:_MOST_PAIRS])


def _add_record(db: Connection, page_id: int, site: str, pairs: list[tuple[str, str]]) -> None:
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


def unlearn_pages(db: Connection, page_ids: Iterable[int]) -> None:
    """Call inside the transaction that deletes pages, before they go.

    Other pages' pairs may be named after an attribute that these pages had, now or on an earlier
    visit. So every name goes that no ontology and no remaining page has.
    """
    query = "DELETE FROM learned_records WHERE page_id IN (SELECT value FROM json_each(?))"
    db.execute(query, (json.dumps(list(page_ids)),))
    in_ontologies, query = _keys_of_ontologies(), "SELECT 1 FROM learned_attributes WHERE key = ?"
    for table in ("pairs", "kept_pairs"):
        names = list(db.execute(f"SELECT DISTINCT concept FROM {table} WHERE concept != ''"))
        keys = {name: key_of(name) for (name,) in names if key_of(name) not in in_ontologies}
        if gone := [name for name, key in keys.items() if not db.execute(query, (key,)).fetchone()]:
            chosen = "concept IN (SELECT value FROM json_each(?))"
            db.execute(f"UPDATE {table} SET concept = '' WHERE {chosen}", (json.dumps(gone),))


def _keys_of_ontologies() -> set[str]:
    ontologies = (
        ontology
        for language in LANGUAGES
        for ontology in (
            *starter_knowledge(language).ontologies,
            *OwnOntologies().ontologies(language),
        )
    )
    keys = {key for o in ontologies for concept in o.concepts for key in concept.names}
    return keys | {key_of(name) for names in NAMES.values() for name in names}


def relearn(db: Connection) -> None:
    """Learn again from all stored pages, in steps that let a host write between."""
    with transaction(db):
        db.execute("DELETE FROM learned_records")
    query = (
        "SELECT id, site FROM pages JOIN snapshots ON page_id = id WHERE id > ? ORDER BY id LIMIT ?"
    )
    last = 0
    while True:
        with transaction(db):
            pages = list(db.execute(query, (last, _PAGES_AT_ONCE)))
            for page_id, site in pages:
                learn_from_page(db, page_id, site, load_snapshot(db, page_id))
        if not pages:
            return
        last = pages[-1][0]


def ontology_counts(db: Connection) -> dict[str, int]:
    """Classes that are shipped and made by `learn`, and attributes that stored pages taught."""
    [(attributes,)] = db.execute("SELECT count(DISTINCT key) FROM learned_attributes")
    return {
        "starter": sum(len(starter_knowledge(language).ontologies) for language in LANGUAGES),
        "own": sum(len(OwnOntologies().ontologies(language)) for language in LANGUAGES),
        "learned_attributes": attributes,
    }
