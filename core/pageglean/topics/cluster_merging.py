"""Merge clusters that favour the same words, as football, rugby and tennis do.

The neighbour graph cannot show this, since each page's nearest are all of its own sport.
"""

import numpy as np

from pageglean.topics.settings import CLUSTERS
from pageglean.topics.sparse import Matrix, indicator, row_products, unit_rows
from pageglean.topics.weights import Floats


def merge_by_vocabulary(words: Matrix, memberships: Floats, least_share: float = 0) -> Floats:
    """The memberships of the merged clusters, each the sum of its parts'.

    A cluster with less than `least_share` of the pages joins any that it is at all like.
    """
    used, cluster = np.unique(memberships.argmax(axis=1), return_inverse=True)
    members, sizes = indicator(cluster).T, np.bincount(cluster)
    totals = (members @ words).toarray()
    is_common = totals.max(axis=0) < CLUSTERS.own_word * totals.sum(axis=0)
    pages = unit_rows(words[:, np.flatnonzero(is_common)])
    sums, selves = members @ pages, members @ row_products(pages, pages)
    # The mean cosine between two clusters' pages, leaving out each page's with itself.
    pairs = np.maximum(np.outer(sizes, sizes) - np.diag(sizes), 1)
    cosines = np.maximum((sums @ sums.T).toarray() - np.diag(selves), 0) / pairs
    largest = max(CLUSTERS.largest_share * len(cluster), CLUSTERS.least_divided)
    waiting = [list(range(len(used)))]
    themes: list[list[int]] = []
    while waiting:
        among = waiting.pop()
        own = cosines[np.ix_(among, among)]
        for part in _merged(own, sizes[among].astype(float), least_share * len(cluster)):
            theme = [among[place] for place in part]
            is_divided = sizes[theme].sum() > largest and len(theme) < len(among)
            (waiting if is_divided else themes).append(theme)
    return np.stack([memberships[:, used[theme]].sum(axis=1) for theme in themes], axis=1)


def _merged(cosines: Floats, sizes: Floats, least_size: float) -> list[list[int]]:
    """Join the best pair while they depart from the average of these clusters in the same way."""
    centring = np.eye(len(sizes)) - sizes / sizes.sum()
    covariances = centring @ cosines @ centring.T
    parts = [[cluster] for cluster in range(len(sizes))]
    while len(parts) > 1:
        shares = np.array([sizes * np.isin(range(len(sizes)), part) for part in parts])
        between = shares @ covariances @ shares.T
        spreads = np.sqrt(np.maximum(np.diag(between), 1e-9))
        is_small = shares.sum(axis=1) < least_size
        allowance = CLUSTERS.least_correlation * (is_small[:, None] | is_small)
        correlations = np.triu(between / np.outer(spreads, spreads) + allowance, 1)
        first, second = divmod(int(correlations.argmax()), len(parts))
        if correlations[first, second] < CLUSTERS.least_correlation:
            break
        parts[first] += parts.pop(second)
    return parts
