"""Broad themes: fuzzy C-means on the spectrum of the SSM graph, as many as Xie-Beni favours."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, linkage

from pageglean.topics.fcm import Partition, fuzzy_c_means
from pageglean.topics.neighbours import neighbour_graph, profiles_of
from pageglean.topics.sparse import (
    Matrix,
    indicator,
    largest_in_rows,
    matrix,
    rows_of,
    scaled_rows,
    symmetric,
)
from pageglean.topics.validity import xie_beni
from pageglean.topics.weights import UNSHARED, Floats, Integers, Vector, joined

# Themes are broad, so a sample shows them all. It also widens a page's neighbourhood in step with
# the history, which keeps them broad.
_SAMPLED_PAGES = 3000
_NEIGHBOURS = 30
_DIMENSIONS = 40
# The steps of a random walk that the embedding stands for.
_WALK = 4
# At the paper's 2, every membership tends to 1/k.
_FUZZINESS = 1.2
_TOLERANCE = 0.01
_MOST_THEMES = 30
# Xie-Beni drifts down as themes multiply, so it chooses among partitions that fit the graph.
_LEAST_SHARE_OF_BEST_MODULARITY = 0.95
# The themes so far stay unless Xie-Beni finds them this many times worse than the best.
_LOYALTY = 1.6
# How much a page's own words count against its place in the graph.
_WEIGHT_OF_WORDS = 20
_SHARE_OF_BACKGROUND = 0.2
_PAGES_AT_ONCE = 2000


def find_themes(vectors: Sequence[Vector], earlier: Integers, most: int) -> Floats:
    """Memberships of up to `most` themes, a row a page. `earlier` is each one's theme, or -1."""
    sample, graph = _sampled_graph(vectors)
    if len(sample) <= _DIMENSIONS:
        return np.zeros((len(vectors), 0))
    partition = _best_partition(graph, earlier[sample], min(most, _MOST_THEMES, len(sample) // 4))
    return _by_words(vectors, sample, partition.memberships)


def _sampled_graph(vectors: Sequence[Vector]) -> tuple[Integers, Matrix]:
    """A sample that changes little as pages arrive, and its graph, without unconnected pages."""
    lots = {zlib.crc32(vector["term"].tobytes()): row for row, vector in enumerate(vectors)}
    sample = np.sort([lots[lot] for lot in sorted(lots)[:_SAMPLED_PAGES]])
    chosen = [vectors[row] for row in sample]
    nearest = largest_in_rows(
        neighbour_graph(chosen, profiles_of(chosen), cosine_share=0), _NEIGHBOURS
    )
    graph = symmetric(scaled_rows(nearest, nearest.sum(axis=1)))
    connected = np.flatnonzero(graph.sum(axis=1))
    return sample[connected], graph[connected][:, connected].astype(float)


def _best_partition(graph: Matrix, earlier: Integers, most: int) -> Partition:
    points = _embedding(graph)

    def settled(groups: Integers) -> Partition:
        start = indicator(groups).toarray()
        return fuzzy_c_means(points, start[:, start.any(axis=0)], _FUZZINESS, _TOLERANCE)

    # Ward's tree over the similarities gives a start for every count, with nothing left to chance.
    starts = cut_tree(linkage(points, "ward"), range(2, most + 1)).T
    partitions = [settled(start) for start in starts]
    faults = [xie_beni(points, partition) for partition in partitions]
    if 2 <= len(np.unique(earlier[earlier >= 0])) <= _MOST_THEMES:
        partitions.append(settled(earlier))
        faults.append(xie_beni(points, partitions[-1]) / _LOYALTY)
    fits = np.array([_modularity(graph, partition) for partition in partitions])
    is_unfit = fits < _LEAST_SHARE_OF_BEST_MODULARITY * fits.max()
    return partitions[int(np.lexsort((faults, is_unfit))[0])]


def _embedding(graph: Matrix) -> Floats:
    """A row of unit length a page. Pages are near if short random walks from them end alike."""
    roots = np.sqrt(graph.sum(axis=1))
    scale = sparse.diags_array(1 / roots)
    walk = scale @ graph @ scale
    # Subspace iteration, unlike Lanczos, copes with the repeated eigenvalues of separate islands.
    basis = np.random.default_rng(0).standard_normal((len(roots), min(2 * _DIMENSIONS, len(roots))))
    trivial = roots / np.linalg.norm(roots)
    for _ in range(10):
        for _ in range(6):
            basis += 2 * (walk @ basis)
        basis = np.linalg.qr(basis - np.outer(trivial, trivial @ basis)).Q
    values, rotation = np.linalg.eigh(basis.T @ (walk @ basis))
    points = basis @ rotation[:, -_DIMENSIONS:] * np.maximum(values[-_DIMENSIONS:], 0) ** _WALK
    unit: Floats = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)
    return unit.astype(np.float32)


def _modularity(graph: Matrix, partition: Partition) -> float:
    members = indicator(partition.memberships.argmax(axis=1))
    shares = (members.T @ graph @ members).toarray() / graph.sum()
    return float(np.trace(shares) - (shares.sum(axis=1) ** 2).sum())


def _by_words(vectors: Sequence[Vector], sample: Integers, memberships: Floats) -> Floats:
    """Place every page by how well each theme's words explain its own, as Naive Bayes does."""
    chosen = [vectors[row] for row in sample]
    terms = np.unique(joined(chosen)["term"])
    words = _word_counts(chosen, terms)
    prior, placed = np.log(memberships + 0.02), memberships
    for _ in range(2):
        counts = words.T @ placed
        placed = _shares(prior + _evidence(words, counts, placed))
    result = np.zeros((len(vectors), memberships.shape[1]), np.float32)
    result[sample] = placed
    rest = np.setdiff1d(np.arange(len(vectors)), sample)
    for first in range(0, len(rest), _PAGES_AT_ONCE):
        rows = rest[first : first + _PAGES_AT_ONCE]
        words = _word_counts([vectors[row] for row in rows], terms)
        result[rows] = _shares(_evidence(words, counts))
    return result


def _word_counts(vectors: Sequence[Vector], terms: Integers) -> Matrix:
    rows = joined(vectors)
    pages = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
    columns = np.minimum(np.searchsorted(terms, rows["term"]), len(terms) - 1)
    known = (terms[columns] == rows["term"]) & (rows["flags"] & UNSHARED == 0)
    counts = np.sqrt(rows["emphasis"][known], dtype=np.float32)
    return matrix(counts, pages[known], columns[known], (len(vectors), len(terms)))


def _evidence(words: Matrix, counts: Floats, own: Floats | None = None) -> Floats:
    """Mean log-likelihoods of the pages' words. `own` takes a page's part out of the counts."""
    background = _SHARE_OF_BACKGROUND * counts.sum(axis=1) / max(counts.sum(), 1) + 1e-12
    scales = (1 - _SHARE_OF_BACKGROUND) / np.maximum(counts.sum(axis=0), 1)
    if own is None:
        sums = words @ np.log(counts * scales + background[:, None])
    else:
        pages, sums = rows_of(words), np.zeros(own.shape)
        for theme, scale in enumerate(scales):
            others = np.maximum(counts[words.indices, theme] - words.data * own[pages, theme], 0)
            logs = np.log(others * scale + background[words.indices])
            sums[:, theme] = np.bincount(pages, words.data * logs, len(own))
    evidence: Floats = _WEIGHT_OF_WORDS * sums / np.maximum(words.sum(axis=1), 1)[:, None]
    return evidence


def _shares(logs: Floats) -> Floats:
    odds = np.exp(logs - logs.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
