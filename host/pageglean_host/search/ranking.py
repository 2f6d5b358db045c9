"""Forgiving search: gather candidates from the index, then score the best of them closely."""

import json
from typing import NamedTuple

import numpy as np
from apsw import Connection
from numpy.typing import NDArray

from pageglean.language import vectors
from pageglean.language.vectors import Vector
from pageglean.page.role import CLUTTER
from pageglean.search.passages import Sought
from pageglean.search.query import Part
from pageglean.search.units import query_units
from pageglean.search.words import phrase_words
from pageglean_host.search import earlier_index, vocabulary
from pageglean_host.search.entries import (
    IN_TITLE,
    PROMINENT,
    PageIds,
    Phrase,
    expression,
    pages_matching,
    read_entries,
)
from pageglean_host.search.readings import SPELLING, Reading, Term, read_terms
from pageglean_host.search.scoring import WEIGHTS, score
from pageglean_host.store.pages import count_pages

MOST_TERMS = 16
DEPTH = 80
_MOST_TOKENS = 8000
# A short history cannot show which words are common, so the language counts as this many pages.
_PAGES_OF_PRIOR = 20
_WORDS_ON_A_PAGE = 400
# Marks are read only for a reading with more pages than this. Fewer all become candidates.
_FEW_PAGES = 12
_MOST_WITH_ALL = 500
_PROMINENT_WORTH, _TITLE_WORTH, _PHRASE_WORTH = 0.7, 0.9, 1.0
# A word that no page has counts this much against a page, beside one that others have.
ABSENT = 0.5
# A hit has this share of the query, by rarity and quality, or that much with its likeness added.
LEAST_COVERAGE, LEAST_WITH_LIKENESS = 0.62, 0.6
LEAST_OF_BEST = 0.4
CLUTTER_FACTOR = 0.5
# A page with every word comes before all that lack one, unless it scores less than this of them.
CLOSE = 0.85

Mask = NDArray[np.bool_]


class Ranked(NamedTuple):
    page_id: int
    is_loose: bool
    missing: list[str]
    sought: list[Sought]
    guesses: dict[str, str]
    """What stands on this page for a word that is mistyped or unfinished."""


class Ranking(NamedTuple):
    pages: list[Ranked]
    corrections: dict[str, str]
    left_out: list[str]


class _Gathered(NamedTuple):
    """Arrays with a value for each page id."""

    rough: Vector
    qualities: list[NDArray[np.float16]]


def rank(
    db: Connection, parts: list[Part], allowed: Mask, is_filtered: bool, limit: int
) -> Ranking:
    """`allowed` says of each page id whether the page may be a hit."""
    units = query_units(parts)
    terms = read_terms(db, units[:MOST_TERMS], is_filtered)
    earlier = [earlier_index.pages_with(db, term.unit.text) for term in terms]
    shares, qualities = _weigh(terms, earlier, count_pages(db), len(allowed))
    whole = _as_phrase(db, " ".join(part.text for part in parts))
    gathered = _gather(db, terms, earlier, shares, qualities, whole, len(allowed))
    candidates = np.flatnonzero((gathered.rough > 0) & allowed)[::-1]
    candidates = candidates[np.argsort(-gathered.rough[candidates], kind="stable")][
        : max(limit, DEPTH)
    ]
    found = np.array([each[candidates] for each in gathered.qualities], np.float32)
    totals, likeness = gathered.rough[candidates], np.zeros(len(candidates), np.float32)
    entries = read_entries(db, candidates[:DEPTH].tolist(), _MOST_TOKENS)
    scored = {entry.page_id: place for place, entry in enumerate(entries)}
    present: list[Mask] = []
    if entries:
        scores = score(entries, terms, shares, qualities, whole)
        places = np.flatnonzero(np.isin(candidates, list(scored)))
        # The index knows of words past the end of what was scored.
        unseen = shares @ np.maximum(found[:, places] - scores.qualities, 0)
        totals[places], likeness[places] = (
            scores.total + unseen * (1 - WEIGHTS.length),
            scores.likeness,
        )
        found[:, places] = np.maximum(found[:, places], scores.qualities)
        present = scores.readings
    is_findable = found.any(axis=1)
    weights = shares * np.where(is_findable, 1, ABSENT)
    coverage = weights @ found / weights.sum()
    is_hit = (coverage >= LEAST_COVERAGE) | (coverage + likeness >= LEAST_WITH_LIKENESS)
    order, close_count = _order(totals, found, is_hit, _is_clutter(db, candidates), terms)

    def ranked(position: int, place: int) -> Ranked:
        column = scored.get(page_id := int(candidates[place]))
        readings = [
            [r for n, r in enumerate(term.readings) if column is None or present[row][n, column]]
            for row, term in enumerate(terms)
        ]
        return _describe(page_id, position >= close_count, terms, readings, found[:, place], shares)

    pages = [ranked(position, place) for position, place in enumerate(order[:limit])]
    first = ranked(0, order[0]) if order else None
    left_out = [t.unit.text for t, row in zip(terms, found, strict=True) if not row[order].any()]
    left_out += [unit.text for unit in units[MOST_TERMS:]]
    return Ranking(pages, first.guesses if first else {}, left_out if first else [])


