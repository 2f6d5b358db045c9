"""Group pages into specific topics and broad themes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from pageglean.topics.identity import Members
from pageglean.topics.similarity import CLOSE, similarities_to
from pageglean.topics.weights import Vector


class Step(NamedTuple):
    source: int
    target: int
    is_link: bool


class Earlier(NamedTuple):
    themes: Mapping[int, int]
    topics: Mapping[int, int]


class Grouping(NamedTuple):
    themes: list[Members]
    topics: list[Members]


def group_pages(vectors: Sequence[Vector], steps: Sequence[Step], earlier: Earlier) -> Grouping:
    if len(vectors) < 2:
        return Grouping([], [])
    rows = [similarities_to(vector, vectors[row + 1 :]) for row, vector in enumerate(vectors)]
    tree = linkage(1 - np.concatenate(rows), "average")

    def cut(similarity: float) -> list[Members]:
        labels = fcluster(tree, 1 - similarity, "distance")
        groups = (np.flatnonzero(labels == label).tolist() for label in np.unique(labels))
        return [dict.fromkeys(group, 1.0) for group in groups if len(group) > 1]

    return Grouping(cut(CLOSE / 2.5), cut(CLOSE))
