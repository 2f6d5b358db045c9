"""Group pages into specific topics and broad themes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.identity import MOST_GROUPS_A_PAGE, Members
from pageglean.topics.neighbours import neighbour_graph, profiles_of
from pageglean.topics.ranking import NEIGHBOURS, Neighbours, as_neighbours
from pageglean.topics.similarity import CLOSE
from pageglean.topics.sparse import (
    Matrix,
    indicator,
    largest_in_rows,
    matrix,
    row_maxima,
    rows_of,
    with_values,
)
from pageglean.topics.specific_topics import find_topics
from pageglean.topics.themes import find_themes
from pageglean.topics.weights import Floats, Integers, Vector

# A page shows in its strongest group, and in any other that it belongs to this much.
_LEAST_MEMBERSHIP = 0.28
# Fewer topics fit on one screen, and need no themes.
_LEAST_TOPICS_FOR_THEMES = 12
_PULL_OF_TOPIC = 0.3
# A page too unlike the others for a topic may still have a theme.
_LEAST_CLOSENESS_FOR_THEME = 0.6 * CLOSE
# Following a link, or reading on at once, raises two pages' similarity by this share. People also
# jump between subjects, so neither joins pages that have no words in common.
_LINK_EVIDENCE = 1.0
_TIME_EVIDENCE = 0.4
_MOST_STEPS_A_PAGE = 8
_MOST_FROM_STEPS = CLOSE


class Step(NamedTuple):
    """The reader went from one page to the other, by a link or otherwise."""

    source: int
    target: int
    is_link: bool


class Earlier(NamedTuple):
    """Each page's strongest group at the last regrouping."""

    themes: Mapping[int, int]
    topics: Mapping[int, int]


class Grouping(NamedTuple):
    themes: list[Members]
    topics: list[Members]
    neighbours: list[Neighbours]


def group_pages(vectors: Sequence[Vector], steps: Sequence[Step], earlier: Earlier) -> Grouping:
    """Pages are named by their place in `vectors`. The same input gives the same groups."""
    count = len(vectors)
    if not count:
        return Grouping([], [], [])
    profiles, evidence = profiles_of(vectors), _evidence(steps, count)
    likeness = neighbour_graph(vectors, profiles, evidence)
    closeness = likeness.closeness()
    raised = (closeness + closeness.multiply(evidence).minimum(_MOST_FROM_STEPS)).tocsr()
    topic_shares = find_topics(raised, profiles, _numbered(earlier.topics, count))
    topics, themes = _groups(topic_shares), []
    if len(topics) >= _LEAST_TOPICS_FOR_THEMES:
        theme_shares = find_themes(vectors, _numbered(earlier.themes, count), len(topics))
        is_stray = row_maxima(raised)[1] < _LEAST_CLOSENESS_FOR_THEME
        themes = _groups(_with_topics(theme_shares, row_maxima(topic_shares)[0], is_stray))
    nearest = largest_in_rows(likeness.similarity(), NEIGHBOURS)
    rows = map(slice, nearest.indptr[:-1], nearest.indptr[1:])
    return Grouping(
        themes, topics, [as_neighbours(nearest.indices[row], nearest.data[row]) for row in rows]
    )


def _evidence(steps: Sequence[Step], count: int) -> Matrix:
    sources, targets, is_link = np.array(steps, int).reshape(-1, 3).T
    strength = np.where(is_link, _LINK_EVIDENCE, _TIME_EVIDENCE) * (sources != targets)
    one_way = matrix(strength, sources, targets, (count, count))
    return largest_in_rows(one_way.maximum(one_way.T).tocsr(), _MOST_STEPS_A_PAGE)


def _numbered(groups: Mapping[int, int], count: int) -> Integers:
    """The groups numbered from 0 in the order of their first pages, and -1 for none."""
    numbers: dict[int, int] = {}
    return np.array(
        [
            numbers.setdefault(groups[page], len(numbers)) if page in groups else -1
            for page in range(count)
        ]
    )


def _with_topics(shares: Floats, topic_of: Integers, is_stray: NDArray[np.bool_]) -> Matrix:
    """Draw each page toward its topic's themes. A stray has no theme."""
    members = indicator(topic_of)
    of_topic = members @ (members.T @ shares / np.maximum(members.sum(axis=0), 1)[:, None])
    shares = (shares + _PULL_OF_TOPIC * (of_topic - shares)) * ~is_stray[:, None]
    pages, themes = np.nonzero(shares > _LEAST_MEMBERSHIP / 2)
    return matrix(shares[pages, themes], pages, themes, shares.shape)


def _groups(shares: Matrix) -> list[Members]:
    shares = largest_in_rows(shares, MOST_GROUPS_A_PAGE)
    is_strongest = shares.indices == row_maxima(shares)[0][rows_of(shares)]
    is_shown = is_strongest | (shares.data >= _LEAST_MEMBERSHIP)
    shown = with_values(shares, np.minimum(shares.data, 1) * is_shown).T.tocsr()
    return [
        dict(zip(shown.indices[start:end].tolist(), shown.data[start:end].tolist(), strict=True))
        for start, end in zip(shown.indptr[:-1], shown.indptr[1:], strict=True)
        if end - start > 1
    ]