def _as_phrase(db: Connection, text: str) -> Phrase:
    words = phrase_words(text)
    numbers = vocabulary.numbers_of(db, set(words))
    is_phrase = 1 < len(words) <= 2 * MOST_TERMS and numbers.keys() >= set(words)
    return tuple(map(numbers.__getitem__, words)) if is_phrase else ()


def _weigh(
    terms: list[Term], earlier: list[PageIds], pages: int, ids: int
) -> tuple[Vector, list[Vector]]:
    """Each term's share of the query by its rarity, and the quality of each of its readings."""

    def rarity(count: float, word: str) -> float:
        usual = min(1, _WORDS_ON_A_PAGE * vectors.row_frequencies([vectors.word_row(word)])[0])
        share = (min(count, pages) + 1 + _PAGES_OF_PRIOR * usual) / (pages + 1 + _PAGES_OF_PRIOR)
        return float(np.log(1 + 1 / share))

    def extent(reading: Reading) -> float:
        """How many pages have it, judging by the newest where not all were read."""
        return len(reading.pages) * (ids / (ids - reading.pages[-1]) if reading.is_cut_short else 1)

    rarities, qualities = [], []
    for term, waiting in zip(terms, earlier, strict=True):
        own = [r for r in term.readings if r.kind == "same"] or term.readings[:1]
        rarities.append(rarity(max(map(extent, own), default=0) + len(waiting), term.meant))
        # A near word that is on every page says less than the rare one that it stands for.
        factors = [
            1 if r.kind == "same" else rarity(extent(r), r.texts[0]) / rarities[-1]
            for r in term.readings
        ]
        qualities.append(
            np.array(
                [r.quality * min(1, f) for r, f in zip(term.readings, factors, strict=True)],
                np.float32,
            )
        )
    return np.array(rarities, np.float32) / sum(rarities), qualities


def _gather(
    db: Connection,
    terms: list[Term],
    earlier: list[PageIds],
    shares: Vector,
    qualities: list[Vector],
    whole: Phrase,
    ids: int,
) -> _Gathered:
    gathered = _Gathered(np.zeros(ids, np.float32), [])
    with_all = _pages_with_all(db, terms)
    for row, term in enumerate(terms):
        best, prominent, titled = np.zeros((3, ids), np.float32)
        best[earlier[row]] = 1
        if term.own_pages:
            best[with_all] = SPELLING
        for reading, quality in zip(term.readings, qualities[row], strict=True):
            _raise(best, reading.pages, quality)
            zones = [(PROMINENT, prominent), (IN_TITLE, titled)]
            if len(reading.pages) <= _FEW_PAGES:
                _raise(prominent, reading.pages, quality)
                continue
            for zone, marked in zones[: 1 if reading.kind == "related" else 2]:
                most = len(reading.pages) if reading.is_cut_short else -1
                _raise(marked, pages_matching(db, expression(reading.phrases, zone), most), quality)
        # Marks have no order, so they do not prove a phrase.
        if all(len(phrase) == 1 for reading in term.readings for phrase in reading.phrases):
            best = np.maximum(best, np.maximum(prominent, titled))
        gathered.rough[:] += shares[row] * (
            best + _PROMINENT_WORTH * prominent + _TITLE_WORTH * titled
        )
        gathered.qualities.append(best.astype(np.float16))
    if whole:
        gathered.rough[pages_matching(db, expression([whole]), _MOST_WITH_ALL)] += _PHRASE_WORTH
    return gathered


