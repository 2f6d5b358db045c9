"""How alike two pages are: Rahman, Chapa and Kabir's measure (SSM), with a share of cosine.

Synonyms already share a term here. `published` has the paper's own pairwise use of WordNet.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from pageglean.topics.settings import LIKENESS
from pageglean.topics.weights import STEPS, UNSHARED, Floats, Integers, Vector, joined

_LEVELS = np.arange(256, dtype=np.float32) / STEPS
# Each has a row a rarity and a column an emphasis.
_SSM_WEIGHTS = np.outer(_LEVELS**0.3, np.sqrt(_LEVELS))
_COSINE_WEIGHTS = np.outer(np.sqrt(_LEVELS), np.expm1(_LEVELS) ** LIKENESS.steepness)

_Values = TypeVar("_Values", bound=Floats)


class Likeness(NamedTuple, Generic[_Values]):
    """Two measures from 0 to 1, for a row of pages or a matrix of them."""

    ssm: _Values
    """On nearly even weights, so it rewards a wide overlap: the same field."""
    cosine: _Values
    """On steep weights, so it rewards agreement on the few main keywords: the same subject."""

    def similarity(self) -> _Values:
        """What similar pages are ranked by, and themes made from."""
        return self._blend(LIKENESS.cosine_in_similarity)

    def closeness(self) -> _Values:
        """What specific topics are made from, and what says that nothing is close."""
        return self._blend(LIKENESS.cosine_in_closeness)

    def _blend(self, share: float) -> _Values:
        return (1 - share) * self.ssm + share * self.cosine  # type: ignore[return-value]


def likeness_to(
    vector: Vector, others: Sequence[Vector], sizes: Floats | None = None
) -> Likeness[Floats]:
    """`sizes` is `sizes_of([vector, *others])`, for a caller that has it at hand."""
    if not len(vector) or not others:
        return Likeness(np.zeros(len(others)), np.zeros(len(others)))
    totals, lengths = (sizes_of([vector, *others]) if sizes is None else sizes).T
    page, own, theirs = _shared_keywords(vector, others)
    # Equation 1: the weight, in both pages, of the keywords they share, over that of them all.
    shared = np.bincount(page, _SSM_WEIGHTS.take(own) + _SSM_WEIGHTS.take(theirs), len(others))
    products = _COSINE_WEIGHTS.take(own) * _COSINE_WEIGHTS.take(theirs)
    product = np.bincount(page, products, len(others))
    return Likeness(
        np.minimum(shared / (totals[0] + totals[1:]), 1),
        np.minimum(product / (lengths[0] * lengths[1:]), 1),
    )


def are_copies(first: Vector, second: Vector, have_one_title: bool) -> bool:
    share = LIKENESS.copied_share_under_one_title if have_one_title else LIKENESS.copied_share
    least = share * max(len(first), len(second))
    if min(len(first), len(second)) < least:
        return False
    return len(np.intersect1d(first["term"], second["term"], assume_unique=True)) >= least


def _shared_keywords(vector: Vector, others: Sequence[Vector]) -> tuple[Integers, ...]:
    """For each match: which of `others` has it, and its `_cells` in `vector` and in that page."""
    theirs = joined(others)
    own_terms, terms = vector["term"], theirs["term"].copy()
    # A table on a term's low 16 bits is faster than a binary search.
    table, slots, places = np.zeros(1 << 16, np.uint16), own_terms & 0xFFFF, np.arange(len(vector))
    table[slots] = places
    own = table.take(terms & 0xFFFF)
    for displaced in np.flatnonzero(table[slots] != places):
        own[terms == own_terms[displaced]] = displaced
    rows = np.flatnonzero(own_terms.take(own) == terms)
    pages = np.arange(len(others)).repeat([len(other) for other in others])
    return pages[rows], _cells(vector)[own[rows]], _cells(theirs)[rows]


def sizes_of(vectors: Sequence[Vector]) -> Floats:
    """A row a page: its total weight and its length, the denominators of SSM and cosine."""
    rows = joined(vectors)
    page = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
    share = np.where(rows["flags"] & UNSHARED, np.float32(LIKENESS.unshared_weight), np.float32(1))
    totals = np.bincount(page, share * ssm_weights(rows), len(vectors))
    lengths = np.sqrt(np.bincount(page, (share * cosine_weights(rows)) ** 2, len(vectors)))
    return np.maximum(np.stack((totals, lengths), axis=1), 1e-9)


def ssm_weights(rows: Vector) -> Floats:
    return _SSM_WEIGHTS.take(_cells(rows))


def cosine_weights(rows: Vector) -> Floats:
    return _COSINE_WEIGHTS.take(_cells(rows))


def _cells(rows: Vector) -> Integers:
    """Emphasis and rarity lie side by side, so together they read as a place in a table."""
    return rows.view("<u2")[2::4]
