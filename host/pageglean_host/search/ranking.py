"""Forgiving search: gather candidates, score the best of them closely, and say which are hits."""

from itertools import compress
from typing import NamedTuple

import numpy as np
from apsw import Connection
from numpy.typing import NDArray

from pageglean.language import vectors
from pageglean.language.vectors import Vector
from pageglean.search.passages import Sought
from pageglean.search.query import Part
from pageglean.search.units import query_units
from pageglean.search.words import phrase_words
from pageglean_host.search import vocabulary
from pageglean_host.search.candidates import (
    ABSENT,
    AS_TYPED,
    NEARLY,
    Candidates,
    Mask,
    gather,
    level_of,
    weigh,
)
from pageglean_host.search.entries import Outlines, Phrase, read_entries, read_outlines
from pageglean_host.search.readings import Reading, Term, read_term
from pageglean_host.search.scoring import rescore
from pageglean_host.search.settings import SETTINGS
from pageglean_host.store.pages import count_pages

MOST_TERMS = 16
# Each word that the index is asked for costs more as it grows.
MOST_PAGES_IF_THOROUGH = 2000
# This many candidates have their meaning compared, and the best of those are scored closely.
_COMPARED, _SCORED = 150, 40
_MOST_TOKENS = 5000
# More terms than this are a description in the user's own words, which the page need not use.
_MOST_KEYWORDS = 3
# Near words are marked in a snippet if they are this good beside the best on the page.
_LEAST_MARKED = 0.7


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


def rank(db: Connection, parts: list[Part], allowed: Mask, is_narrow: bool, limit: int) -> Ranking:
    """`allowed` says of each page id whether the page may be a hit."""
    units = query_units(parts)
    stored = count_pages(db)
    terms = [
        read_term(db, unit, is_narrow, stored > MOST_PAGES_IF_THOROUGH)
        for unit in units[:MOST_TERMS]
    ]
    directions = _directions(terms)
    shares = weigh(terms, stored, len(allowed) - 1)
    whole = _as_phrase(db, " ".join(part.text for part in parts))
    candidates = gather(db, terms, shares, whole, allowed, max(limit, _COMPARED))
    outlines = read_outlines(db, candidates.page_ids)
    order, scored = _scoring_order(candidates, outlines, shares @ directions)
    candidates, outlines = candidates.take(order), outlines.take(order)
    entries = read_entries(db, candidates.page_ids[:scored].tolist(), _MOST_TOKENS)
    present = rescore(candidates, entries, terms, shares, whole) if entries else []
    likeness = outlines.vectors @ (shares @ directions)
    candidates.scores = _as_a_whole(candidates.scores, likeness, outlines.is_clutter)
    is_first = (np.arange(len(order)) < scored) | (~outlines.is_indexed & (order < _COMPARED))
    places, close_count = _hits(candidates, shares, likeness, outlines.is_clutter, is_first)
    if not places:
        return Ranking([], {}, [])
    pages = []
    for position, place in enumerate(places[:limit]):
        page = Ranked(int(candidates.page_ids[place]), position >= close_count, [], [], {})
        for row, term in enumerate(terms):
            seen = list(compress(term.readings, present[row][:, place])) if place < scored else []
            _describe(page, term, seen, candidates.levels[row, place], Sought("", row, shares[row]))
        pages.append(page)
    lacking = compress(units, candidates.levels[:, places].max(axis=1) == ABSENT)
    return Ranking(
        pages, _corrections(pages), [each.text for each in (*lacking, *units[MOST_TERMS:])]
    )


def _corrections(pages: list[Ranked]) -> dict[str, str]:
    """A word was corrected if the first page that has it at all has it by a guess."""
    found = {}
    for typed in dict.fromkeys(typed for page in pages for typed in page.guesses):
        first = next(page for page in pages if typed not in page.missing)
        if typed in first.guesses:
            found[typed] = first.guesses[typed]
    return found


def _directions(terms: list[Term]) -> Vector:
    """A row for each term, so long that their mean has the length 1 if all meanings are known."""
    rows = vectors.word_rows(term.meant for term in terms)
    known = vectors.row_vectors(rows)
    length = float(np.linalg.norm(known.sum(axis=0)))
    return known * np.float32(np.count_nonzero(rows != vectors.UNKNOWN) / max(length, 1e-9))


def _scoring_order(
    candidates: Candidates, outlines: Outlines, direction: Vector
) -> tuple[NDArray[np.intp], int]:
    """The candidates' places with those to be scored closely first, and how many those are.

    They must not depend on how many hits are wanted, or the next batch would repeat some.
    """
    rough = _as_a_whole(candidates.scores, outlines.vectors @ direction, outlines.is_clutter)
    chosen = np.flatnonzero(outlines.is_indexed[:_COMPARED])
    chosen = chosen[np.argsort(-rough[chosen], kind="stable")[:_SCORED]]
    return np.concatenate([chosen, np.delete(np.arange(len(rough)), chosen)]), len(chosen)


