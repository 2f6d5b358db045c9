"""How well each of a few candidates answers a forgiving query, from its kept tokens."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pageglean.language.vectors import Vector
from pageglean.search.meanings import kinship
from pageglean_host.search.candidates import Candidates, Mask, level_of
from pageglean_host.search.entries import COLUMNS, ZONES, Entry, Phrase
from pageglean_host.search.readings import Term
from pageglean_host.search.settings import SETTINGS

Places = NDArray[np.intp]
_TITLE, _ADDRESS, _SUMMARY, _PARTS, _BODY = map(
    COLUMNS.index, ("title", "address", "summary", "parts", "body")
)
_SIEVE = 0xFFFF
# Words stand close if they are within this many of each other, by readings of this quality.
_NEAR = 4
_LEAST_QUALITY_IF_CLOSE = 0.4
_LONGEST_PHRASE = 4
_LONGEST_TITLE = 100


class _Pages:
    """The tokens of all the candidates end to end, and the places where a sought word stands."""

    def __init__(self, entries: list[Entry], phrases: list[Phrase]) -> None:
        self.count = len(entries)
        self.tokens = np.concatenate([entry.tokens for entry in entries])
        self.ends = np.flatnonzero(self.tokens == 0)
        sieve = np.zeros(_SIEVE + 1, np.bool_)
        sieve[[phrase[0] * ZONES & _SIEVE for phrase in phrases]] = True
        self.sifted = np.flatnonzero(sieve.take(self.tokens & _SIEVE))
        self.sifted_tokens = self.tokens[self.sifted]

    def places(self, phrases: list[Phrase]) -> Places:
        found = []
        for first, *rest in phrases:
            places = self.sifted[self.sifted_tokens == first * ZONES]
            for step, number in enumerate(rest, 1):
                places = places[self.tokens[places + step] == number * ZONES]
            found.append(places)
        return np.concatenate(found)

    def counts(self, places: Places) -> NDArray[np.intp]:
        """For each page and column."""
        columns = np.searchsorted(self.ends, places)
        return np.bincount(columns, minlength=len(self.ends)).reshape(self.count, len(COLUMNS))

    def have(self, places: Places) -> Mask:
        """Whether each page has one of the places in its prose."""
        found: Mask = self.counts(places)[:, [_TITLE, _SUMMARY, _BODY]].sum(axis=1) > 0
        return found

    def title_lengths(self) -> NDArray[np.intp]:
        return np.diff(self.ends, prepend=-1)[_TITLE :: len(COLUMNS)] - 1


def rescore(
    candidates: Candidates, entries: list[Entry], terms: list[Term], shares: Vector, whole: Phrase
) -> list[Mask]:
    """Correct the first candidates, one for each entry, in place.

    Returns for each term whether each of its readings is on each of those pages.
    """
    phrases = [phrase for term in terms for reading in term.readings for phrase in reading.phrases]
    pages = _Pages(entries, [*phrases, whole] if whole else phrases)
    lengths = np.array([entry.length for entry in entries], np.float32) / SETTINGS.usual_length
    scores = np.zeros(pages.count)
    present: list[Mask] = []
    places: list[Places] = []
    for row, term in enumerate(terms):
        found = [pages.places(reading.phrases) for reading in term.readings]
        counts = np.reshape(list(map(pages.counts, found)), (-1, pages.count, len(COLUMNS)))
        present.append(counts.sum(axis=2) > 0)
        quality = np.array([reading.quality for reading in term.readings], np.float32)
        level = np.array(list(map(level_of, term.readings)), np.uint8)
        # The index still knows best of words past the end of what is scored.
        for known, each in ((candidates.qualities, quality), (candidates.levels, level)):
            seen = (each[:, None] * present[-1]).max(axis=0, initial=0)
            known[row, : pages.count] = np.maximum(known[row, : pages.count], seen)
        best = candidates.qualities[row, : pages.count]
        scores += shares[row] * _worth(counts, quality, best, lengths)
        if strong := [found[n] for n in np.flatnonzero(quality >= _LEAST_QUALITY_IF_CLOSE)]:
            places.append(np.sort(np.concatenate(strong)))
    by_chance = (lengths * SETTINGS.usual_length / SETTINGS.short_length) ** 2
    cover = shares @ candidates.qualities[:, : pages.count]
    scores += SETTINGS.completeness * cover**3 / (1 + by_chance)
    if len(terms) > 2:
        titles = [entry.title[:_LONGEST_TITLE] for entry in entries]
        scores += SETTINGS.kinship * shares @ kinship([term.meant for term in terms], titles)
    in_title = sum(pages.counts(each)[:, _TITLE] > 0 for each in places)
    scores += SETTINGS.title_cover * in_title / (pages.title_lengths() + 2)
    if whole:
        phrase_worth = SETTINGS.phrase * min(len(whole) - 1, _LONGEST_PHRASE)
        has_phrase = candidates.has_phrase[: pages.count] | pages.have(pages.places([whole]))
        scores += phrase_worth * has_phrase
    candidates.scores[: pages.count] = scores + SETTINGS.closeness * _closeness(pages, places)
    return present


def _worth(counts: NDArray[np.intp], quality: Vector, best: Vector, lengths: Vector) -> Vector:
    """One term's worth on each page. `counts` are by reading, page and column."""
    repeats = quality @ (counts[:, :, _BODY] + counts[:, :, _PARTS])
    saturation = repeats / (repeats + SETTINGS.half_repeats * (0.25 + 0.75 * lengths))
    chance = SETTINGS.length * lengths / (lengths + 1)
    worth: Vector = best * (1 - chance + SETTINGS.repeats * saturation)
    in_columns = ((counts > 0) * quality[:, None, None]).max(axis=0, initial=0)
    weights = (SETTINGS.title, SETTINGS.address, SETTINGS.summary)
    worth += in_columns[:, [_TITLE, _ADDRESS, _SUMMARY]] @ np.array(weights, np.float32)
    return worth


def _closeness(pages: _Pages, places: list[Places]) -> Vector:
    """The share of neighbours in the query that stand close in the page."""
    close = np.zeros(pages.count, np.float32)
    for first, second in pairwise(places):
        low, high = np.searchsorted(second, [first - _NEAR, first + _NEAR + 1])
        close += pages.have(first[high > low]) / (len(places) - 1)
    return close
