"""The pages worth a closer look, chosen by what the index alone can tell."""

from dataclasses import dataclass
from itertools import chain
from math import log
from typing import NamedTuple

import numpy as np
from apsw import Connection
from numpy.typing import NDArray

from pageglean.language.vectors import Vector, word_frequency
from pageglean_host.search import earlier_index
from pageglean_host.search.entries import (
    IN_TITLE,
    PROMINENT,
    PageIds,
    Phrase,
    expression,
    pages_matching,
)
from pageglean_host.search.readings import Reading, Term
from pageglean_host.search.settings import SETTINGS

Mask = NDArray[np.bool_]

# How a page has a term.
ABSENT, BY_MEANING, NEARLY, AS_TYPED = range(4)
LEVELS = {"same": AS_TYPED, "related": BY_MEANING, "translated": BY_MEANING}
# A short history cannot show which words are common, so the language counts as this many pages.
_PAGES_OF_PRIOR = 20
_WORDS_ON_A_PAGE = 400
# Marks are read only for a reading with more pages than this. Fewer all count as prominent.
_FEW_PAGES = 12
_MOST_WITH_ALL = 300
_MOST_TERMS_IF_BRIEF, _MOST_FORMS = 3, 2
_PROMINENT_WORTH, _TITLE_WORTH, _PHRASE_WORTH = 0.8, 0.9, 1.0


@dataclass
class Candidates:
    """Each array has a column for each page. `qualities` and `levels` have a row for each term."""

    page_ids: PageIds
    scores: Vector
    qualities: Vector
    levels: NDArray[np.uint8]
    has_phrase: Mask

    def take(self, places: NDArray[np.intp]) -> "Candidates":
        by_term = (self.qualities[:, places], self.levels[:, places])
        return Candidates(
            self.page_ids[places], self.scores[places], *by_term, self.has_phrase[places]
        )


class _Listed(NamedTuple):
    pages: PageIds
    percent: int
    level: int


def level_of(reading: Reading) -> int:
    return LEVELS.get(reading.kind, NEARLY)


def weigh(terms: list[Term], pages: int, last_id: int) -> Vector:
    """Each term's share of the query, by its rarity. Lowers the quality of common near words."""

    def rarity(word: str, readings: list[Reading]) -> float:
        usual = min(1, _WORDS_ON_A_PAGE * word_frequency(word))
        extents = (_extent(r, last_id) if r.is_looked_up else usual * pages for r in readings)
        count = min(pages, max(extents, default=0))
        return log(1 + (pages + 1 + _PAGES_OF_PRIOR) / (count + 1 + _PAGES_OF_PRIOR * usual))

    rarities = []
    for term in terms:
        meant = term.meant
        own = [each for each in term.readings if each.kind == "same" or each.word == meant]
        rarities.append(rarity(meant, own or term.readings[:1]))
        # A word that is on every page says less than the rare one that it stands for.
        for reading in term.readings:
            if reading.kind != "same":
                reading.quality *= min(1, rarity(reading.word, [reading]) / rarities[-1])
    # "Guy" is rare on pages, but not in what people say of them.
    usual = [_WORDS_ON_A_PAGE * word_frequency(term.meant) for term in terms]
    in_language = np.log(1 + 1 / np.clip(usual, 1 / (pages + _PAGES_OF_PRIOR), 1))
    mixed = SETTINGS.in_language * in_language + (1 - SETTINGS.in_language) * np.array(rarities)
    weights = mixed**SETTINGS.rarity_power
    shares: Vector = np.divide(weights, weights.sum(), dtype=np.float32)
    return shares


def _extent(reading: Reading, last_id: int) -> float:
    """How many pages have it, judging by the newest where not all were read."""
    share_read = (last_id + 1 - int(reading.pages[-1])) / last_id if reading.is_cut_short else 1
    return len(reading.pages) / share_read


