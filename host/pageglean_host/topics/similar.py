"""The stored pages most like one page, each with the keywords that the two share."""

from dataclasses import dataclass

import msgspec
import numpy as np
from apsw import Connection

from pageglean.page.sites import domain_of
from pageglean.topics import ranking
from pageglean.topics.fields import field_agreement
from pageglean.topics.reasons import shared_words
from pageglean.topics.similarity import are_copies, likeness_to
from pageglean.topics.weights import Floats, Vector
from pageglean_host.store.database import reading
from pageglean_host.store.pages import Page, get_page
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import load_neighbours, neighbour_ids
from pageglean_host.topics.hiding import hidden_pages
from pageglean_host.topics.settings import INDEXING

_COMPARED = 60
_RANKED_IN_CONTEXT = 40
_MAIN_TERMS = 12
# A page's copies can fill every list that it is on. The search then goes this much deeper.
_DEPTHS = (1, 8)


class SimilarPage(msgspec.Struct):
    id: int
    url: str
    title: str
    site: str
    last_seen: int
    score: float
    shared: list[str]
    weak: bool
    copies: int
    """How many further copies of this page it stands for."""


@dataclass
class _Match:
    page: Page
    vector: Vector
    similarity: float
    closeness: float
    main_terms: set[int]
    copies: int = 0


def similar_pages(db: Connection, page_id: int, limit: int) -> list[SimilarPage]:
    """Best first. A page that shares no keyword is never listed."""
    with reading(db):
        vector = index.freshly_weighed(db, index.load_vectors(db, [page_id])).get(page_id)
        if vector is None:
            return []
        for depth in _DEPTHS:
            matches = _matches(db, page_id, vector, depth, max(limit, _RANKED_IN_CONTEXT))
            if len(matches) >= limit or not any(match.copies for match in matches):
                break
        if not matches:
            return []
        fields = index.load_field_scores(db, [page_id, *(match.page.id for match in matches)])
        agreement = field_agreement(fields[:1], fields[1:])
        scores = _scores(db, page_id, matches, agreement)
        order = np.argsort(-scores, kind="stable").tolist()
        sites = [domain_of(matches[row].page.site) for row in order]
        varied = ranking.with_varied_sites(
            scores[order].tolist(), sites, domain_of(get_page(db, page_id).site)
        )
        spellings = index.load_pages(db, [page_id])[page_id].spellings
    weak = ranking.are_weak(np.array([match.closeness for match in matches]), agreement)
    best = sorted(zip(varied, order, strict=True), key=lambda pair: -pair[0])[:limit]
    return [
        _entry(matches[row], score, weak[row], shared_words(vector, spellings, matches[row].vector))
        for score, row in best
    ]


def _entry(match: _Match, score: float, weak: bool, shared: list[str]) -> SimilarPage:
    page = match.page
    return SimilarPage(
        page.id,
        page.url,
        page.title,
        page.site,
        page.last_seen,
        round(score, 4),
        shared,
        weak,
        match.copies,
    )


def _matches(db: Connection, page_id: int, vector: Vector, depth: int, most: int) -> list[_Match]:
    """The nearest pages by their words alone, nearest first, with copies folded."""
    limit = depth * max(_COMPARED, most + 1)
    found = index.candidates(db, vector, keywords=24, depth=depth * max(64, most + 1), limit=limit)
    known = neighbour_ids(load_neighbours(db, [page_id]).values())
    ids = (known | set(found)) - {page_id}
    # Whoever has a hidden topic's page open may see its fellows.
    if page_id not in (hidden := hidden_pages(db, [page_id, *ids])):
        ids -= hidden
    others = index.load_vectors(db, sorted(ids, reverse=True))
    if stale := index.stale_among(db, others, INDEXING.too_much_growth):
        others |= index.freshly_weighed(db, {other: others[other] for other in stale})
    likeness = likeness_to(vector, list(others.values()))
    rows = zip(likeness.similarity().tolist(), others, likeness.closeness().tolist(), strict=True)
    matches: list[_Match] = []
    for similarity, other, closeness in sorted(rows, reverse=True):
        if not similarity or len(matches) == most:
            break
        main_terms = set(others[other]["term"][:_MAIN_TERMS].tolist())
        match = _Match(get_page(db, other), others[other], similarity, closeness, main_terms)
        if original := next((m for m in reversed(matches) if _is_copy(match, m)), None):
            original.copies += 1
        else:
            matches.append(match)
    return matches


def _is_copy(match: _Match, closer: _Match) -> bool:
    # Their heaviest keywords rule out most pairs at no cost.
    return 2 * len(match.main_terms & closer.main_terms) > len(match.main_terms) and are_copies(
        match.vector, closer.vector, match.page.title == closer.page.title
    )


def _scores(db: Connection, page_id: int, matches: list[_Match], agreement: Floats) -> Floats:
    similarities = np.array([match.similarity for match in matches])
    ids = [match.page.id for match in matches[:_RANKED_IN_CONTEXT]]
    graph = load_neighbours(db, ids)
    graph[page_id] = ranking.as_neighbours(np.array(ids), similarities[: len(ids)])
    graph |= load_neighbours(db, neighbour_ids(graph.values()) - graph.keys())
    company = np.zeros(len(matches))
    company[: len(ids)] = ranking.company(page_id, ids, graph)
    return ranking.in_context(similarities, company, agreement)