def _as_a_whole(scores: Vector, likeness: Vector, is_clutter: Mask) -> Vector:
    factors = np.where(is_clutter, SETTINGS.clutter, 1).astype(np.float32)
    return (scores + SETTINGS.meaning * likeness) * factors


def _as_phrase(db: Connection, text: str) -> Phrase:
    words = phrase_words(text)
    return vocabulary.as_phrases(db, [words]).get(words, ()) if 1 < len(words) <= MOST_TERMS else ()


def _hits(
    candidates: Candidates, shares: Vector, likeness: Vector, is_clutter: Mask, is_first: Mask
) -> tuple[list[int], int]:
    """The places of the hits, best first, and how many of them are close.

    Those that `is_first` marks set the standard, and the others follow in the order they have.
    """
    scores, levels = candidates.scores, candidates.levels
    if not (is_wordy := len(levels) > _MOST_KEYWORDS):
        first = (scores[is_first], levels[:, is_first], is_clutter[is_first])
        scores[is_first] = _with_exact_first(*first)
    # Where no page has a word as typed, a guess at it will do.
    best_levels = levels[:, is_first].max(axis=1, initial=ABSENT)
    has_all = (levels >= np.maximum(best_levels, NEARLY)[:, None]).all(axis=0)
    weights = shares * np.where(best_levels > ABSENT, 1, SETTINGS.absent)
    cover = weights @ candidates.qualities / weights.sum() + likeness.clip(0)
    least_cover = SETTINGS.least_cover_if_wordy if is_wordy else SETTINGS.least_cover
    is_hit = (levels >= NEARLY).all(axis=0) | (cover >= least_cover)
    # One word of three is not near, nor is one faint synonym, unless the page is on the subject.
    only_one = np.count_nonzero(levels, axis=0) == 1
    is_faint = only_one & ((len(levels) > 2) | (cover - likeness < SETTINGS.least_of_one))
    is_hit &= ~is_faint | has_all | (likeness >= SETTINGS.on_the_subject)
    least = SETTINGS.least_of_best * scores[is_hit & is_first].max(initial=0)
    is_hit &= has_all | (scores >= least)
    # Of two words, neither is likely to be one too many.
    may_lead = levels.all(axis=0) | (len(levels) > 2)
    best_loose = scores[is_hit & is_first & ~has_all & may_lead].max(initial=0)
    is_close = has_all & ~is_clutter & (scores >= SETTINGS.close * best_loose)
    if not (is_hit & ~is_clutter).any():
        is_close = has_all
    order = np.lexsort((np.where(is_first, -scores, 0), ~is_first, ~is_close))
    return order[is_hit[order]].tolist(), int(is_close.sum())


def _with_exact_first(scores: Vector, levels: NDArray[np.uint8], is_clutter: Mask) -> Vector:
    """No page passes one with the same terms, if that has as typed what it has only nearly."""
    own, other = levels.T[:, None], levels.T
    is_behind = (own < AS_TYPED) & (other == AS_TYPED)
    is_alike = ((own > ABSENT) == (other > ABSENT)) & (own <= other)
    is_beaten = is_alike.all(axis=2) & is_behind.any(axis=2) & ~is_clutter
    ceilings = np.where(is_beaten, scores, np.inf).min(axis=1, initial=np.inf)
    # The order among those that are held down stays.
    held: Vector = np.where(scores >= ceilings, ceilings - 0.01 / (1 + np.abs(scores)), scores)
    return held


def _describe(page: Ranked, term: Term, seen: list[Reading], level: int, sought: Sought) -> None:
    """Note how the page has the term. `seen` are the readings that close scoring found on it."""
    if level == ABSENT:
        page.missing.append(term.unit.text)
        return
    if not any(level_of(each) == level for each in seen):
        seen = [each for each in term.readings if page.page_id in each.pages] or term.own_readings
    best = max(seen, key=lambda each: (level_of(each), each.quality), default=None)
    if best is None:
        page.sought.append(sought._replace(text=term.unit.text))
        return
    if best.kind in ("corrected", "unfinished"):
        page.guesses[term.unit.text] = best.word
    for reading in seen:
        if reading.quality >= _LEAST_MARKED * best.quality:
            weight = sought.weight * reading.quality
            page.sought.extend(Sought(text, sought.term, weight) for text in reading.texts)
