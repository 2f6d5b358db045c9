"""Rahman, Chapa and Kabir's semantic similarity measure (SSM), on stored vectors.

Synonyms already share a term here. `published` has the paper's own pairwise use of WordNet.
"""

from collections.abc import Sequence

import numpy as np

from pageglean.topics.weights import Floats, Vector, weights

# Pages less similar than this are rarely on one subject.
CLOSE = 0.1
COPY = 0.9


def similarities_to(vector: Vector, others: Sequence[Vector]) -> Floats:
    """Equation 1: the weight, in both pages, of their shared keywords, over that of them all."""
    if not len(vector) or not others:
        return np.zeros(len(others))
    order = np.argsort(vector["term"])
    terms, own = vector["term"][order], weights(vector)[order]
    theirs = np.frombuffer(b"".join(others), vector.dtype)
    page = np.repeat(np.arange(len(others)), [len(other) for other in others])
    place = np.minimum(np.searchsorted(terms, theirs["term"]), len(terms) - 1)
    weight = weights(theirs)
    shared = np.bincount(
        page, (weight + own[place]) * (terms[place] == theirs["term"]), len(others)
    )
    similarities: Floats = shared / (np.bincount(page, weight, len(others)) + own.sum())
    return np.minimum(similarities, 1)
