"""Each page's nearest pages, found through inverted lists at a fixed cost a page."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from pageglean.topics.settings import GRAPH
from pageglean.topics.similarity import Likeness, likeness_to, sizes_of
from pageglean.topics.sparse import Matrix, keyword_matrix, largest_in_rows, unit_rows
from pageglean.topics.weights import UNSHARED, Vector, count_terms, weights

_PAGES_AT_ONCE = 500


def profiles_of(vectors: Sequence[Vector]) -> Matrix:
    """A row of unit length a page, with its heaviest keywords that other pages have too."""
    terms, values = [], []
    for vector in vectors:
        weight = weights(vector) * (vector["flags"] & UNSHARED == 0)
        heaviest = np.argsort(-weight, kind="stable")[: GRAPH.profile_keywords]
        heaviest = heaviest[weight[heaviest] > 0]
        terms.append(vector["term"][heaviest])
        values.append(weight[heaviest] / np.sqrt(vector["rarity"][heaviest], dtype=np.float32))
    starts = np.cumsum([0, *map(len, terms)], dtype=np.int32)
    distinct, columns = np.unique(np.concatenate(terms), return_inverse=True)
    parts = (np.concatenate(values), columns.astype(np.int32), starts)
    profiles = sparse.csr_array(parts, shape=(len(vectors), len(distinct) + 1))
    profiles.sort_indices()
    return unit_rows(profiles)


def neighbour_graph(
    vectors: Sequence[Vector], profiles: Matrix, suggested: Matrix | None = None, history: int = 0
) -> Likeness[Matrix]:
    """A row a page: its likeness to its likeliest neighbours, and to those `suggested`.

    `history` is how many pages there are in all, if these are only some.
    """
    longest, most = GRAPH.longest_list, GRAPH.candidates
    if max(len(vectors), history) <= GRAPH.short_history and profiles.nnz:
        profiles = unit_rows(keyword_matrix(vectors, count_terms(vectors)[0]))
        longest, most = GRAPH.longest_list_if_short, GRAPH.candidates_if_short
    lists = largest_in_rows(profiles.T.tocsr(), longest)
    blocks = range(0, len(vectors), _PAGES_AT_ONCE)
    sizes = np.concatenate([sizes_of(vectors[at : at + _PAGES_AT_ONCE]) for at in blocks])
    columns, values = [], []
    for first in blocks:
        rough = profiles[first : first + _PAGES_AT_ONCE] @ lists
        for offset in range(rough.shape[0]):
            page, row = first + offset, slice(*rough.indptr[offset : offset + 2])
            found = rough.indices[row]
            if len(found) > most:
                found = found[np.argpartition(rough.data[row], -most)[-most:]]
            chosen = set(found.tolist())
            if suggested is not None:
                chosen.update(suggested.indices[slice(*suggested.indptr[page : page + 2])].tolist())
            others = sorted(chosen - {page})
            own_sizes = sizes[[page, *others]]
            likeness = likeness_to(vectors[page], [vectors[other] for other in others], own_sizes)
            columns.append(np.array(others, np.int32))
            values.append(np.array(likeness, np.float32))
    places = (np.concatenate(columns), np.cumsum([0, *map(len, columns)], dtype=np.int32))
    shape = (len(vectors), len(vectors))
    return Likeness(*(sparse.csr_array((own, *places), shape) for own in np.hstack(values)))
