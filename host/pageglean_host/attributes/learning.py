"""Learn from the tables on stored pages, and extract with what was learned."""

from apsw import Connection

from pageglean.attributes.extraction import extract
from pageglean.attributes.ontology.model import LANGUAGES, starter_knowledge
from pageglean.attributes.ontology.records import page_records
from pageglean.attributes.pair import Extraction
from pageglean.page.blocks import Blocks
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes import learned_tables
from pageglean_host.attributes.browsing import Browsing
from pageglean_host.attributes.own_ontologies import OwnOntologies
from pageglean_host.store.database import transaction
from pageglean_host.store.pages import all_page_ids, get_page, load_snapshot, stored_among

_MOST_RECORDS_OF_A_PAGE = 8
_ROW_TAGS = frozenset({"tr", "dt"})
_PAGES_AT_ONCE = 50


def extract_pairs(db: Connection, snapshot: Snapshot, site: str, page_id: int | None) -> Extraction:
    return extract(snapshot, "full", Browsing(db, site, page_id))


def learn_from_page(db: Connection, page_id: int, site: str, snapshot: Snapshot) -> None:
    """Replace what a page taught. Call inside the transaction that stores or changes it."""
    learned_tables.delete_records(db, page_id)
    if sum(node.tag in _ROW_TAGS for node in snapshot.nodes) < 2:
        return
    if room := min(learned_tables.room_for_records(db, site), _MOST_RECORDS_OF_A_PAGE):
        blocks = Blocks(snapshot)
        for pairs in page_records(blocks, starter_knowledge(blocks.language))[:room]:
            learned_tables.add_record(db, page_id, site, pairs)


def relearn(db: Connection) -> None:
    """Learn again from all stored pages, in steps that let a host write between."""
    with transaction(db):
        learned_tables.delete_all_records(db)
    page_ids = sorted(all_page_ids(db))
    for at in range(0, len(page_ids), _PAGES_AT_ONCE):
        with transaction(db):
            for page_id in sorted(stored_among(db, page_ids[at : at + _PAGES_AT_ONCE])):
                learn_from_page(db, page_id, get_page(db, page_id).site, load_snapshot(db, page_id))


def ontology_counts(db: Connection) -> dict[str, int]:
    """Classes that are shipped and made by `learn`, and attributes that stored pages taught."""
    return {
        "starter": sum(len(starter_knowledge(language).ontologies) for language in LANGUAGES),
        "own": sum(len(OwnOntologies().ontologies(language)) for language in LANGUAGES),
        "learned_attributes": learned_tables.count_attributes(db),
    }
