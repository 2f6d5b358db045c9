"""Write a generated history straight into a store's tables, far faster than recording it.

    python benchmarks/large_store.py FOLDER PAGES [--words 600]

The store serves for timing similar pages, search and regrouping. Its pages have their text,
keywords and index entries, but no snapshots and no pairs. A page's meaning is its topic's, and its
field is its theme's. `generated_history.fill` can go on with the same history.
"""

import argparse
import sys
import zlib
from collections import Counter, defaultdict
from contextlib import closing
from functools import lru_cache
from itertools import islice
from math import log1p
from pathlib import Path

import numpy as np
from apsw import Connection

import generated_history as history
from pageglean.language import vectors
from pageglean.language.words import word_reader
from pageglean.search.contents import PageWords
from pageglean.search.words import index_words
from pageglean.topics.field_names import FIELDS
from pageglean.topics.keywords import TAG_WEIGHTS
from pageglean.topics.settings import READING
from pageglean.topics.weights import (
    KEYWORD,
    NOUN,
    STEPS,
    Vector,
    count_terms,
    listed,
    term_number,
    weighed_together,
)
from pageglean_host.history.derived import newest_version
from pageglean_host.search import entries, vocabulary
from pageglean_host.store.database import transaction
from pageglean_host.store.lists import as_json
from pageglean_host.store.opening import open_store
from pageglean_host.system.startup import prepare_process

ROWS_AT_ONCE = 1_000_000
# A posting travels as one number, which sorts as the table does.
PAGE_BITS, STRENGTH_BITS = 22, 8
IN_FIELD, FIELD_NOISE = 50, 10


@lru_cache(maxsize=1_000_000)
def term_of(word: str) -> int:
    """0 for grammar."""
    found = word_reader("english" if word.isascii() else "japanese")(word)
    return term_number(found[0].term) if found else 0


@lru_cache(maxsize=5000)
def meaning_of(topic: int) -> vectors.Vector:
    return vectors.words_vector(history.subject_words(topic, history.in_japanese(topic))[:5])


def keywords_of(heading: list[str], words: list[str]) -> tuple[Vector, str]:
    counts = Counter(words)
    for word in heading:
        counts[word] += TAG_WEIGHTS["title"] + TAG_WEIGHTS["h1"]
    by_term = {term_of(word): (word, count) for word, count in reversed(counts.most_common())}
    by_term.pop(0, None)
    heaviest = list(by_term.items())[::-1][: READING.most_keywords]
    rows = [(term, round(STEPS * log1p(count)), 0, 0, NOUN) for term, (_, count) in heaviest]
    return np.array(rows, KEYWORD), "\n".join(word for _, (word, _) in heaviest)


def write_pages(db: Connection, count: int, median_words: int) -> tuple[list[Vector], list[int]]:
    """Returns each page's unweighed keywords and its theme."""
    random, version = np.random.default_rng(1), newest_version()
    numbers: dict[str, int] = defaultdict(lambda: len(numbers) + 1)
    keywords, themes = [], []
    readings = islice(history.readings(np.random.default_rng(0)), count)
    for page_id, (visit, topic, site) in enumerate(readings, 1):
        space, name = "" if history.in_japanese(topic) else " ", history.name(site)
        words = history.draw_words(random, topic, median_words)
        heading = history.draw_heading(random, topic, words, 6)
        subject = space.join(heading).capitalize()
        text = f"{subject}\n{space.join(words)}"
        vector, spellings = keywords_of(heading, words)
        db.execute(
            "INSERT INTO pages (id, key, url, site, title, first_seen, last_seen, read_with)"
            " VALUES (:id, :url, :url, :site, :title, :at, :at, :version);"
            "INSERT INTO visits (page_id, visited_at, profile, from_page_id)"
            " VALUES (:id, :at, :profile, :origin);"
            "INSERT INTO page_wording VALUES (:id, x'', :spellings, :subject)",
            {
                "id": page_id,
                "url": visit.url,
                "site": f"{name}.example",
                "title": f"{subject} | {name.title()}",
                "at": visit.visited_at,
                "version": version,
                "profile": visit.profile,
                "origin": page_id - 1 if visit.referrer else None,
                "spellings": zlib.compress(spellings.encode(), 1),
                "subject": subject,
            },
        )
        summary, address = index_words(subject), [name, "example", "articles"]
        body = index_words(text)
        page = PageWords([*summary, name], address, summary, body, [], [], meaning_of(topic), text)
        entries.add_entry(db, page_id, page, numbers)
        keywords.append(vector)
        themes.append(history.theme_of(topic))
        if page_id % 10_000 == 0:
            print(f"{page_id:,} pages", end="\r", file=sys.stderr)
    stem = vocabulary.stemmer(db)
    db.executemany(
        "INSERT INTO search_words VALUES (?1, ?2, nullif(?3, ?2))",
        ((number, word, stem(word)) for word, number in numbers.items()),
    )
    return keywords, themes


def write_keywords(db: Connection, keywords: list[Vector], themes: list[int]) -> None:
    count, postings = len(keywords), []
    scores = np.random.default_rng(2).normal(0, FIELD_NOISE, (count, len(FIELDS))).astype(np.int8)
    scores[np.arange(count), themes] += IN_FIELD
    for page_id, vector in enumerate(map(listed, weighed_together(keywords)), 1):
        row = (page_id, page_id, count, vector.tobytes(), scores[page_id - 1].tobytes())
        db.execute("INSERT INTO page_keywords VALUES (?, ?, ?, ?, ?)", row)
        entry = vector["term"].astype(np.int64) << STRENGTH_BITS | vector["strength"]
        postings.append(entry[vector["strength"] > 0] << PAGE_BITS | page_id)
    insert_packed(
        db,
        f"postings SELECT value >> {PAGE_BITS + STRENGTH_BITS},"
        f" (value >> {PAGE_BITS}) % {2**STRENGTH_BITS}, value % {2**PAGE_BITS}",
        np.concatenate(postings),
    )
    terms, pages = count_terms(keywords)
    insert_packed(
        db,
        f"vocabulary SELECT value >> {PAGE_BITS}, value % {2**PAGE_BITS}",
        terms.astype(np.int64) << PAGE_BITS | pages,
    )
    db.execute(
        "UPDATE topic_state SET pages = ?1, changes = ?1, changes_counted = ?1, pages_counted = ?1",
        (count,),
    )


def insert_packed(db: Connection, into: str, values: np.ndarray) -> None:
    values.sort()
    for first in range(0, len(values), ROWS_AT_ONCE):
        part = as_json(values[first : first + ROWS_AT_ONCE].tolist())
        db.execute(f"INSERT INTO {into} FROM json_each(?)", (part,))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("pages", type=int)
    parser.add_argument("--words", type=int, default=history.MEDIAN_WORDS, help="the median")
    given = parser.parse_args()
    if given.folder.exists() or not 0 < given.pages < 2**PAGE_BITS:
        parser.error(f"FOLDER must be new, and PAGES from 1 to {2**PAGE_BITS - 1:,}")
    prepare_process()
    with closing(open_store(given.folder / "store.sqlite3")) as db:
        db.pragma("cache_size", -1_000_000)
        db.pragma("journal_mode", "OFF")
        db.pragma("foreign_keys", False)
        with transaction(db):
            write_keywords(db, *write_pages(db, given.pages, given.words))
        db.pragma("journal_mode", "WAL")


if __name__ == "__main__":
    main()
