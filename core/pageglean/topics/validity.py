"""The paper's measures of a clustering. For each, smaller is better."""

import numpy as np

from pageglean.topics.fcm import Partition, squared_distances
from pageglean.topics.weights import Floats


def xie_beni(points: Floats, partition: Partition) -> float:
    """Mean fuzzy scatter over the least squared distance between centres."""
    return _over_separation(_scatter(points, partition) / len(points), partition.centres)


def kwon(points: Floats, partition: Partition) -> float:
    """Xie-Beni's sum, with a penalty that keeps it from falling as clusters multiply."""
    spread = ((partition.centres - points.mean(axis=0)) ** 2).sum(axis=1).mean()
    return _over_separation(_scatter(points, partition) + float(spread), partition.centres)


def davies_bouldin(points: Floats, partition: Partition) -> float:
    """The mean over clusters of the worst ratio of two radii to the distance between centres.

    A point counts in its strongest cluster, and a cluster that is no point's is left out.
    """
    used, cluster = np.unique(partition.memberships.argmax(axis=1), return_inverse=True)
    centres = partition.centres[used]
    gaps = np.sqrt(_squared_gaps(centres))
    if len(used) < 2 or not gaps.all():
        return float("inf")
    distances = np.linalg.norm(points - centres[cluster], axis=1)
    radii = np.bincount(cluster, distances) / np.bincount(cluster)
    return float(((radii[:, None] + radii) / gaps).max(axis=1).mean())


def duplication(partition: Partition, strongest: int = 10) -> float:
    """The share of the clusters' strongest members that are also among another cluster's."""
    members = np.argsort(-partition.memberships, axis=0, kind="stable")[:strongest].ravel()
    return float((np.bincount(members)[members] > 1).mean())


def _scatter(points: Floats, partition: Partition) -> float:
    """Both indices square the memberships, whatever the fuzziness."""
    return float((partition.memberships**2 * squared_distances(points, partition.centres)).sum())


def _over_separation(value: float, centres: Floats) -> float:
    separation = float(_squared_gaps(centres).min())
    return value / separation if 0 < separation < np.inf else float("inf")


def _squared_gaps(centres: Floats) -> Floats:
    # Collapsed centres differ only in their last digits, which the usual shortcut would lose.
    gaps: Floats = ((centres[:, None] - centres) ** 2).sum(axis=2)
    np.fill_diagonal(gaps, np.inf)
    return gaps
