"""Broad clusters: fuzzy C-means on the spectrum of the SSM graph, then merging by vocabulary."""

import zlib
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pageglean.topics.cluster_merging import merge_by_vocabulary
from pageglean.topics.fcm import Partition, fuzzy_c_means
from pageglean.topics.neighbours import neighbour_graph, profiles_of
from pageglean.topics.settings import CLUSTERS
from pageglean.topics.sparse import (
    Matrix,
    indicator,
    keyword_matrix,
    largest_in_rows,
    rows_of,
    scaled_rows,
    symmetric,
)
from pageglean.topics.validity import xie_beni
from pageglean.topics.weights import Floats, Integers, Vector, count_terms, has_text

_PAGES_AT_ONCE = 2000


def find_clusters(vectors: Sequence[Vector], earlier: Integers, most: int) -> Floats:
    """Memberships of up to `most` themes, a row a page. `earlier` is each one's theme, or -1."""
    # A title's few words show its subject but not its field, so it only follows its topic.
    with_text = np.flatnonzero([has_text(vector) for vector in vectors])
    if len(with_text) <= CLUSTERS.dimensions:
        return np.zeros((len(vectors), 0))
    sample, graph = _sampled_graph(vectors, with_text)
    if len(sample) <= CLUSTERS.dimensions:
        return np.zeros((len(vectors), 0))
    partition = _best_partition(
        graph, earlier[sample], min(most, CLUSTERS.most_themes, len(sample) // 4)
    )
    chosen = [vectors[row] for row in sample]
    terms, _ = count_terms(chosen)
    words = keyword_matrix(chosen, terms)
    shares = _settled(merge_by_vocabulary(words, partition.memberships), words, graph)
    shares = _settled(
        merge_by_vocabulary(words, shares, CLUSTERS.least_share_of_theme), words, graph
    )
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
    sample = np.sort([lots[lot] for lot in sorted(lots)[: CLUSTERS.sampled_pages]])
    chosen = [vectors[row] for row in sample]
    nearest = largest_in_rows(
        neighbour_graph(chosen, profiles_of(chosen)).similarity(), CLUSTERS.neighbours
    )
    graph = symmetric(scaled_rows(nearest, nearest.sum(axis=1)))
    connected = np.flatnonzero(graph.sum(axis=1))
    return sample[connected], graph[connected][:, connected].astype(float)


def _best_partition(graph: Matrix, earlier: Integers, most: int) -> Partition:
    # Slow to import, and most regroupings make no clusters.
    from scipy.cluster.hierarchy import cut_tree, linkage

    points = np.hstack((_embedding(graph), CLUSTERS.loyalty * indicator(earlier).toarray()))
    # Ward's tree over the similarities gives a start for every count, with nothing left to chance.
    starts = cut_tree(linkage(points, "ward"), range(2, most + 1)[-CLUSTERS.counts_tried :]).T
    partitions = (
        fuzzy_c_means(points, indicator(start).toarray(), CLUSTERS.fuzziness, CLUSTERS.tolerance)
        for start in starts
    )
    return min(partitions, key=lambda partition: xie_beni(points, partition))


def _embedding(graph: Matrix) -> Floats:
    """A row of unit length a page. Pages are near if short random walks from them end alike."""
    roots = np.sqrt(graph.sum(axis=1))
    scale = sparse.diags_array(1 / roots)
    walk = scale @ graph @ scale
    # Subspace iteration, unlike Lanczos, copes with the repeated eigenvalues of separate islands.
    basis = np.random.default_rng(0).standard_normal(
        (len(roots), min(2 * CLUSTERS.dimensions, len(roots)))
    )
    trivial = roots / np.linalg.norm(roots)
    for _ in range(10):
        for _ in range(6):
            basis += 2 * (walk @ basis)
        basis = np.linalg.qr(basis - np.outer(trivial, trivial @ basis)).Q
    values, rotation = np.linalg.eigh(basis.T @ (walk @ basis))
    points = (
        basis
        @ rotation[:, -CLUSTERS.dimensions :]
        * np.maximum(values[-CLUSTERS.dimensions :], 0) ** CLUSTERS.walk
    )
    unit: Floats = points / np.maximum(np.linalg.norm(points, axis=1, keepdims=True), 1e-12)
    return unit.astype(np.float32)


def _settled(shares: Floats, words: Matrix, graph: Matrix) -> Floats:
    """Place each page by its neighbours' themes, and by its own words as Naive Bayes does."""
    steps = scaled_rows(graph, graph.sum(axis=1))
    for _ in range(CLUSTERS.rounds_by_words):
        shares = _shares(np.log(steps @ shares + 0.02) + _evidence(words, words.T @ shares, shares))
    return shares


def _evidence(words: Matrix, counts: Floats, own: Floats | None = None) -> Floats:
    """Mean log-likelihoods of the pages' words. `own` takes a page's part out of the counts."""
    background = CLUSTERS.share_of_background * counts.sum(axis=1) / max(counts.sum(), 1) + 1e-12
    scales = (1 - CLUSTERS.share_of_background) / np.maximum(counts.sum(axis=0), 1)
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
    evidence: Floats = CLUSTERS.weight_of_words * sums / np.maximum(words.sum(axis=1), 1)[:, None]
    return evidence


def _shares(logs: Floats) -> Floats:
    odds = np.exp(logs - logs.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
