"""Rank similar pages by the company they keep as well as by their words.

Two pages on one subject have neighbours in common, and a chance overlap of words does not.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.settings import RANKING
from pageglean.topics.weights import Floats, Integers

# A page's row of the neighbour graph.
Neighbours = NDArray[np.void]
NEIGHBOUR = np.dtype([("page", "<u4"), ("similarity", "<f2")])


def as_neighbours(pages: Integers, similarities: Floats) -> Neighbours:
    """The nearest of these pages."""
    nearest = np.argsort(-similarities, kind="stable")[: RANKING.neighbours]
    nearest = nearest[similarities[nearest] > 0.001]
    row = np.empty(len(nearest), NEIGHBOUR)
    row["page"], row["similarity"] = pages[nearest], similarities[nearest]
    return row


def nearest_of_both(new: Neighbours, old: Neighbours) -> Neighbours:
    """For a page that both have, the new similarity holds."""
    both = dict(old.tolist()) | dict(new.tolist())
    return as_neighbours(np.array(list(both), int), np.array(list(both.values())))


def company(page: int, others: Sequence[int], graph: Mapping[int, Neighbours]) -> Floats:
    """From 0 to 1: how alike two-step random walks from `page` and from each other page end."""
    nodes = np.array(list(graph))
    ends, chances = _steps(graph)
    places, ends = np.unique(ends, return_inverse=True)
    ends = ends.reshape(chances.shape)
    row_of_place = np.full(len(places), -1)
    row_of_place[np.searchsorted(places, nodes)] = np.arange(len(nodes))
    starts = row_of_place[np.searchsorted(places, [page, *others])]
    middles = row_of_place[ends[starts]]
    paths = (chances[starts] * (middles >= 0))[:, :, None] * chances[middles]
    cells = np.arange(len(starts))[:, None, None] * len(places) + ends[middles]
    walks = np.bincount(cells.ravel(), paths.ravel(), len(starts) * len(places))
    walks = walks.reshape(len(starts), -1)
    lengths = np.sqrt(np.einsum("ij,ij->i", walks, walks))
    alike: Floats = walks[1:] @ walks[0] / (lengths[1:] * lengths[0])
    return alike


def _steps(graph: Mapping[int, Neighbours]) -> tuple[Integers, Floats]:
    """A row a node: where one step can lead, itself first, and with what chance."""
    rows = np.frombuffer(b"".join(graph.values()), NEIGHBOUR)  # type: ignore[arg-type]
    counts = np.array([len(row) for row in graph.values()])
    is_filled = np.arange(RANKING.neighbours) < counts[:, None]
    ends = np.repeat(np.array(list(graph))[:, None], RANKING.neighbours + 1, axis=1)
    chances = np.zeros(ends.shape)
    ends[:, 1:][is_filled] = rows["page"]
    chances[:, 1:][is_filled] = rows["similarity"].astype(float) ** RANKING.sharpness
    chances *= (1 - RANKING.staying) / np.maximum(chances.sum(axis=1, keepdims=True), 1e-12)
    chances[:, 0] = RANKING.staying
    return ends, chances


def in_context(similarities: Floats, company: Floats, agreement: Floats) -> Floats:
    """The similarities, lowered where the pages' surroundings do not bear them out."""
    relative = (company / max(company.max(initial=0), 1e-12)) ** RANKING.weight_of_company
    kept = RANKING.kept_without_company + (1 - RANKING.kept_without_company) * relative
    kept *= RANKING.kept_without_field + (1 - RANKING.kept_without_field) * agreement
    # Pages with nearly the same words are alike whatever surrounds them.
    scores: Floats = similarities * (kept + (1 - kept) * similarities**2)
    return scores


def are_weak(closeness: Floats, agreement: Floats) -> list[bool]:
    """Which pages are not worth showing: too unlike, or much less like than the best."""
    worth = closeness * agreement**RANKING.weight_of_fields
    best = min(float(worth.max(initial=0)), RANKING.best_that_counts)
    weak: list[bool] = (
        worth * np.minimum(worth / max(best, 1e-9), 1) < RANKING.least_worth
    ).tolist()
    return weak


def with_varied_sites(scores: Sequence[float], sites: Sequence[str], own_site: str) -> list[float]:
    """Scores, given best first, lowered so that other sites pass comparably close pages."""
    seen = {own_site: 1}
    varied = []
    for score, site in zip(scores, sites, strict=True):
        varied.append(
            score * RANKING.same_site ** min(seen.get(site, 0), RANKING.most_same_site_discounts)
        )
        seen[site] = seen.get(site, 0) + 1
    return varied
