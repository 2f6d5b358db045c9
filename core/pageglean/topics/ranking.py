"""Rank similar pages by the company they keep as well as by their words.

Two pages on one subject have neighbours in common, and a chance overlap of words does not.
"""

from collections.abc import Mapping, Sequence
from math import hypot

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.similarity import CLOSE
from pageglean.topics.weights import Floats, Integers

# A page's row of the neighbour graph.
Neighbours = NDArray[np.void]
NEIGHBOUR = np.dtype([("page", "<u4"), ("similarity", "<f2")])
NEIGHBOURS = 20
_SHARPNESS = 2
# The chance that a step of the random walk stays where it is.
_STAYING = 0.1
# What remains of a page's similarity when it has no neighbours, or no theme, in common.
_KEPT_WITHOUT_COMPANY = 0.1
_KEPT_WITHOUT_THEME = 0.72
_WEIGHT_OF_COMPANY = 2
# Each page already listed from a site lowers the site's next by this factor.
_SAME_SITE = 0.95
_MOST_SAME_SITE_DISCOUNTS = 3


def as_neighbours(pages: Integers, similarities: Floats) -> Neighbours:
    """The nearest of these pages."""
    nearest = np.argsort(-similarities, kind="stable")[:NEIGHBOURS]
    nearest = nearest[similarities[nearest] > 0.001]
    row = np.empty(len(nearest), NEIGHBOUR)
    row["page"], row["similarity"] = pages[nearest], similarities[nearest]
    return row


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
    is_filled = np.arange(NEIGHBOURS) < counts[:, None]
    ends = np.repeat(np.array(list(graph))[:, None], NEIGHBOURS + 1, axis=1)
    chances = np.zeros(ends.shape)
    ends[:, 1:][is_filled] = rows["page"]
    chances[:, 1:][is_filled] = rows["similarity"].astype(float) ** _SHARPNESS
    chances *= (1 - _STAYING) / np.maximum(chances.sum(axis=1, keepdims=True), 1e-12)
    chances[:, 0] = _STAYING
    return ends, chances


def theme_agreement(first: Mapping[int, float], second: Mapping[int, float]) -> float:
    """The cosine of two pages' memberships. Not knowing one is no evidence either way."""
    if not first:
        return 1.0
    if not second:
        return 0.7
    shared = sum(share * second.get(theme, 0) for theme, share in first.items())
    return shared / (hypot(*first.values()) * hypot(*second.values()))


def in_context(similarities: Floats, company: Floats, agreement: Floats) -> Floats:
    """The similarities, lowered where the pages' surroundings do not bear them out."""
    relative = (company / max(company.max(initial=0), 1e-12)) ** _WEIGHT_OF_COMPANY
    kept = _KEPT_WITHOUT_COMPANY + (1 - _KEPT_WITHOUT_COMPANY) * relative
    kept *= _KEPT_WITHOUT_THEME + (1 - _KEPT_WITHOUT_THEME) * agreement
    # Pages with nearly the same words are alike whatever surrounds them.
    scores: Floats = similarities * (kept + (1 - kept) * similarities**2)
    return scores


def is_weak(closeness: float, kept: float) -> bool:
    """Whether a page is too unlike to show. `kept` is the share that `in_context` left."""
    return closeness < CLOSE or closeness * kept < CLOSE / 2


def with_varied_sites(scores: Sequence[float], sites: Sequence[str], own_site: str) -> list[float]:
    """Scores, given best first, lowered so that other sites pass comparably close pages."""
    seen = {own_site: 1}
    varied = []
    for score, site in zip(scores, sites, strict=True):
        varied.append(score * _SAME_SITE ** min(seen.get(site, 0), _MOST_SAME_SITE_DISCOUNTS))
        seen[site] = seen.get(site, 0) + 1
    return varied
