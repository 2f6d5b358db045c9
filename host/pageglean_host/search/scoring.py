"""How well each of a few candidates answers a forgiving query, from its kept tokens."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageglean.language import vectors
from pageglean.language.vectors import Vector
from pageglean_host.search.entries import COLUMNS, VECTOR_SCALE, ZONES, Entry, Phrase
from pageglean_host.search.readings import Reading, Term

Places = NDArray[np.intp]
_TITLE, _ADDRESS, _SUMMARY, _PARTS, _BODY = map(
    COLUMNS.index, ("title", "address", "summary", "parts", "body")
)
_SIEVE = 0xFFFF


@dataclass
class Weights:
    """Having a word at all is worth 1."""

    title: float = 0.9
    address: float = 0.4
    summary: float = 0.3
    repeats: float = 1.0
    half_repeats: float = 3.0
    """This many repeats in a page of the usual length earn half of `repeats`."""
    usual_length: float = 1200
    length: float = 0.25
    """A long page has most words by chance: this much of a word's worth goes with length."""
    closeness: float = 0.4
    near: int = 4
    meaning: float = 1.2
    title_cover: float = 0.3


WEIGHTS = Weights()


class Scores(NamedTuple):
    """Each has a value for each page, and `qualities` a row of them for each term."""

    total: Vector
    qualities: Vector
    likeness: Vector
    readings: list[NDArray[np.bool_]]
    """For each term, whether each reading is on each page."""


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


def score(
    entries: list[Entry], terms: list[Term], shares: Vector, qualities: list[Vector], whole: Phrase
) -> Scores:
    """`shares` weigh the terms, and `qualities` their readings. `whole` is the query's phrase."""
    w = WEIGHTS
    phrases = [phrase for term in terms for reading in term.readings for phrase in reading.phrases]
    pages = _Pages(entries, [*phrases, whole] if whole else phrases)
    lengths = np.array([entry.length for entry in entries], np.float32) / w.usual_length
    values = np.zeros((len(terms), len(entries)), np.float32)
    best, present, places = values.copy(), [], []
    for row, term in enumerate(terms):
        found = [pages.places(reading.phrases) for reading in term.readings]
        counts = np.array([pages.counts(each) for each in found]).reshape(
            -1, pages.count, len(COLUMNS)
        )
        present.append(counts.sum(axis=2) > 0)
        quality = qualities[row][:, None]
        best[row] = (quality * present[-1]).max(axis=0, initial=0)
        values[row] = _value(counts * quality[:, :, None], best[row], lengths)
        strong = [
            each for each, reading in zip(found, term.readings, strict=True) if _is_strong(reading)
        ]
        if strong:
            places.append(np.sort(np.concatenate(strong)))
    likeness = _likeness(entries, terms, shares)
    total = shares @ values + w.meaning * likeness + w.closeness * _closeness(pages, places, whole)
    titled = pages.counts(np.unique(np.concatenate([np.zeros(0, np.intp), *places])))[:, _TITLE]
    starts = np.concatenate([[-1], pages.ends[:-1]])
    title_lengths = (pages.ends - starts)[_TITLE :: len(COLUMNS)]
    return Scores(total + w.title_cover * titled / (title_lengths + 2), best, likeness, present)


def _is_strong(reading: Reading) -> bool:
    return reading.kind != "related" or reading.quality > 0.5


def _value(counts: Vector, best: Vector, lengths: Vector) -> Vector:
    """One term's worth on each page. `counts` are by reading, page and column, times quality."""
    w = WEIGHTS
    repeats = counts.sum(axis=0)[:, _BODY] + counts.sum(axis=0)[:, _PARTS]
    saturation = repeats / (repeats + w.half_repeats * (0.25 + 0.75 * lengths))
    value: Vector = best * (1 - w.length * lengths / (lengths + 1) + w.repeats * saturation)
    for column, weight in ((_TITLE, w.title), (_ADDRESS, w.address), (_SUMMARY, w.summary)):
        value += weight * np.minimum(counts[:, :, column].max(axis=0, initial=0), best)
    return value


def _closeness(pages: _Pages, places: list[Places], whole: Phrase) -> Vector:
    """The share of neighbours in the query that stand close in the page, the phrase being one."""
    found = [pages.places([whole])] if len(whole) > 1 else []
    for first, second in pairwise(places):
        low, high = (
            np.searchsorted(second, first + step) for step in (-WEIGHTS.near, WEIGHTS.near + 1)
        )
        found.append(first[high > low])
    close = np.zeros(pages.count, np.float32)
    for each in found:
        close += pages.counts(each)[:, [_TITLE, _SUMMARY, _BODY]].any(axis=1) / len(found)
    return close


def _likeness(entries: list[Entry], terms: list[Term], shares: Vector) -> Vector:
    of_pages = np.frombuffer(b"".join(entry.vector for entry in entries), np.int8)
    words = [term.meant for term in terms]
    query = vectors.words_vector(words, shares)
    # What the known words mean says little about a query whose rare words are unknown.
    known = shares @ (vectors.word_rows(words) != vectors.UNKNOWN)
    likeness: Vector = of_pages.reshape(len(entries), -1) @ query * (known / VECTOR_SCALE)
    return likeness
