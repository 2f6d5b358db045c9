"""Themes: the named fields, and broad clusters where those do not divide a history well."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.broad_clusters import find_clusters
from pageglean.topics.field_names import FIELDS
from pageglean.topics.fields import SCORE_STEPS, FieldScores, field_shares
from pageglean.topics.settings import CLUSTERS, THEMES
from pageglean.topics.sparse import (
    Matrix,
    indicator,
    largest_in_rows,
    row_maxima,
    rows_of,
    scaled_rows,
    with_values,
)
from pageglean.topics.weights import Floats, Integers, Vector, has_text


class Themes(NamedTuple):
    shares: Floats
    """A row a page and a column a theme. A page that fits nowhere has zeros."""
    fields: list[str | None]
    """The field that names each theme, if one does."""
    are_fields: bool = True


def find_themes(
    vectors: Sequence[Vector],
    field_scores: FieldScores,
    closeness: Matrix,
    topic_of: Integers,
    earlier: Integers,
) -> Themes:
    """`topic_of` is each page's strongest topic and `earlier` its theme so far, or -1."""
    nearest = largest_in_rows(closeness, THEMES.neighbours)
    scores, field_of = _fields_in_context(field_scores, nearest, topic_of)
    most = int(topic_of.max()) + 1
    sureness = _sureness(vectors, scores, field_of, earlier)
    if sureness < THEMES.sure:
        shares = _with_topics(
            find_clusters(vectors, earlier, most), topic_of, CLUSTERS.pull_of_topic
        )
        is_clear_cut = shares.shape[1] > 1 and _cohesion(shares, nearest) >= THEMES.clear_cut
        if is_clear_cut or (shares.shape[1] > 1 and sureness < THEMES.unsure):
            shares[row_maxima(nearest)[1] < CLUSTERS.least_closeness_for_theme] = 0
            return Themes(shares, _fields_of_clusters(shares, field_of), are_fields=False)
    # A field that is no page's first is no theme.
    shares = _shares_of_fields(scores, field_of, np.isin(np.arange(len(FIELDS)), field_of))
    return _with_main_field_divided(Themes(shares, [*FIELDS]), vectors, topic_of, earlier)


def place_in_themes(
    field_scores: FieldScores,
    closeness: Matrix,
    topic_of: Integers,
    earlier: Integers,
    theme_of_field: Integers,
) -> Floats:
    """Shares of themes that exist: by a page's field if that is one, or else by its neighbours.

    `earlier` gives each page's theme so far and `theme_of_field` each field's, or -1.
    """
    nearest = largest_in_rows(closeness, THEMES.neighbours)
    themes = np.arange(1 + max(earlier.max(), theme_of_field.max()))
    known = (earlier[:, None] == themes).astype(np.float32)
    is_close = nearest.data >= CLUSTERS.least_closeness_for_theme
    pulls = with_values(nearest, nearest.data**2 * is_close)
    votes = known
    # In rounds, since a new page's neighbours are often new too.
    for _ in range(THEMES.rounds):
        votes = np.where(earlier[:, None] >= 0, known, _summing_to_one(pulls @ votes))
    votes = _summing_to_one(_with_topics(votes, topic_of, CLUSTERS.pull_of_topic))
    scores, field_of = _fields_in_context(field_scores, nearest, topic_of)
    by_field = _shares_of_fields(scores, field_of, theme_of_field >= 0)
    is_told = np.where(field_of >= 0, theme_of_field[field_of], theme_of_field.max()) >= 0
    return np.where(is_told[:, None], by_field @ (theme_of_field[:, None] == themes), votes)


def _fields_in_context(
    field_scores: FieldScores, nearest: Matrix, topic_of: Integers
) -> tuple[Floats, Integers]:
    """Each page's scores, and its best field or -1."""
    scores = _smoothed(field_scores.astype(np.float32) / SCORE_STEPS, nearest)
    scores = _with_topics(scores, topic_of, THEMES.pull_of_topic)
    return scores, np.where(scores.max(axis=1) >= THEMES.least_score, scores.argmax(axis=1), -1)


