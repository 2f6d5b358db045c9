"""Fuzzy C-means (Dunn, 1974; Bezdek, 1981)."""

from typing import NamedTuple

import numpy as np

from pageglean.topics.weights import Floats

_MOST_ROUNDS = 100
_TOLERANCE = 1e-3
_TINY = 1e-12


class Partition(NamedTuple):
    memberships: Floats
    """A row a point and a column a cluster. Each row sums to 1."""
    centres: Floats
    fuzziness: float


def fuzzy_c_means(
    points: Floats, start: Floats, fuzziness: float, tolerance: float = _TOLERANCE
) -> Partition:
    """Alternate centres and memberships, from the memberships `start`, until they settle."""
    if fuzziness <= 1:
        raise ValueError(f"the fuzziness must be over 1, not {fuzziness}")
    memberships = start
    for _ in range(_MOST_ROUNDS):
        centres = centres_of(points, memberships, fuzziness)
        earlier = memberships
        memberships = memberships_at(squared_distances(points, centres), fuzziness)
        if np.abs(memberships - earlier).max() < tolerance:
            break
    return Partition(memberships, centres, fuzziness)


def centres_of(points: Floats, memberships: Floats, fuzziness: float) -> Floats:
    pull = memberships**fuzziness
    centres: Floats = pull.T @ points / np.maximum(pull.sum(axis=0), _TINY)[:, None]
    return centres


def memberships_at(distances: Floats, fuzziness: float) -> Floats:
    """Memberships from squared distances. An infinite distance gives none."""
    distances = np.maximum(distances, _TINY)
    # Dividing by the least distance first keeps the power from overflowing.
    closeness = (distances.min(axis=1, keepdims=True) / distances) ** (1 / (fuzziness - 1))
    memberships: Floats = closeness / closeness.sum(axis=1, keepdims=True)
    return memberships


def squared_distances(points: Floats, centres: Floats) -> Floats:
    lengths = np.einsum("ij,ij->i", points, points)[:, None] + (centres**2).sum(axis=1)
    distances: Floats = np.maximum(lengths - 2 * points @ centres.T, 0)
    return distances


def random_start(points: int, clusters: int, seed: int = 0) -> Floats:
    return np.random.default_rng(seed).dirichlet(np.ones(clusters), points)


def similarity_start(similarities: Floats, clusters: int) -> Floats:
    """The paper's start: each page's similarities to one seed page a cluster, summing to 1.

    The paper does not say which pages. Each seed here adds most to how well all are represented.
    """
    if not 0 < clusters <= len(similarities):
        raise ValueError(f"{len(similarities)} pages cannot make {clusters} clusters")
    seeds: list[int] = []
    represented = np.zeros(len(similarities), similarities.dtype)
    for _ in range(clusters):
        gains = np.maximum(similarities, represented).sum(axis=1)
        gains[seeds] = -np.inf
        seeds.append(int(gains.argmax()))
        represented = np.maximum(represented, similarities[seeds[-1]])
    start = np.maximum(similarities[:, seeds], _TINY)
    memberships: Floats = start / start.sum(axis=1, keepdims=True)
    return memberships
