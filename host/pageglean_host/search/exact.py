"""The search that wants every word, in a page's title or text. Scripts may forget what it finds."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
from apsw import Connection

from pageglean.page.role import CLUTTER
from pageglean.search.passages import Sought
from pageglean.search.query import Part, query_parts
from pageglean.search.words import is_unspaced, phrase_words
from pageglean_host.search import earlier_index, vocabulary
from pageglean_host.search.entries import Phrase, expression, pages_matching
from pageglean_host.search.exact_rank import rank_expression
from pageglean_host.search.filters import Filters

# Ranking costs time for each match, so a common word is ranked among its newest pages only.
_MOST_RANKED = 2000
_SHORTEST_PREFIX = 3
_LONGEST_WHOLE = 24
_WORDS_TRIED_AT_ONCE = 8
_MOST_COMPLETIONS = 200
_IS_CLUTTER = f"role IN {tuple(sorted(CLUTTER))}"

Words = tuple[str, ...]


class Matches(NamedTuple):
    page_ids: list[int]
    sought: list[Sought]


def has_words(text: str) -> bool:
    return bool(query_parts(text))


def matching_pages(
    db: Connection, text: str, filters: Filters, limit: int, also: Sequence[str] = ()
) -> list[int]:
    """Best first. `also` is further SQL that must hold for the row of `pages`."""
    return exact_matches(db, text, filters, limit, also).page_ids


def exact_matches(
    db: Connection, text: str, filters: Filters, limit: int, also: Sequence[str] = ()
) -> Matches:
    """First the pages with the words as one phrase, and last those where the last is unfinished."""
    if not (parts := query_parts(text)):
        return Matches([], [])
    distinct = list(dict.fromkeys(reversed(parts)))[::-1]
    forms = [spellings_of(db, part) for part in distinct]
    condition = " AND ".join([filters.condition(), *also])
    found: dict[int, None] = {}

    def add(table: str, rank: str, query: str | None, further: str = "TRUE") -> None:
        if query and len(found) < limit:
            rows = db.execute(
                f"SELECT id FROM (SELECT pages.id, {_IS_CLUTTER} AS is_clutter, {rank} AS score"
                f" FROM {table} CROSS JOIN pages ON pages.id = {table}.rowid"
                f" WHERE {table} MATCH :query AND {condition} AND {further}"
                f" ORDER BY {table}.rowid DESC LIMIT :ranked)"
                " ORDER BY is_clutter, score, id DESC LIMIT :limit",
                msgspec.structs.asdict(filters)
                | {"query": query, "ranked": max(limit, _MOST_RANKED), "limit": limit},
            )
            found.update((page_id, None) for (page_id,) in rows)

    index = ("search_index", rank_expression(db))
    earlier = earlier_index.exact_queries(db, parts)
    whole = phrase_words(" ".join(part.text for part in parts))
    if len(parts) > 1 and len(whole) <= _LONGEST_WHOLE:
        add(*index, every_one(db, [[whole]]), f"NOT {_IS_CLUTTER}")
    for query in earlier[:1]:
        add(*earlier_index.RANKED, query, earlier_index.IS_WAITING)
    add(*index, every_one(db, forms))
    if len(found) < limit and (longer := _completed(db, parts[-1])):
        forms[-1] += longer
        add(*index, every_one(db, forms))
    for query in earlier[1:]:
        add(*earlier_index.RANKED, query, earlier_index.IS_WAITING)
    sought = [Sought(part.text, term) for term, part in enumerate(distinct)]
    for term, spellings in enumerate(forms):
        if not any(map(is_unspaced, spellings[0])):
            sought += [Sought(" ".join(words), term) for words in spellings[1:]]
    return Matches(list(found)[:limit], sought)


def spellings_of(db: Connection, part: Part) -> list[Words]:
    """A quotation means just what it says. Otherwise, the last word may have any ending."""
    *start, last = words = phrase_words(part.text)
    others = [] if part.is_quoted else vocabulary.with_same_stem(db, last)
    return [words, *((*start, other) for other in others if other != last)]


def every_one(db: Connection, wanted: list[list[Words]]) -> str | None:
    """A query for one phrase of each list in title or text, or None if no page can match."""
    queries = []
    for phrases in wanted:
        known = vocabulary.as_phrases(db, phrases).values()
        if not known or not _may_occur(db, next(iter(known))):
            return None
        # A lone character may be within a pair, and the parts list those.
        is_character = len(phrases[0]) == len(phrases[0][0]) == 1 and is_unspaced(phrases[0][0])
        queries.append(f"{{title body{' parts' * is_character}}}: ({expression(known)})")
    return " AND ".join(queries)


def _may_occur(db: Connection, phrase: Phrase) -> bool:
    """Each word of a phrase is followed through the index, so a long one is tried in parts."""
    starts = range(0, len(phrase) - _WORDS_TRIED_AT_ONCE, _WORDS_TRIED_AT_ONCE)
    stretches = dict.fromkeys(phrase[start : start + _WORDS_TRIED_AT_ONCE] for start in starts)
    return all(len(pages_matching(db, expression([stretch]), 1)) for stretch in stretches)


def _completed(db: Connection, part: Part) -> list[Words]:
    *start, last = phrase_words(part.text)
    if part.is_quoted or len(part.text) < _SHORTEST_PREFIX or is_unspaced(last):
        return []
    return [
        (*start, word)
        for word in vocabulary.completions(db, last, _MOST_COMPLETIONS)
        if word[-1].isalnum()
    ]
