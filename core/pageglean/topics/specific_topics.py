"""Specific topics: dense groups of neighbours seed fuzzy C-means, however many there are."""

import numpy as np
from scipy import sparse

from pageglean.topics.communities import find_communities
from pageglean.topics.fcm import memberships_at
from pageglean.topics.settings import TOPICS
from pageglean.topics.sparse import (
    Matrix,
    indicator,
    largest_in_rows,
    matrix,
    row_maxima,
    row_products,
    rows_of,
    scaled_rows,
    symmetric,
    unit_rows,
    with_values,
)
from pageglean.topics.weights import Floats, Integers


def find_topics(similarities: Matrix, profiles: Matrix, earlier: Integers) -> Matrix:
    """Memberships, a row a page. `earlier` is each page's topic so far, or -1."""
    graph = _affinities(similarities, earlier)
    seeds = find_communities(graph, TOPICS.resolution)
    seeds = _merge_alike(seeds, graph, profiles)
    seeds = np.where(np.bincount(seeds)[seeds] > 1, seeds, -1)
    return _checked_by_words(_fuzzy_memberships(graph, indicator(seeds)), profiles)


def _affinities(similarities: Matrix, earlier: Integers) -> Matrix:
    """Each page shares one vote among its nearest. A stray page has no edges."""
    nearest = largest_in_rows(similarities, TOPICS.neighbours)
    usual = nearest.sum(axis=1) / TOPICS.neighbours
    least = np.clip(
        TOPICS.least_share_of_usual * usual, TOPICS.least_similarity, TOPICS.sure_similarity
    )
    values = nearest.data**TOPICS.sharpness * (nearest.data >= least[nearest.indices])
    own, theirs = earlier[rows_of(nearest)], earlier[nearest.indices]
    graph = with_values(nearest, values * np.where((own == theirs) & (own >= 0), TOPICS.loyalty, 1))
    return symmetric(scaled_rows(graph, graph.sum(axis=1)))


def _merge_alike(groups: Integers, graph: Matrix, profiles: Matrix) -> Integers:
    """Rejoin the pieces of a large topic, which no keyword tells apart."""
    for _ in range(TOPICS.merging_rounds):
        members = indicator(groups)
        ties = (members.T @ graph @ members).tocsr()
        ties = largest_in_rows(with_values(ties, ties.data * (ties.indices != rows_of(ties))), 3)
        ties = sparse.triu(symmetric(ties), format="csr")
        likeness = _likeness(rows_of(ties), ties.indices, members, profiles)
        best, _ = row_maxima(
            symmetric(with_values(ties, likeness * (likeness >= TOPICS.least_likeness)))
        )
        own = np.arange(len(best))
        rank = np.bincount(groups) * len(own) - own
        joins = (best >= 0) & (rank[best] > rank)
        # A group does not join one that is moving too, or chains would form.
        joins &= ~joins[best]
        if not joins.any():
            break
        groups = np.unique(np.where(joins, best, own), return_inverse=True)[1][groups]
    return groups


def _likeness(first: Integers, second: Integers, members: Matrix, profiles: Matrix) -> Floats:
    """For pairs of groups, the mean cosine between their pages over the mean within them."""
    sums, sizes = (members.T @ profiles).tocsr(), members.sum(axis=0)
    sums.sort_indices()
    pairs = np.maximum(sizes * (sizes - 1), 1)
    within = np.where(sizes > 1, np.maximum(row_products(sums, sums) - sizes, 1e-6) / pairs, 1)
    between = _products(sums, first, sums, second) / (sizes[first] * sizes[second])
    likeness: Floats = between / np.sqrt(within[first] * within[second])
    main_keyword, _ = row_maxima(sums)
    bonus = TOPICS.likeness_of_namesakes * (main_keyword[first] == main_keyword[second])
    is_large = sizes[first] + sizes[second] > TOPICS.usable_size
    return np.where(
        is_large, likeness * (likeness >= TOPICS.least_likeness_of_large), likeness + bonus
    )


def _fuzzy_memberships(graph: Matrix, seeds: Matrix) -> Matrix:
    """Fuzzy C-means on where each page's neighbours are. A page weighs only topics it touches."""
    points = unit_rows(largest_in_rows((graph @ seeds).tocsr(), TOPICS.topics_considered))
    points.sort_indices()
    pages, topics = rows_of(points), points.indices
    places = np.arange(points.nnz) - points.indptr[pages]
    memberships = seeds
    for _ in range(TOPICS.rounds):
        pull = memberships.power(TOPICS.fuzziness).T.tocsr()
        centres = scaled_rows(pull, pull.sum(axis=1)) @ points
        centres.sort_indices()
        distances = np.full((points.shape[0], TOPICS.topics_considered), 1e9)
        distances[pages, places] = (
            1
            + row_products(centres, centres)[topics]
            - 2 * _products(points, pages, centres, topics)
        )
        shares = memberships_at(distances, TOPICS.fuzziness)[pages, places]
        memberships = matrix(shares, pages, topics, seeds.shape)
    return memberships


def _checked_by_words(memberships: Matrix, profiles: Matrix) -> Matrix:
    """Weigh in each page's mean cosine with a topic's other pages.

    A few neighbours can draw a stray into a topic, or hide the second subject of a page.
    """
    pages, topics = rows_of(memberships), memberships.indices
    is_own = row_maxima(memberships)[0][pages] == topics
    members = with_values(memberships, is_own)
    sums, sizes = (members.T @ profiles).tocsr(), members.sum(axis=0)
    sums.sort_indices()
    fits = (_products(profiles, pages, sums, topics) - is_own) / np.maximum(
        sizes[topics] - is_own, 1
    )
    usual = np.bincount(topics, fits * is_own, len(sizes)) / np.maximum(sizes, 1)
    by_words = with_values(memberships, np.maximum(fits, 1e-3) ** TOPICS.sharpness_of_fit)
    shares = (1 - TOPICS.share_of_words) * memberships.data
    shares += TOPICS.share_of_words * scaled_rows(by_words, by_words.sum(axis=1)).data
    return with_values(memberships, shares * (fits >= TOPICS.least_fit * usual[topics]))


def _products(first: Matrix, rows: Integers, second: Matrix, other_rows: Integers) -> Floats:
    """The products of pairs of rows, in parts so that memory stays small."""
    sizes = np.diff(first.indptr)[rows] + np.diff(second.indptr)[other_rows]
    parts = np.array_split(np.arange(len(rows)), 1 + int(sizes.sum()) // 2_000_000)
    return np.concatenate([row_products(first[rows[p]], second[other_rows[p]]) for p in parts])