def _raise(values: Vector, pages: PageIds, least: float) -> None:
    values[pages] = np.maximum(values[pages], least)


def _pages_with_all(db: Connection, terms: list[Term]) -> PageIds:
    """Where common words were read for the newest pages only, an older one may still have all."""
    own = [[r for r in term.readings if r.kind == "same"] for term in terms if term.own_pages]
    if len(own) < 2 or not any(reading.is_cut_short for each in own for reading in each):
        return np.zeros(0, np.int64)
    queries = (expression(phrase for reading in each for phrase in reading.phrases) for each in own)
    return pages_matching(db, " AND ".join(f"({query})" for query in queries), _MOST_WITH_ALL)


def _is_clutter(db: Connection, page_ids: PageIds) -> Mask:
    query = "SELECT role FROM json_each(?) LEFT JOIN pages ON pages.id = value"
    rows = db.execute(query, (json.dumps(page_ids.tolist()),))
    return np.array([role in CLUTTER for (role,) in rows], np.bool_)


def _order(
    totals: Vector, found: Vector, is_hit: Mask, is_clutter: Mask, terms: list[Term]
) -> tuple[list[int], int]:
    """The places of the hits among the candidates, best first, and how many of them are close."""
    totals = totals * np.where(is_clutter, np.float32(CLUTTER_FACTOR), 1)
    totals[DEPTH:] = np.minimum(totals[DEPTH:], totals[:DEPTH].min(initial=np.inf))
    _put_exact_first(totals[:DEPTH], found[:, :DEPTH], is_clutter[:DEPTH])
    # Where no page has a word as typed, the best guess stands for it.
    guessed = [[r.quality for r in t.readings if r.kind != "related"] for t in terms]
    enough = np.array(
        [
            min(SPELLING, found[row].max(initial=0)) if each or (found[row] == 1).any() else 2
            for row, each in enumerate(guessed)
        ]
    )
    has_all = (found >= np.maximum(enough[:, None] - 0.01, 0.01)).all(axis=0)
    is_hit = has_all | (is_hit & (totals >= LEAST_OF_BEST * totals[is_hit].max(initial=0)))
    is_close = has_all & (totals >= CLOSE * totals[is_hit & ~has_all].max(initial=0))
    order = np.lexsort((-totals, ~is_close))
    return order[is_hit[order]].tolist(), int(is_close.sum())


def _put_exact_first(totals: Vector, found: Vector, is_clutter: Mask) -> None:
    """A page never passes one with the same terms, if that has as typed what it has only near."""
    has, is_exact = found.T > 0, found.T >= SPELLING - 0.01
    same_terms = (has[:, None] == has).all(axis=2)
    is_better = (is_exact[:, None] <= is_exact).all(axis=2) & (is_exact[:, None] < is_exact).any(
        axis=2
    )
    ceilings = np.where(same_terms & is_better & ~is_clutter, totals, np.inf).min(
        axis=1, initial=np.inf
    )
    # The order among those that are held down stays.
    totals[:] = np.where(totals >= ceilings, ceilings - 0.01 / (1 + np.abs(totals)), totals)


def _describe(
    page_id: int,
    is_loose: bool,
    terms: list[Term],
    readings: list[list[Reading]],
    found: Vector,
    shares: Vector,
) -> Ranked:
    page = Ranked(page_id, is_loose, [], [], {})
    for row, (term, present) in enumerate(zip(terms, readings, strict=True)):
        if not found[row]:
            page.missing.append(term.unit.text)
            continue
        best = max(present, key=lambda reading: reading.quality, default=None)
        shown = [r for r in present if best and r.quality >= 0.7 * best.quality]
        page.sought.extend(
            Sought(text, row, shares[row] * r.quality) for r in shown for text in r.texts
        )
        if best is None:
            page.sought.append(Sought(term.unit.text, row, shares[row]))
        elif best.kind in ("corrected", "unfinished"):
            page.guesses[term.unit.text] = best.word
    return page
