"""How alike two pages are: Rahman, Chapa and Kabir's measure (SSM), with a share of cosine.

Synonyms already share a term here. `published` has the paper's own pairwise use of WordNet.
"""

from collections.abc import Sequence

import numpy as np

from pageglean.topics.weights import UNSHARED, Floats, Integers, Vector, joined, weights

# Pages less similar than this are rarely on one subject.
CLOSE = 0.1
# SSM rewards a wide overlap, and cosine agreement on the few main keywords.
COSINE_SHARE = 0.4
# Nothing can match a keyword that no other page has, so it counts less against a match.
_UNSHARED_WEIGHT = 0.4
_SIEVE = 1 << 14
# Copies have this share of their keywords in common. A product's variants have other titles.
_COPIED_SHARE, _COPIED_SHARE_UNDER_ONE_TITLE = 0.98, 0.85


def similarities_to(
    vector: Vector,
    others: Sequence[Vector],
    sizes: Floats | None = None,
    cosine_share: float = COSINE_SHARE,
) -> Floats:
    """From 0 to 1. `sizes` is `sizes_of([vector, *others])`, for a caller that has it at hand."""
    if not len(vector) or not others:
        return np.zeros(len(others))
    totals, lengths = (sizes_of([vector, *others]) if sizes is None else sizes).T
    page, own, theirs = shared_keywords(vector, others)
    # Equation 1: the weight, in both pages, of the keywords they share, over that of them all.
    ssm = np.bincount(page, weights(own) + weights(theirs), len(others)) / (totals[0] + totals[1:])
    product = np.bincount(page, _coordinate(own) * _coordinate(theirs), len(others))
    cosine = product / (lengths[0] * lengths[1:])
    similarities: Floats = np.minimum(ssm + cosine_share * (cosine - ssm), 1)
    return similarities


def are_copies(first: Vector, second: Vector, have_one_title: bool) -> bool:
    share = _COPIED_SHARE_UNDER_ONE_TITLE if have_one_title else _COPIED_SHARE
    least = share * max(len(first), len(second))
    return min(len(first), len(second)) >= least and (
        len(set(first["term"].tolist()).intersection(second["term"].tolist())) >= least
    )


def shared_keywords(vector: Vector, others: Sequence[Vector]) -> tuple[Integers, Vector, Vector]:
    """For each match: which of `others` has it, the row of `vector`, and that page's row."""
    theirs = joined(others)
    terms = theirs["term"]
    # Few keywords match, so a sieve on the low bits saves most of the searching.
    sieve = np.zeros(_SIEVE, bool)
    sieve[vector["term"] % _SIEVE] = True
    rows = np.flatnonzero(sieve.take(terms & (_SIEVE - 1)))
    order = np.argsort(vector["term"])
    own = vector.take(order.take(np.searchsorted(vector["term"][order], terms[rows]), mode="clip"))
    matches = np.flatnonzero(own["term"] == terms[rows])
    rows = rows[matches]
    ends = np.cumsum([len(other) for other in others])
    return np.searchsorted(ends, rows, "right"), own.take(matches), theirs.take(rows)


def sizes_of(vectors: Sequence[Vector]) -> Floats:
    """A row a page: its total weight and its length, the denominators of SSM and cosine."""
    rows = joined(vectors)
    page = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
    share = np.where(rows["flags"] & UNSHARED, np.float32(_UNSHARED_WEIGHT), np.float32(1))
    totals = np.bincount(page, share * weights(rows), len(vectors))
    lengths = np.sqrt(np.bincount(page, (share * _coordinate(rows)) ** 2, len(vectors)))
    return np.maximum(np.stack((totals, lengths), axis=1), 1e-9)


def _coordinate(rows: Vector) -> Floats:
    """Cosine multiplies two weights, so each has the root of the rarity."""
    coordinate: Floats = rows["emphasis"] * np.sqrt(rows["rarity"], dtype=np.float32)
    return coordinate
