"""The words of all stored pages, each with the number that stands for it in the index."""

import json
from collections.abc import Callable, Collection, Iterable
from itertools import filterfalse

import apsw
import msgspec
from apsw import Connection

from pageglean_host.store.lists import IN_LIST

_LAST_CHARACTER = "\U0010ffff"
_MOST_SCANNED = 6000


def numbers_of(db: Connection, words: Collection[str]) -> dict[str, int]:
    """Only those that some page has."""
    # One row for all, since a row costs more in Python than its look-up does in SQLite.
    query = (
        "SELECT json_group_object(word, search_words.id)"
        " FROM json_each(?) CROSS JOIN search_words ON word = value"
    )
    found: dict[str, int] = msgspec.json.decode(db.execute(query, (_as_json(words),)).get)
    return found


def as_phrases(
    db: Connection, phrases: Collection[tuple[str, ...]]
) -> dict[tuple[str, ...], tuple[int, ...]]:
    """The numbers for each run of words, leaving out those with a word that no page has."""
    numbers = numbers_of(db, {word for words in phrases for word in words})
    known = (words for words in phrases if all(map(numbers.__contains__, words)))
    return {words: tuple(map(numbers.__getitem__, words)) for words in known}


def add_words(db: Connection, words: Collection[str]) -> dict[str, int]:
    """The number of each, whether it is new or not."""
    numbers = numbers_of(db, words)
    if new := sorted(filterfalse(numbers.__contains__, words)):
        stem = stemmer(db)
        first = db.execute("SELECT coalesce(max(id), 0) + 1 FROM search_words").get
        rows = [(number, word, stem(word)) for number, word in enumerate(new, first)]
        db.executemany("INSERT INTO search_words VALUES (?1, ?2, nullif(?3, ?2))", rows)
        numbers.update((word, number) for number, word, _ in rows)
    return numbers


def remove_words(db: Connection, numbers: Iterable[int]) -> None:
    query = f"DELETE FROM search_words WHERE id {IN_LIST}"
    db.execute(query, (json.dumps(list(numbers)),))


def remove_all_words(db: Connection) -> None:
    db.execute("DELETE FROM search_words")


def with_same_stem(db: Connection, word: str) -> list[str]:
    """connected and connection for connecting. The word itself is among them, if a page has it."""
    query = "SELECT word FROM search_words WHERE stem = ?1 OR (word = ?1 AND stem IS NULL)"
    return [found for (found,) in db.execute(query, (stemmer(db)(word),))]


def completions(db: Connection, beginning: str, limit: int) -> list[str]:
    """Those met first come first, and they tend to be the commonest."""
    query = "SELECT word FROM search_words WHERE word > ? AND word < ? ORDER BY +id LIMIT ?"
    return [word for (word,) in db.execute(query, (beginning, beginning + _LAST_CHARACTER, limit))]


def of_length(db: Connection, beginning: str, least: int, most: int) -> list[str]:
    """Words with this beginning. Where those are very many, only some."""
    query = (
        "SELECT group_concat(word, ' ') FROM"
        " (SELECT word FROM search_words WHERE word >= ? AND word < ? LIMIT ?)"
        " WHERE length(word) BETWEEN ? AND ?"
    )
    parameters = (beginning, beginning + _LAST_CHARACTER, _MOST_SCANNED, least, most)
    words: str = db.execute(query, parameters).get or ""
    return words.split()


def _as_json(words: Iterable[str]) -> str:
    # In order, so that each look-up finds its part of the tree in the cache.
    return json.dumps(sorted(words))


def stemmer(db: Connection) -> Callable[[str], str]:
    porter = db.fts5_tokenizer("porter", ["ascii"])

    def stem(word: str) -> str:
        if not (word.isascii() and word.isalpha()):
            return word
        [token] = porter(word.encode(), apsw.FTS5_TOKENIZE_DOCUMENT, None)
        return str(token[-1])

    return stem
