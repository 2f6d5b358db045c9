"""Boosted trees, evaluated with numpy alone."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Features = Mapping[str, NDArray[Any]]
Row = dict[str, Any]
"""The features of one case, as numbers."""
Reals = NDArray[np.float32]

MOST_LEAVES = 16
# Rows are taken a few at a time, so that the work stays in the processor's cache.
_SPLITS_AT_ONCE = 150_000


class Trees(Struct):
    """A forest as it is stored. Every tree is padded to 15 splits and 16 leaves."""

    features: list[str]
    test_features: list[int]
    test_thresholds: list[float]
    split_tests: list[list[int]]
    """For each tree, the test that each of its splits makes."""
    split_leaves: list[list[int]]
    """For each split, the leaves to its left as bits. A value over the threshold rules them out."""
    leaf_values: list[list[float]]


class Forest:
    """Makes every test at once; the leftmost leaf that none rules out is the one reached."""

    def __init__(self, trees: Trees) -> None:
        self.trees = trees
        self._features = np.array(trees.test_features, np.intp)
        self._thresholds = np.array(trees.test_thresholds, np.float32)[:, None]
        left_leaves = np.array(trees.split_leaves, np.uint16).T
        # Where every tree is small, its padding need not be tested.
        used = max(int(np.count_nonzero(left_leaves, axis=0).max()), 1)
        self._tests = np.array(trees.split_tests, np.intp).T[:used].copy()
        self._left_leaves = left_leaves[:used, :, None].copy()
        self._rows_at_once = max(_SPLITS_AT_ONCE // self._tests.size, 1)
        self._values = np.array(trees.leaf_values, np.float32).ravel()
        self._first_leaves = (np.arange(len(trees.leaf_values)) * MOST_LEAVES)[:, None]

    def log_odds(self, features: Features) -> Reals:
        return self._sums(as_matrix(features, self.trees.features))

    def chance_of(self, row: Row) -> float:
        column = np.array([row[name] for name in self.trees.features], np.float32)
        return 1 / (1 + math.exp(-self._sums(column[:, None]).item()))

    def _sums(self, matrix: Reals) -> Reals:
        result = np.empty(matrix.shape[1], np.float32)
        for at in range(0, len(result), self._rows_at_once):
            columns = slice(at, at + self._rows_at_once)
            is_over = (matrix[self._features, columns] > self._thresholds).astype(np.uint16)
            to_the_left = is_over.take(self._tests, axis=0)
            to_the_left *= self._left_leaves
            ruled_out = np.bitwise_or.reduce(to_the_left, axis=0)
            leaf = np.bitwise_count(ruled_out & ~(ruled_out + 1))
            result[columns] = self._values.take(self._first_leaves + leaf).sum(axis=0)
        return result


def as_matrix(features: Features, names: Sequence[str]) -> Reals:
    """A row for each feature."""
    columns = [features[name] for name in names]
    matrix = np.concatenate(columns, dtype=np.float32).reshape(len(names), len(columns[0]))
    # Trees split at zero, and a sum that should be zero rounds differently on each system.
    matrix[np.abs(matrix) < 1e-9] = 0
    return matrix


def chance(log_odds: NDArray[Any]) -> Reals:
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -30))), np.float32)
