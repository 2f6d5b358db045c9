"""Small operations on sparse matrices, a row a page or a group."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from pageglean.topics.similarity import ssm_weights
from pageglean.topics.weights import UNSHARED, Floats, Integers, Vector, joined

# A `scipy.sparse.csr_array`. SciPy ships no types.
Matrix = Any


def matrix(values: Floats, rows: Integers, columns: Integers, shape: tuple[int, int]) -> Matrix:
    """Values at the same place are summed."""
    places = (np.asarray(rows, np.int32), np.asarray(columns, np.int32))
    return sparse.csr_array((np.asarray(values, np.float32), places), shape=shape)


def indicator(groups: Integers) -> Matrix:
    """A column a group, with 1 for each member. A negative group is none."""
    members = np.flatnonzero(groups >= 0)
    shape = (len(groups), int(groups.max(initial=0)) + 1)
    return matrix(np.ones(len(members)), members, groups[members], shape)


def keyword_matrix(vectors: Sequence[Vector], terms: Integers) -> Matrix:
    """A row a page and a column for each of the sorted `terms`, less keywords of one page alone."""
    rows = joined(vectors)
    pages = np.repeat(np.arange(len(vectors)), [len(vector) for vector in vectors])
    distinct, places = np.unique(rows["term"], return_inverse=True)
    columns = np.searchsorted(terms[:-1], distinct)[places]
    known = (terms[columns] == rows["term"]) & (rows["flags"] & UNSHARED == 0)
    return matrix(
        ssm_weights(rows)[known], pages[known], columns[known], (len(vectors), len(terms))
    )


def rows_of(source: Matrix) -> Integers:
    """The row of each stored value."""
    return np.repeat(np.arange(source.shape[0], dtype=np.int32), np.diff(source.indptr))


def with_values(source: Matrix, values: Floats) -> Matrix:
    """The same places with other values. Zeros are dropped."""
    result = source.copy()
    result.data = values.astype(np.float32)
    result.eliminate_zeros()
    return result


def scaled_rows(source: Matrix, divisors: Floats) -> Matrix:
    return with_values(source, source.data / np.maximum(divisors, 1e-12)[rows_of(source)])


def unit_rows(source: Matrix) -> Matrix:
    return scaled_rows(source, np.sqrt(row_products(source, source)))


def row_products(first: Matrix, second: Matrix) -> Floats:
    return np.asarray(first.multiply(second).sum(axis=1), float)


def largest_in_rows(source: Matrix, count: int) -> Matrix:
    """Each row's `count` largest values. Of equals, those stored first."""
    kept = np.ones(source.nnz, bool)
    for row in np.flatnonzero(np.diff(source.indptr) > count).tolist():
        start, end = source.indptr[row : row + 2]
        kept[start + np.argsort(-source.data[start:end], kind="stable")[count:]] = False
    return with_values(source, source.data * kept)


def row_maxima(source: Matrix) -> tuple[Integers, Floats]:
    """The column and value of each row's largest, or -1 and 0 for an empty row."""
    columns, values = np.full(source.shape[0], -1), np.zeros(source.shape[0])
    filled = np.flatnonzero(np.diff(source.indptr))
    if len(filled):
        values[filled] = np.maximum.reduceat(source.data, source.indptr[filled])
        is_best = source.data == values[rows_of(source)]
        best = np.where(is_best, source.indices, source.shape[1])
        columns[filled] = np.minimum.reduceat(best, source.indptr[filled])
    return columns, values


def symmetric(source: Matrix) -> Matrix:
    return ((source + source.T) / 2).tocsr()
