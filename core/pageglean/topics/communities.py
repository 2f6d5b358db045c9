"""Dense groups in a graph, by the Louvain method with a constant resolution.

A group scores its edges' weight less `resolution` for each pair of members (Traag's constant Potts
model). Modularity would instead swallow small groups as the history grows.
"""

import numpy as np

from pageglean.topics.sparse import Matrix, indicator
from pageglean.topics.weights import Floats, Integers


def find_communities(graph: Matrix, resolution: float) -> Integers:
    """Each node's community in a symmetric graph. Nothing is random."""
    return _communities(graph, np.ones(graph.shape[0]), resolution)


def _communities(graph: Matrix, sizes: Floats, resolution: float) -> Integers:
    groups = _move_nodes(graph, sizes, resolution, np.arange(len(sizes)))
    members = indicator(groups)
    count = members.shape[1]
    if count == len(groups):
        return groups
    coarse = (members.T @ graph @ members).tocsr()
    merged = _communities(coarse, members.T @ sizes, resolution)
    return _move_nodes(graph, sizes, resolution, merged[groups])


def _move_nodes(graph: Matrix, sizes: Floats, resolution: float, start: Integers) -> Integers:
    """Move each node to its best neighbouring group, until none gains by moving."""
    starts, size_of, groups = graph.indptr.tolist(), sizes.tolist(), start.tolist()
    totals = np.bincount(start, sizes).tolist()
    queue = list(range(len(groups)))
    is_queued = [True] * len(groups)
    for node in queue:
        is_queued[node] = False
        edges = slice(starts[node], starts[node + 1])
        neighbours, own = graph.indices[edges].tolist(), groups[node]
        pulls = {own: 1e-6}
        for other, weight in zip(neighbours, graph.data[edges].tolist(), strict=True):
            if other != node:
                pulls[groups[other]] = pulls.get(groups[other], 0) + weight
        totals[own] -= size_of[node]
        cost = resolution * size_of[node]
        gain, best = max((pull - cost * totals[group], group) for group, pull in pulls.items())
        if gain < 0:
            best = len(totals)
            totals.append(0)
        totals[best] += size_of[node]
        groups[node] = best
        if best != own:
            for other in neighbours:
                if not is_queued[other] and groups[other] != best:
                    is_queued[other] = True
                    queue.append(other)
    return np.unique(groups, return_inverse=True)[1]