def gather(
    db: Connection, terms: list[Term], shares: Vector, whole: Phrase, allowed: Mask, limit: int
) -> Candidates:
    """The best first. `allowed` has a value for each page id, and `whole` is the query's phrase."""
    with_all, is_brief = _pages_with_all(db, terms), len(terms) <= _MOST_TERMS_IF_BRIEF
    lists = [_lists_of(db, term, with_all, is_brief) for term in terms]
    is_listed = np.zeros_like(allowed)
    for listed in chain.from_iterable(chain.from_iterable(lists)):
        is_listed[listed.pages] = True
    # A column for each page that some list has, so that the rest of the history costs nothing.
    page_ids = np.flatnonzero(is_listed)
    scores = np.zeros(len(page_ids), np.float32)
    qualities = np.zeros((len(terms), len(page_ids)), np.uint8)
    levels = np.zeros_like(qualities)
    for own, share, percents, level in zip(lists, shares, qualities, levels, strict=True):
        rows = (percents, *np.zeros((2, len(page_ids)), np.uint8))
        for zone, values, worth in zip(own, rows, (1, _PROMINENT_WORTH, _TITLE_WORTH), strict=True):
            for pages, percent, how in zone:
                at = page_ids.searchsorted(pages)
                values[at], level[at] = np.maximum(values[at], percent), np.maximum(level[at], how)
            scores += values * np.float32(share * worth / 100)
    has_phrase = np.zeros(len(page_ids), np.bool_)
    if whole and (levels == AS_TYPED).all(axis=0).any():
        has_phrase = np.isin(page_ids, pages_matching(db, expression([whole]), _MOST_WITH_ALL))
    scores[has_phrase] += _PHRASE_WORTH
    best = _best(np.flatnonzero((scores > 0) & allowed[page_ids])[::-1], scores, limit)
    fractions = np.divide(qualities[:, best], 100, dtype=np.float32)
    return Candidates(page_ids[best], scores[best], fractions, levels[:, best], has_phrase[best])


def _lists_of(
    db: Connection, term: Term, with_all: PageIds, is_brief: bool
) -> tuple[list[_Listed], list[_Listed], list[_Listed]]:
    """The pages that have the term anywhere, prominently, and in the title."""
    waiting = earlier_index.pages_with(db, term.unit.text)
    found = [_Listed(waiting, 100, AS_TYPED)]
    if term.own_pages:
        found.append(_Listed(with_all, round(100 * SETTINGS.spelling), AS_TYPED))
    prominent: list[_Listed] = []
    titled: list[_Listed] = []
    for reading in term.readings:
        percent = round(100 * reading.quality)
        found.append(_Listed(reading.pages, percent, level_of(reading)))
        for zone, pages in zip((prominent, titled), _marked(db, reading, is_brief), strict=False):
            zone.append(_Listed(pages, percent, ABSENT))
            # Marks have no order, so they do not prove a phrase.
            if reading.is_cut_short and max(map(len, reading.phrases)) == 1:
                found.append(_Listed(pages, percent, level_of(reading)))
    return found, prominent, titled


def _marked(db: Connection, reading: Reading, is_brief: bool) -> list[PageIds]:
    """The pages on which the reading is prominent and, if those are many, in the title."""
    if len(reading.pages) <= _FEW_PAGES or not reading.is_looked_up:
        return [reading.pages]
    most, phrases = (
        len(reading.pages) if reading.is_cut_short else -1,
        reading.phrases[:_MOST_FORMS],
    )
    prominent = pages_matching(db, expression(phrases, PROMINENT), most)
    # Among many terms, a common one does not decide by its place in a title.
    is_minor = level_of(reading) == BY_MEANING or (reading.is_cut_short and not is_brief)
    if len(prominent) <= _FEW_PAGES or is_minor:
        return [prominent]
    return [prominent, pages_matching(db, expression(phrases[:1], IN_TITLE), most)]


def _pages_with_all(db: Connection, terms: list[Term]) -> PageIds:
    """Where common words were read for the newest pages only, an older one may still have all."""
    own = [term.own_readings for term in terms if term.own_pages]
    if len(own) < 2 or not any(reading.is_cut_short for each in own for reading in each):
        return np.zeros(0, np.int64)
    queries = (
        expression(phrase for reading in each for phrase in reading.phrases[:1]) for each in own
    )
    return pages_matching(db, " AND ".join(f"({query})" for query in queries), _MOST_WITH_ALL)


def _best(places: NDArray[np.intp], scores: Vector, limit: int) -> NDArray[np.intp]:
    """Pages that score alike keep their order."""
    if len(places) > limit:
        places = places[scores[places] >= np.partition(scores[places], -limit)[-limit]]
    return places[np.argsort(-scores[places], kind="stable")[:limit]]