def _shares_of_fields(scores: Floats, field_of: Integers, is_theme: NDArray[np.bool_]) -> Floats:
    shares = field_shares(scores)
    # Twenty-odd unlikely fields add up, though none of them is a second theme.
    shares *= shares >= THEMES.least_share_of_best * shares.max(axis=1, keepdims=True)
    return _summing_to_one(shares * is_theme * (field_of >= 0)[:, None])


def _summing_to_one(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-9)
    return scaled


def _smoothed(scores: Floats, nearest: Matrix) -> Floats:
    """Each page borrows from its nearest, and the less the further they are."""
    pulls = with_values(nearest, nearest.data**2)
    steps = scaled_rows(pulls, pulls.sum(axis=1) + THEMES.faint_pull)
    own = (1 - THEMES.share_of_neighbours * steps.sum(axis=1))[:, None] * scores
    for _ in range(THEMES.rounds):
        scores = own + THEMES.share_of_neighbours * (steps @ scores)
    return scores


def _with_topics(rows: Floats, topic_of: Integers, pull: float) -> Floats:
    """Draw each page that has a topic toward that topic's mean."""
    members = indicator(topic_of)
    of_topic = members @ (members.T @ rows / np.maximum(members.sum(axis=0), 1)[:, None])
    drawn: Floats = rows + pull * (of_topic - rows) * (topic_of >= 0)[:, None]
    return drawn


def _sureness(
    vectors: Sequence[Vector], scores: Floats, field_of: Integers, earlier: Integers
) -> float:
    """How well the fields fit the history. Clusters cannot serve one that is mostly titles."""
    with_text = np.flatnonzero([has_text(vector) for vector in vectors])
    if len(with_text) <= max(CLUSTERS.dimensions, len(vectors) / 2):
        return 1
    # A history near a threshold would otherwise change all its themes from day to day.
    is_known = (earlier >= 0) & (field_of >= 0)
    together = (indicator(earlier).T @ indicator(field_of)).toarray()
    were_fields = together.max(axis=1).sum() > THEMES.purity_of_fields * is_known.sum() > 0
    return float(np.median(scores[with_text].max(axis=1)) + THEMES.loyalty * were_fields)


def _cohesion(shares: Floats, nearest: Matrix) -> float:
    """The share of the ties between neighbours that stay within a cluster."""
    cluster = shares.argmax(axis=1)
    is_within = cluster[rows_of(nearest)] == cluster[nearest.indices]
    return float(nearest.data[is_within].sum() / max(nearest.data.sum(), 1e-9))


def _fields_of_clusters(shares: Floats, field_of: Integers) -> list[str | None]:
    """The field that much of each cluster is in, unless another cluster has the same."""
    members = indicator(np.where(shares.any(axis=1), shares.argmax(axis=1), -1))
    counts = (members.T @ indicator(field_of)).toarray()
    is_named = counts.max(axis=1) > THEMES.least_share_to_name * members.sum(axis=0)
    found = [
        FIELDS[at] if own else None for at, own in zip(counts.argmax(axis=1), is_named, strict=True)
    ]
    found += [None] * (shares.shape[1] - len(found))
    uses = Counter(found)
    return [field if uses[field] == 1 else None for field in found]


def _with_main_field_divided(
    themes: Themes, vectors: Sequence[Vector], topic_of: Integers, earlier: Integers
) -> Themes:
    """One theme for most of a history tells its owner nothing, so clusters take its place."""
    shares = themes.shares
    main = int(shares.sum(axis=0).argmax())
    rows = np.flatnonzero((shares.argmax(axis=1) == main) & shares.any(axis=1))
    if len(rows) < max(THEMES.largest_share * len(shares), THEMES.least_divided):
        return themes
    most = len(np.unique(topic_of[rows]))
    parts = find_clusters([vectors[row] for row in rows.tolist()], earlier[rows], most)
    parts = _with_topics(parts, topic_of[rows], THEMES.pull_of_topic)
    is_placed = parts.any(axis=1)
    if parts.shape[1] < 2:
        return themes
    divided = np.zeros((len(shares), parts.shape[1]), np.float32)
    parts = parts[is_placed] / parts[is_placed].sum(axis=1, keepdims=True)
    divided[rows[is_placed]] = parts * shares[rows[is_placed], main, None]
    shares[rows[is_placed], main] = 0
    return Themes(np.hstack((shares, divided)), [*themes.fields, *[None] * parts.shape[1]])
