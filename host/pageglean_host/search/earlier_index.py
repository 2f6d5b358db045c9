"""The index of a store of format 1, which answers for its pages until they are indexed again.

It holds words, not numbers, and no record of which it has for a page. So a page is deleted from it
only where its text can be shown to be what was indexed. Otherwise the whole of it goes.
"""

import json
import re
import unicodedata
from collections.abc import Sequence
from operator import add

import apsw
import numpy as np
from apsw import Connection
from numpy.typing import NDArray

from pageglean.page.text import plain_text
from pageglean.search.query import Part
from pageglean_host.store.pages import load_snapshot

RANKED = ("search", "bm25(search, 8, 1)")
IS_WAITING = "EXISTS (SELECT 1 FROM search_waiting WHERE page_id = search.rowid)"
_UNSPACED_RUN = re.compile("[ぁ-ゖァ-ヺー々〆㐀-鿿가-힣ก-๛]+")
_SHORTEST_PREFIX = 3
_MOST_PAGES = 5000
_WORDS_CHECKED_AT_ONCE = 100
# FTS5 puts this before each term of its main index.
_MAIN_INDEX = b"0"


def is_in_use(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM search_docsize LIMIT 1").get)


def waiting_pages(db: Connection, limit: int) -> list[int]:
    query = "SELECT page_id FROM search_waiting ORDER BY page_id DESC LIMIT ?"
    return [page_id for (page_id,) in db.execute(query, (limit,))]


def count_waiting(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM search_waiting").get)


def note_indexed(db: Connection, page_id: int) -> None:
    db.execute("DELETE FROM search_waiting WHERE page_id = ?", (page_id,))
    if not waiting_pages(db, 1):
        drop(db)


def drop(db: Connection) -> None:
    if is_in_use(db):
        db.execute("INSERT INTO search (search) VALUES ('delete-all')")


def exact_queries(db: Connection, parts: list[Part]) -> list[str]:
    """For every part, and then with the last one unfinished."""
    if not is_in_use(db):
        return []
    query, last = " ".join(_phrase(part.text) for part in parts), parts[-1]
    is_whole = last.is_quoted or len(last.text) < _SHORTEST_PREFIX or query.endswith("*")
    return [query] if is_whole else [query, f"{query} *"]


def pages_with(db: Connection, text: str, limit: int = _MOST_PAGES) -> NDArray[np.int64]:
    query = (
        f"SELECT rowid FROM search WHERE search MATCH ? AND {IS_WAITING} ORDER BY 1 DESC LIMIT ?"
    )
    rows = db.execute(query, (_phrase(text), limit)) if is_in_use(db) else ()
    return np.array([page_id for (page_id,) in rows], np.int64)


def remove_pages(db: Connection, page_ids: Sequence[int]) -> None:
    """Call this while the pages are still stored."""
    for page_id in page_ids if is_in_use(db) else ():
        if sizes := db.execute("SELECT sz FROM search_docsize WHERE id = ?", (page_id,)).get:
            _remove(db, page_id, sizes)
        note_indexed(db, page_id)


def _remove(db: Connection, page_id: int, sizes: bytes) -> None:
    snapshot = load_snapshot(db, page_id)
    texts = {"title": _indexed(snapshot.title), "body": _indexed(plain_text(snapshot))}
    words = {column: _tokens(db, "unicode61", text) for column, text in texts.items()}
    if b"".join(_varint(len(each)) for each in words.values()) != sizes or not all(
        _has_words(db, page_id, column, each) for column, each in words.items()
    ):
        drop(db)
        return
    query = "INSERT INTO search (search, rowid, title, body) VALUES ('delete', ?, ?, ?)"
    db.execute(query, (page_id, *texts.values()))
    _replace_separators(db, set(_tokens(db, "porter", " ".join(texts.values()))))


def _has_words(db: Connection, page_id: int, column: str, words: list[str]) -> bool:
    query = "SELECT 1 FROM search WHERE search MATCH ? AND rowid = ?"
    stretches = (
        " ".join(words[start : start + _WORDS_CHECKED_AT_ONCE])
        for start in range(0, len(words), _WORDS_CHECKED_AT_ONCE)
    )
    return all(db.execute(query, (f'{column}: "{each}"', page_id)).get for each in stretches)


def _replace_separators(db: Connection, terms: set[str]) -> None:
    """FTS5 finds a leaf by the beginning of its first term, and keeps that when the term goes.

    The index is one segment, to which nothing is added, so the next term that is left will do.
    """
    # Deletions wait in memory until then.
    db.execute("SAVEPOINT flushed; RELEASE flushed")
    db.execute(
        "CREATE VIRTUAL TABLE IF NOT EXISTS temp.search_terms"
        " USING fts5vocab(main, search, instance)"
    )
    encoded = (_MAIN_INDEX + term.encode() for term in terms)
    beginnings = {term[:end].hex() for term in encoded for end in range(2, len(term) + 1)}
    separators = db.execute(
        "SELECT segid, term FROM search_idx WHERE segid IN (SELECT min(segid) FROM search_idx)"
        " AND term IN (SELECT unhex(value) FROM json_each(?))",
        (json.dumps(list(beginnings)),),
    )
    for segment, separator in list(separators):
        following = db.execute(
            "SELECT CAST(term AS BLOB) FROM search_terms WHERE term >= CAST(? AS TEXT) LIMIT 1",
            (separator.removeprefix(_MAIN_INDEX),),
        ).get
        if following is None or not (_MAIN_INDEX + following).startswith(separator):
            place = "WHERE segid = ? AND term = ?"
            replacement = _MAIN_INDEX + (following or b"\xff")
            db.execute(f"UPDATE search_idx SET term = ? {place}", (replacement, segment, separator))


def _tokens(db: Connection, tokenizer: str, text: str) -> list[str]:
    arguments = ["unicode61"] * (tokenizer == "porter") + ["remove_diacritics", "2"]
    found = db.fts5_tokenizer(tokenizer, arguments)(
        text.encode(errors="replace"), apsw.FTS5_TOKENIZE_DOCUMENT, None
    )
    return [str(token[-1]) for token in found]


def _varint(number: int) -> bytes:
    groups = [number >> shift & 0x7F for shift in range(0, max(number.bit_length(), 1), 7)]
    return bytes([*(group | 0x80 for group in reversed(groups[1:])), groups[0]])


def _indexed(text: str) -> str:
    """東京都 becomes 東京 京都 都."""

    def pairs(run: re.Match[str]) -> str:
        return f" {' '.join(map(add, run[0], run[0][1:]))} {run[0][-1]} "

    return _UNSPACED_RUN.sub(pairs, unicodedata.normalize("NFKC", text).lower())


def _phrase(text: str) -> str:
    text = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in text).strip()
    terms = _indexed(text).split()
    if not _UNSPACED_RUN.fullmatch(text[-1:]):
        return f'"{" ".join(terms)}"'
    # In the page the run may go on, so that its last character begins a pair.
    if len(text) > 1 and _UNSPACED_RUN.fullmatch(text[-2]):
        return f'"{" ".join(terms[:-1])}"'
    return f'"{" ".join(terms)}" *'
