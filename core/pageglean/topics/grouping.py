"""Group pages into specific topics and broad themes."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from pageglean.language.vectors import unit
from pageglean.topics.field_names import FIELDS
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
from pageglean.topics.themes import find_themes, place_in_themes
from pageglean.topics.weights import STEPS, Floats, Integers, Vector, joined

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
    themes_are_fields: bool = False
    """If not, they are clusters, whatever they are called."""


class Part(NamedTuple):
    themes: dict[int, Members]
    """By the earlier theme that they are in."""
    topics: list[Members]
    neighbours: list[Neighbours]


class _Specific(NamedTuple):
    topics: list[Members]
    topic_of: Integers
    closeness: Matrix
    neighbours: list[Neighbours]


def group_pages(
    vectors: Sequence[Vector], field_scores: FieldScores, steps: Sequence[Step], earlier: Earlier
) -> Grouping:
    """Pages are named by their place in `vectors`. The same input gives the same groups."""
    if not vectors:
        return Grouping([], [], [], [])
    topics, topic_of, closeness, neighbours = _find_specific(vectors, field_scores, steps, earlier)
    if len(topics) < THEMES.least_topics:
        return Grouping([], [], topics, neighbours)
    earlier_themes = _numbered(earlier.themes, len(vectors))
    found = find_themes(vectors, field_scores, closeness, topic_of, earlier_themes)
    themes = {column: own for column, own in _themes(found.shares).items() if len(own) > 1}
    fields = [found.fields[column] for column in themes]
    return Grouping(list(themes.values()), fields, topics, neighbours, found.are_fields)


def group_part(
    vectors: Sequence[Vector],
    field_scores: FieldScores,
    steps: Sequence[Step],
    earlier: Earlier,
    theme_of_field: Mapping[str, int],
    history: int,
) -> Part:
    """As `group_pages`, for some of a `history` of so many pages. They join its themes."""
    if not vectors:
        return Part({}, [], [])
    topics, topic_of, closeness, neighbours = _find_specific(
        vectors, field_scores, steps, earlier, history
    )
    themes = sorted({*earlier.themes.values(), *theme_of_field.values()})
    column = {theme: place for place, theme in enumerate(themes)}
    shares = place_in_themes(
        field_scores,
        closeness,
        topic_of,
        np.array([column.get(earlier.themes.get(page, 0), -1) for page in range(len(vectors))]),
        np.array([column.get(theme_of_field.get(field, 0), -1) for field in FIELDS]),
    )
    return Part({themes[at]: own for at, own in _themes(shares).items()}, topics, neighbours)


def _find_specific(
    vectors: Sequence[Vector],
    field_scores: FieldScores,
    steps: Sequence[Step],
    earlier: Earlier,
    history: int = 0,
) -> _Specific:
    profiles, evidence = profiles_of(vectors), _evidence(steps, len(vectors))
    likeness = neighbour_graph(vectors, profiles, evidence, history)
    closeness = _within_fields(likeness.closeness(), field_scores)
    raised = (closeness + closeness.multiply(evidence).minimum(GRAPH.most_from_steps)).tocsr()
    shares = find_topics(raised, profiles, _numbered(earlier.topics, len(vectors)))
    topics = {
        column: members
        for column, members in _groups(shares).items()
        if len(members) > 1
        and _has_subject([vectors[page] for page in members], field_scores[list(members)])
    }
    shares = with_values(shares, shares.data * np.isin(shares.indices, list(topics)))
    nearest = largest_in_rows(likeness.similarity(), RANKING.neighbours)
    rows = map(slice, nearest.indptr[:-1], nearest.indptr[1:])
    neighbours = [as_neighbours(nearest.indices[row], nearest.data[row]) for row in rows]
    return _Specific(list(topics.values()), row_maxima(shares)[0], closeness, neighbours)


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


def _themes(shares: Floats) -> dict[int, Members]:
    pages, columns = np.nonzero(shares > TOPICS.least_membership / 2)
    return _groups(matrix(shares[pages, columns], pages, columns, (len(shares), shares.shape[1])))


def _groups(shares: Matrix) -> dict[int, Members]:
    """By column."""
    shares = largest_in_rows(shares, MOST_GROUPS_A_PAGE)
    is_strongest = shares.indices == row_maxima(shares)[0][rows_of(shares)]
    is_shown = is_strongest | (shares.data >= TOPICS.least_membership)
    shown = with_values(shares, np.minimum(shares.data, 1) * is_shown).T.tocsr()
    return {
        column: dict(zip(shown.indices[a:b].tolist(), shown.data[a:b].tolist(), strict=True))
        for column, (a, b) in enumerate(pairwise(shown.indptr))
        if b > a
    }
