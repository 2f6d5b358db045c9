"""The full-text index, which holds numbers for words and so can never give one away.

Each page's tokens are kept as they were indexed. That is what FTS5 needs to delete a page, whatever
version made its entry, and it lets the best candidates be ranked without reading their snapshots.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import msgspec
import numpy as np
from apsw import Connection
from numpy.typing import NDArray

from pageglean.language.vectors import DIMENSIONS, Vector
from pageglean.page.role import CLUTTER
from pageglean.search.contents import PageWords
from pageglean_host.search import earlier_index, vocabulary
from pageglean_host.store.lists import IN_LIST, as_json
from pageglean_host.store.pages import count_pages
from pageglean_host.system.errors import HostError

Phrase = tuple[int, ...]
"""The numbers of words that follow each other."""
PageIds = NDArray[np.int64]
Tokens = NDArray[np.uint32]

COLUMNS = ("title", "address", "summary", "parts", "marks", "body")
# A token is its word's number times `ZONES`, plus its zone. The marks list a page's leading words
# again under tokens of their own, whose short lists of pages are quick to read.
TEXT, IN_TITLE, PROMINENT = range(3)
ZONES = 4
_VECTOR_SCALE = 127
_TOKEN = np.dtype("<u4")
_END = np.zeros(1, _TOKEN)
_LEAST_REPEATS = 3
_COMPRESSION_LEVEL = 1
_MOST_PAGES_ASKED, _MOST_TOKENS_ASKED = 40, 3000
# Past these, rewriting the index without the pages is quicker than deleting each in place.
_FEWEST_IN_BULK, _PAGES_MERGED_FOR_ONE_DELETED = 20, 300
_SECURE_DELETE = "INSERT INTO search_index (search_index, rank) VALUES ('secure-delete', ?)"
_INSERT = (
    f"INSERT INTO search_index (search_index, rowid, {', '.join(COLUMNS)})"
    f" VALUES (?, ?{', ?' * len(COLUMNS)})"
)


class Outlines(NamedTuple):
    """Each has a row for each page."""

    vectors: Vector
    is_clutter: NDArray[np.bool_]
    is_indexed: NDArray[np.bool_]

    def take(self, places: NDArray[np.intp]) -> "Outlines":
        return Outlines(self.vectors[places], self.is_clutter[places], self.is_indexed[places])


class Entry(NamedTuple):
    title: str
    length: int
    tokens: Tokens
    """A zero ends each column, even if the tokens were cut short."""


def index_page(db: Connection, page_id: int, page: PageWords) -> None:
    """In place of the entry that it has, if any."""
    words = {*page.title, *page.title_parts, *page.address, *page.summary, *page.parts, *page.body}
    tokens = _tokens_of(page, vocabulary.add_words(db, words))
    before = _kept_tokens(db, page_id)
    if before is None or not np.array_equal(before, tokens):
        if before is not None:
            _write(db, "delete", page_id, before)
        _write(db, None, page_id, tokens)
        if before is not None:
            dropped = np.setdiff1d(before // ZONES, tokens // ZONES)
            _drop_unused_words(db, set(dropped.tolist()), page_id)
    _save_contents(db, page_id, page, tokens)
    earlier_index.note_indexed(db, page_id)


def add_entry(db: Connection, page_id: int, page: PageWords, numbers: Mapping[str, int]) -> None:
    """For a page that has none, and whose words have these numbers in the vocabulary."""
    tokens = _tokens_of(page, numbers)
    _write(db, None, page_id, tokens)
    _save_contents(db, page_id, page, tokens)


def _tokens_of(page: PageWords, numbers: Mapping[str, int]) -> Tokens:
    leading = {*page.title, *page.title_parts, *page.address}
    repeated = [word for word, count in Counter(page.body).items() if count >= _LEAST_REPEATS]
    marks = [numbers[word] * ZONES + IN_TITLE for word in leading]
    marks += [numbers[word] * ZONES + PROMINENT for word in {*leading, *page.summary, *repeated}]
    columns = (page.title, page.address, page.summary, page.parts)
    tokens = [t for words in columns for t in (*[numbers[word] * ZONES for word in words], 0)]
    body = np.fromiter(map(numbers.__getitem__, page.body), _TOKEN, len(page.body)) * ZONES
    return np.concatenate([np.array([*tokens, *sorted(marks), 0], _TOKEN), body, _END])


def _save_contents(db: Connection, page_id: int, page: PageWords, tokens: Tokens) -> None:
    vector = np.rint(page.vector * _VECTOR_SCALE).astype(np.int8).tobytes()
    row = (page_id, len(page.body), vector)
    db.execute("INSERT OR REPLACE INTO search_pages VALUES (?, ?, ?)", row)
    contents = (tokens.tobytes(), page.text.encode(errors="replace"))
    db.execute(
        "INSERT OR REPLACE INTO search_contents VALUES (?, ?, ?)",
        (page_id, *(zlib.compress(each, _COMPRESSION_LEVEL) for each in contents)),
    )


def unindex_pages(db: Connection, page_ids: Sequence[int]) -> None:
    """Call this while the pages are still stored."""
    stored = count_pages(db)
    if len(page_ids) == stored:
        db.execute("INSERT INTO search_index (search_index) VALUES ('delete-all')")
        db.execute("DELETE FROM search_pages; DELETE FROM search_contents")
        vocabulary.remove_all_words(db)
        earlier_index.drop(db)
        return
    numbers: set[int] = set()
    is_bulk = len(page_ids) > max(_FEWEST_IN_BULK, stored / _PAGES_MERGED_FOR_ONE_DELETED)
    if is_bulk:
        db.execute(_SECURE_DELETE, (0,))
    # In order, or FTS5 writes out its changes after each.
    for page_id in sorted(page_ids):
        if (tokens := _kept_tokens(db, page_id)) is not None:
            _write(db, "delete", page_id, tokens)
            numbers.update(np.unique(tokens // ZONES).tolist())
    if is_bulk:
        db.execute("INSERT INTO search_index (search_index) VALUES ('optimize')")
        db.execute(_SECURE_DELETE, (1,))
    for table in ("search_pages", "search_contents"):
        db.execute(f"DELETE FROM {table} WHERE page_id {IN_LIST}", (as_json(page_ids),))
    _drop_unused_words(db, numbers, min(page_ids, default=0))
    earlier_index.remove_pages(db, page_ids)


def expression(phrases: Iterable[Phrase], zone: int = TEXT) -> str:
    """An FTS5 query for any of the phrases. Marks have no order, so they need only all be there."""
    joint = "+" if zone == TEXT else " "
    return " OR ".join(joint.join(str(n * ZONES + zone) for n in phrase) for phrase in phrases)


def pages_matching(db: Connection, query: str, limit: int = -1) -> PageIds:
    """The pages stored last come first."""
    found = db.execute(
        "SELECT group_concat(rowid, ' ') FROM (SELECT rowid FROM search_index"
        " WHERE search_index MATCH ? ORDER BY rowid DESC LIMIT ?)",
        (query, limit),
    ).get
    return np.fromstring(found or "", np.int64, sep=" ")


def read_outlines(db: Connection, page_ids: PageIds) -> Outlines:
    rows = list(
        db.execute(
            "SELECT role, vector FROM json_each(?) LEFT JOIN pages ON pages.id = value"
            " LEFT JOIN search_pages ON page_id = value",
            (json.dumps(page_ids.tolist()),),
        )
    )
    packed = b"".join(vector or bytes(DIMENSIONS) for _, vector in rows)
    vectors = np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS)
    return Outlines(
        np.divide(vectors, _VECTOR_SCALE, dtype=np.float32),
        np.array([role in CLUTTER for role, _ in rows], np.bool_),
        np.array([vector is not None for _, vector in rows], np.bool_),
    )


def read_entries(db: Connection, page_ids: Sequence[int], most_tokens: int) -> list[Entry]:
    rows = db.execute(
        "SELECT title, length, tokens FROM json_each(?) CROSS JOIN pages ON pages.id = value"
        " CROSS JOIN search_pages ON page_id = value CROSS JOIN search_contents USING (page_id)",
        (json.dumps(page_ids),),
    )
    return [Entry(title, length, _unpack(tokens, most_tokens)) for title, length, tokens in rows]


def read_text(db: Connection, page_id: int) -> str | None:
    """As it was indexed. Unpacking a snapshot would take twenty times as long."""
    packed = db.execute("SELECT text FROM search_contents WHERE page_id = ?", (page_id,)).get
    return None if packed is None else _inflate(packed).decode(errors="replace")


def _kept_tokens(db: Connection, page_id: int) -> Tokens | None:
    packed = db.execute("SELECT tokens FROM search_contents WHERE page_id = ?", (page_id,)).get
    return None if packed is None else _unpack(packed)


def _unpack(packed: bytes, most: int = 0) -> Tokens:
    data = _inflate(packed, most * _TOKEN.itemsize)
    tokens = np.frombuffer(data, _TOKEN, len(data) // _TOKEN.itemsize)
    open_columns = len(COLUMNS) - len(tokens) + np.count_nonzero(tokens)
    return np.concatenate([tokens, np.zeros(open_columns, _TOKEN)]) if open_columns > 0 else tokens


def _inflate(packed: bytes, most_bytes: int = 0) -> bytes:
    try:
        return zlib.decompressobj().decompress(packed, most_bytes)
    except (zlib.error, TypeError):
        raise HostError("store_damaged", "The search index is damaged.") from None


def _write(db: Connection, command: str | None, page_id: int, tokens: Tokens) -> None:
    values, ends = tokens.tolist(), (tokens == 0).nonzero()[0].tolist()
    columns = (values[before + 1 : end] for before, end in pairwise([-1, *ends]))
    # To FTS5 a list's brackets and commas only part the numbers.
    texts = [msgspec.json.encode(column).decode() for column in columns]
    db.execute(_INSERT, (command, page_id, *texts))


def _drop_unused_words(db: Connection, numbers: set[int], page_id: int) -> None:
    """Most words are on the pages stored just before, which are quicker to ask than the index."""
    query = "SELECT tokens FROM search_contents WHERE page_id < ? ORDER BY page_id DESC LIMIT ?"
    rows = db.execute(query, (page_id, min(len(numbers) // 10, _MOST_PAGES_ASKED)))
    earlier = [_unpack(packed, _MOST_TOKENS_ASKED) // ZONES for (packed,) in rows]
    unproven = np.setdiff1d(list(numbers), np.concatenate([[0], *earlier]))
    rows = db.execute(
        "SELECT value FROM json_each(?) WHERE NOT EXISTS"
        f" (SELECT 1 FROM search_index WHERE search_index MATCH CAST(value * {ZONES} AS TEXT))",
        (json.dumps(unproven.tolist()),),
    )
    vocabulary.remove_words(db, [number for (number,) in rows])
