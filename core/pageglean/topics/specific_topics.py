"""Specific topics: dense groups of neighbours seed fuzzy C-means, however many there are."""

import numpy as np
from scipy import sparse

from pageglean.topics.communities import find_communities
from pageglean.topics.fcm import memberships_at
from pageglean.topics.similarity import CLOSE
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

_NEIGHBOURS = 8
_SHARPNESS = 1.8
_RESOLUTION = 0.02
# An edge needs this share of the similarity that its target's own edges have, within these bounds.
_LEAST_SHARE_OF_USUAL = 0.62
_LEAST_SIMILARITY = 0.85 * CLOSE
_SURE_SIMILARITY = 1.5 * CLOSE
# An edge within an earlier topic weighs this much more, so that topics do not flicker.
_LOYALTY = 1.5
# Groups merge if their pages are this nearly as like each other's as their own.
_LEAST_LIKENESS = 0.65
# Less will do for groups with one main keyword, which would otherwise compete for a label.
_LIKENESS_OF_NAMESAKES = 0.3
# Cutting a large topic up makes each piece look tighter than it is, so large groups need less too.
_LIKENESS_OF_LARGE_GROUPS = 0.15
_SIZES_FROM_SMALL_TO_LARGE = (20, 35)
# A page leaves a topic that it is less like than this share of what the members usually are.
_LEAST_FIT = 0.37
_SHARE_OF_WORDS = 0.6
_SHARPNESS_OF_FIT = 3
_MERGING_ROUNDS = 12
_FUZZINESS = 1.6
_ROUNDS = 3
_TOPICS_CONSIDERED = 5


def find_topics(similarities: Matrix, profiles: Matrix, earlier: Integers) -> Matrix:
    """Memberships, a row a page. `earlier` is each page's topic so far, or -1."""
    graph = _affinities(similarities, earlier)
    seeds = find_communities(graph, _RESOLUTION)
    seeds = _merge_alike(seeds, graph, profiles)
    seeds = np.where(np.bincount(seeds)[seeds] > 1, seeds, -1)
    return _checked_by_words(_fuzzy_memberships(graph, indicator(seeds)), profiles)


def _affinities(similarities: Matrix, earlier: Integers) -> Matrix:
    """Each page shares one vote among its nearest. A stray page has no edges."""
    nearest = largest_in_rows(similarities, _NEIGHBOURS)
    usual = nearest.sum(axis=1) / _NEIGHBOURS
    least = np.clip(_LEAST_SHARE_OF_USUAL * usual, _LEAST_SIMILARITY, _SURE_SIMILARITY)
    values = nearest.data**_SHARPNESS * (nearest.data >= least[nearest.indices])
    own, theirs = earlier[rows_of(nearest)], earlier[nearest.indices]
    graph = with_values(nearest, values * np.where((own == theirs) & (own >= 0), _LOYALTY, 1))
    return symmetric(scaled_rows(graph, graph.sum(axis=1)))


def _merge_alike(groups: Integers, graph: Matrix, profiles: Matrix) -> Integers:
    """Rejoin the pieces of a large topic, which no keyword tells apart."""
    for _ in range(_MERGING_ROUNDS):
        members = indicator(groups)
        ties = (members.T @ graph @ members).tocsr()
        ties = largest_in_rows(with_values(ties, ties.data * (ties.indices != rows_of(ties))), 3)
        ties = sparse.triu(symmetric(ties), format="csr")
        likeness = _likeness(rows_of(ties), ties.indices, members, profiles)
        best, _ = row_maxima(symmetric(with_values(ties, likeness * (likeness >= _LEAST_LIKENESS))))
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
    likeness[main_keyword[first] == main_keyword[second]] += _LIKENESS_OF_NAMESAKES
    together = sizes[first] + sizes[second]
    likeness += np.interp(together, _SIZES_FROM_SMALL_TO_LARGE, (0, _LIKENESS_OF_LARGE_GROUPS))
    return likeness


def _fuzzy_memberships(graph: Matrix, seeds: Matrix) -> Matrix:
    """Fuzzy C-means on where each page's neighbours are. A page weighs only topics it touches."""
    points = unit_rows(largest_in_rows((graph @ seeds).tocsr(), _TOPICS_CONSIDERED))
    points.sort_indices()
    pages, topics = rows_of(points), points.indices
    places = np.arange(points.nnz) - points.indptr[pages]
    memberships = seeds
    for _ in range(_ROUNDS):
        pull = memberships.power(_FUZZINESS).T.tocsr()
        centres = scaled_rows(pull, pull.sum(axis=1)) @ points
        centres.sort_indices()
        distances = np.full((points.shape[0], _TOPICS_CONSIDERED), 1e9)
        distances[pages, places] = (
            1
            + row_products(centres, centres)[topics]
            - 2 * _products(points, pages, centres, topics)
        )
        shares = memberships_at(distances, _FUZZINESS)[pages, places]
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
    by_words = with_values(memberships, np.maximum(fits, 1e-3) ** _SHARPNESS_OF_FIT)
    shares = (1 - _SHARE_OF_WORDS) * memberships.data
    shares += _SHARE_OF_WORDS * scaled_rows(by_words, by_words.sum(axis=1)).data
    return with_values(memberships, shares * (fits >= _LEAST_FIT * usual[topics]))


def _products(first: Matrix, rows: Integers, second: Matrix, other_rows: Integers) -> Floats:
    """The products of pairs of rows, in parts so that memory stays small."""
    sizes = np.diff(first.indptr)[rows] + np.diff(second.indptr)[other_rows]
    parts = np.array_split(np.arange(len(rows)), 1 + int(sizes.sum()) // 2_000_000)
    return np.concatenate([row_products(first[rows[p]], second[other_rows[p]]) for p in parts])
