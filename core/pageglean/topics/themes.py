"""Broad themes: fuzzy C-means on the spectrum of the SSM graph, then merging by vocabulary."""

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
    keyword_matrix,
    largest_in_rows,
    rows_of,
    scaled_rows,
    symmetric,
)
from pageglean.topics.theme_merging import merge_by_vocabulary
from pageglean.topics.validity import xie_beni
from pageglean.topics.weights import Floats, Integers, Vector, count_terms, has_text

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
# Xie-Beni is nearly flat over small counts, so it only chooses among this many of the largest.
_COUNTS_TRIED = 6
# How far apart pages of different themes so far are set, so that themes do not flicker.
_LOYALTY = 0.4
# How much a page's own words count against its place in the graph.
_WEIGHT_OF_WORDS = 30
_SHARE_OF_BACKGROUND = 0.6
_ROUNDS_BY_WORDS = 3
_LEAST_SHARE_OF_THEME = 0.03
_PAGES_AT_ONCE = 2000


def find_themes(vectors: Sequence[Vector], earlier: Integers, most: int) -> Floats:
    """Memberships of up to `most` themes, a row a page. `earlier` is each one's theme, or -1."""
    # A title's few words show its subject but not its field, so it only follows its topic.
    with_text = np.flatnonzero([has_text(vector) for vector in vectors])
    if len(with_text) <= _DIMENSIONS:
        return np.zeros((len(vectors), 0))
    sample, graph = _sampled_graph(vectors, with_text)
    if len(sample) <= _DIMENSIONS:
        return np.zeros((len(vectors), 0))
    partition = _best_partition(graph, earlier[sample], min(most, _MOST_THEMES, len(sample) // 4))
    chosen = [vectors[row] for row in sample]
    terms, _ = count_terms(chosen)
    words = keyword_matrix(chosen, terms)
    shares = _settled(merge_by_vocabulary(words, partition.memberships), words, graph)
    shares = _settled(merge_by_vocabulary(words, shares, _LEAST_SHARE_OF_THEME), words, graph)
    counts, result = words.T @ shares, np.zeros((len(vectors), shares.shape[1]), np.float32)
    for first in range(0, len(with_text), _PAGES_AT_ONCE):
        rows = with_text[first : first + _PAGES_AT_ONCE]
        own = keyword_matrix([vectors[row] for row in rows], terms)
        result[rows] = _shares(_evidence(own, counts))
    result[sample] = shares
    return result


def _sampled_graph(vectors: Sequence[Vector], rows: Integers) -> tuple[Integers, Matrix]:
    """A sample that changes little as pages arrive, and its graph, without unconnected pages."""
    lots = {zlib.crc32(vectors[row]["term"].tobytes()): row for row in rows.tolist()}
    sample = np.sort([lots[lot] for lot in sorted(lots)[:_SAMPLED_PAGES]])
    chosen = [vectors[row] for row in sample]
    nearest = largest_in_rows(
        neighbour_graph(chosen, profiles_of(chosen)).similarity(), _NEIGHBOURS
    )
    graph = symmetric(scaled_rows(nearest, nearest.sum(axis=1)))
    connected = np.flatnonzero(graph.sum(axis=1))
    return sample[connected], graph[connected][:, connected].astype(float)


def _best_partition(graph: Matrix, earlier: Integers, most: int) -> Partition:
    points = np.hstack((_embedding(graph), _LOYALTY * indicator(earlier).toarray()))
    # Ward's tree over the similarities gives a start for every count, with nothing left to chance.
    starts = cut_tree(linkage(points, "ward"), range(2, most + 1)[-_COUNTS_TRIED:]).T
    partitions = (
        fuzzy_c_means(points, indicator(start).toarray(), _FUZZINESS, _TOLERANCE)
        for start in starts
    )
    return min(partitions, key=lambda partition: xie_beni(points, partition))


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


def _settled(shares: Floats, words: Matrix, graph: Matrix) -> Floats:
    """Place each page by its neighbours' themes, and by its own words as Naive Bayes does."""
    steps = scaled_rows(graph, graph.sum(axis=1))
    for _ in range(_ROUNDS_BY_WORDS):
        shares = _shares(np.log(steps @ shares + 0.02) + _evidence(words, words.T @ shares, shares))
    return shares


def _evidence(words: Matrix, counts: Floats, own: Floats | None = None) -> Floats:
    """Mean log-likelihoods of the pages' words. `own` takes a page's part out of the counts."""
    background = _SHARE_OF_BACKGROUND * counts.sum(axis=1) / max(counts.sum(), 1) + 1e-12
    scales = (1 - _SHARE_OF_BACKGROUND) / np.maximum(counts.sum(axis=0), 1)
    if own is None:
        sums = words @ np.log(counts * scales + background[:, None])
    else:
        pages, sums = rows_of(words), np.zeros(own.shape)
        floor = background[words.indices].astype(np.float32)
        for theme, scale in enumerate(scales.tolist()):
            total, share = (column[:, theme].astype(np.float32) for column in (counts, own))
            others = np.maximum(total.take(words.indices) - words.data * share.take(pages), 0)
            logs = np.log(others * scale + floor)
            sums[:, theme] = np.bincount(pages, words.data * logs, len(own))
    evidence: Floats = _WEIGHT_OF_WORDS * sums / np.maximum(words.sum(axis=1), 1)[:, None]
    return evidence


def _shares(logs: Floats) -> Floats:
    odds = np.exp(logs - logs.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
