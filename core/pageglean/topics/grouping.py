"""Group pages into specific topics and broad themes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pageglean.language.vectors import unit
from pageglean.topics.fields import FieldScores, field_agreement
from pageglean.topics.identity import MOST_GROUPS_A_PAGE, Members
from pageglean.topics.neighbours import neighbour_graph, profiles_of
from pageglean.topics.ranking import Neighbours, as_neighbours
from pageglean.topics.settings import GRAPH, RANKING, THEMES, TOPICS
from pageglean.topics.sparse import (
    Matrix,
    largest_in_rows,
    matrix,
    row_maxima,
    rows_of,
    with_values,
)
from pageglean.topics.specific_topics import find_topics
from pageglean.topics.themes import find_themes
from pageglean.topics.weights import STEPS, Integers, Vector, joined

_PAIRS_AT_ONCE = 100_000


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
    fields: list[str | None]
    """The field that names each theme, if one does."""
    topics: list[Members]
    neighbours: list[Neighbours]


def group_pages(
    vectors: Sequence[Vector], field_scores: FieldScores, steps: Sequence[Step], earlier: Earlier
) -> Grouping:
    """Pages are named by their place in `vectors`. The same input gives the same groups."""
    count = len(vectors)
    if not count:
        return Grouping([], [], [], [])
    profiles, evidence = profiles_of(vectors), _evidence(steps, count)
    likeness = neighbour_graph(vectors, profiles, evidence)
    closeness = _within_fields(likeness.closeness(), field_scores)
    raised = (closeness + closeness.multiply(evidence).minimum(GRAPH.most_from_steps)).tocsr()
    topic_shares = find_topics(raised, profiles, _numbered(earlier.topics, count))
    topics = {
        column: members
        for column, members in _groups(topic_shares).items()
        if _has_subject([vectors[page] for page in members], field_scores[list(members)])
    }
    topic_shares = with_values(
        topic_shares, topic_shares.data * np.isin(topic_shares.indices, list(topics))
    )
    themes: dict[int, Members] = {}
    fields: list[str | None] = []
    if len(topics) >= THEMES.least_topics:
        topic_of, earlier_themes = row_maxima(topic_shares)[0], _numbered(earlier.themes, count)
        shares, names = find_themes(vectors, field_scores, closeness, topic_of, earlier_themes)
        pages, columns = np.nonzero(shares > TOPICS.least_membership / 2)
        themes = _groups(matrix(shares[pages, columns], pages, columns, shares.shape))
        fields = [names[column] for column in themes]
    nearest = largest_in_rows(likeness.similarity(), RANKING.neighbours)
    rows = map(slice, nearest.indptr[:-1], nearest.indptr[1:])
    neighbours = [as_neighbours(nearest.indices[row], nearest.data[row]) for row in rows]
    return Grouping(list(themes.values()), fields, list(topics.values()), neighbours)


def _within_fields(closeness: Matrix, scores: FieldScores) -> Matrix:
    """Pages of different fields share words by chance, or by being the same kind of page."""
    pages, others = rows_of(closeness), closeness.indices
    parts = np.array_split(np.arange(closeness.nnz), 1 + closeness.nnz // _PAIRS_AT_ONCE)
    agreement = np.concatenate(
        [field_agreement(scores[pages[p]], scores[others[p]]) for p in parts]
    )
    return with_values(closeness, closeness.data * agreement**GRAPH.weight_of_fields)


def _has_subject(vectors: Sequence[Vector], scores: FieldScores) -> bool:
    """Threads of two forums, or goods of one shop, are alike without being about one thing."""
    rows = joined(vectors)
    stressed = rows["term"][rows["emphasis"] >= TOPICS.least_emphasis_of_subject * STEPS]
    most = np.unique(stressed, return_counts=True)[1].max(initial=0)
    if most >= max(2, TOPICS.least_share_with_subject * len(vectors)):
        return True
    total, count = unit(scores.clip(0).astype(np.float32)).sum(axis=0), len(vectors)
    return bool(total @ total - count >= TOPICS.least_field_coherence * count * (count - 1))


def _evidence(steps: Sequence[Step], count: int) -> Matrix:
    sources, targets, is_link = np.array(steps, int).reshape(-1, 3).T
    strength = np.where(is_link, GRAPH.link_evidence, GRAPH.time_evidence) * (sources != targets)
    one_way = matrix(strength, sources, targets, (count, count))
    return largest_in_rows(one_way.maximum(one_way.T).tocsr(), GRAPH.most_steps_a_page)


def _numbered(groups: Mapping[int, int], count: int) -> Integers:
    """The groups numbered from 0 in the order of their first pages, and -1 for none."""
    numbers: dict[int, int] = {}
    return np.array(
        [
            numbers.setdefault(groups[page], len(numbers)) if page in groups else -1
            for page in range(count)
        ]
    )


def _groups(shares: Matrix) -> dict[int, Members]:
    """By column, less those of one page."""
    shares = largest_in_rows(shares, MOST_GROUPS_A_PAGE)
    is_strongest = shares.indices == row_maxima(shares)[0][rows_of(shares)]
    is_shown = is_strongest | (shares.data >= TOPICS.least_membership)
    shown = with_values(shares, np.minimum(shares.data, 1) * is_shown).T.tocsr()
    return {
        column: dict(zip(shown.indices[a:b].tolist(), shown.data[a:b].tolist(), strict=True))
        for column, (a, b) in enumerate(pairwise(shown.indptr))
        if b - a > 1
    }
