"""Where a page's pairs stand in its snapshot, so that an unchanged page need not be read again."""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from apsw import Connection

from pageglean.attributes.pair import Extraction, Pair
from pageglean.page.snapshot import Span
from pageglean_host.attributes.own_ontologies import ontologies_folder
from pageglean_host.attributes.pairs import stored_pairs
from pageglean_host.store.pages import get_page

_DECODER = msgspec.msgpack.Decoder(list[tuple[tuple[Span, ...], tuple[Span, ...]]])


def save_places(db: Connection, page_id: int, pairs: Sequence[Pair]) -> None:
    # An export's pairs come without their places.
    if all(pair.value_spans or pair.origin == "markup" for pair in pairs):
        spans = msgspec.msgpack.encode([(p.attribute_spans, p.value_spans) for p in pairs])
        row = (page_id, _experience(db), spans)
        db.execute("INSERT OR REPLACE INTO pair_places VALUES (?, ?, ?)", row)
    else:
        db.execute("DELETE FROM pair_places WHERE page_id = ?", (page_id,))


def stored_extraction(db: Connection, page_id: int) -> Extraction | None:
    """What was found in the stored snapshot, unless much has been learned since."""
    query = "SELECT spans FROM pair_places WHERE page_id = ? AND experience = ?"
    data = db.execute(query, (page_id, _experience(db))).get
    try:
        placed = zip(stored_pairs(db, page_id), _DECODER.decode(data or b""), strict=True)
        pairs = [replace(pair, attribute_spans=a, value_spans=v) for pair, (a, v) in placed]
    except (msgspec.DecodeError, ValueError):
        return None
    return Extraction(pairs, get_page(db, page_id).kind)


def _experience(db: Connection) -> int:
    """It changes with the user's own ontologies, and whenever the learned tables double."""
    tables = db.execute("SELECT coalesce(max(id), 0) FROM learned_records").get
    own = sorted(file.stat().st_mtime_ns for file in ontologies_folder().glob("*.gz"))
    return zlib.crc32(repr((tables.bit_length(), own)).encode())
