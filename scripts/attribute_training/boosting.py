"""Fit boosted trees with LightGBM, and write them in the form that `Forest` reads."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.finding.forest import MOST_LEAVES, Features, Forest, Row, Trees, as_matrix


class Rows(NamedTuple):
    """Training rows from one page."""

    names: list[str]
    matrix: NDArray[np.float32]
    targets: NDArray[np.bool_]
    weights: NDArray[np.float64]


class Settings(NamedTuple):
    trees: int
    rate: float
    rising: Sequence[str] = ()
    """More of one of these features never lowers the result."""
    share_of_features: float = 0.2
    leaves: int = MOST_LEAVES
    shrinkage: float = 3
    """Holds back a leaf that few rows reach."""


class Fitted(NamedTuple):
    without: list[Forest]
    """For each fold, the forest that learned from the others."""
    whole: Callable[[], Trees]
    """Learns from all folds."""


def rows_of(features: Features, targets: NDArray[np.bool_], weights: NDArray[Any]) -> Rows:
    """Leaves out the rows that have no weight."""
    kept, names = weights > 0, list(features)
    matrix = as_matrix(features, names).T[kept]
    return Rows(names, matrix, targets[kept], weights[kept])


def row_of(row: Row, target: bool, weight: float) -> Rows:
    features = {name: np.array([value]) for name, value in row.items()}
    return rows_of(features, np.array([target]), np.array([weight]))


def cross_fit(pages: Sequence[tuple[int, Rows | None]], folds: int, settings: Settings) -> Fitted:
    """`pages` has each page's fold and rows."""
    filled = [(fold, rows) for fold, rows in pages if rows]
    names = filled[0][1].names
    matrix, targets, weights = (
        np.concatenate([rows[part] for _, rows in filled]) for part in (1, 2, 3)
    )
    fold_of_row = np.concatenate([np.full(len(rows.targets), fold) for fold, rows in filled])
    parameters = {
        "objective": "binary",
        "num_leaves": settings.leaves,
        "learning_rate": settings.rate,
        "feature_fraction": settings.share_of_features,
        "min_data_in_leaf": 20,
        "min_sum_hessian_in_leaf": 0.5,
        "lambda_l2": settings.shrinkage,
        "max_bin": 31,
        "bin_construct_sample_cnt": 30_000,
        "feature_pre_filter": False,
        "monotone_constraints": [int(name in settings.rising) for name in names],
        "num_threads": 1,
        "force_col_wise": True,
        "deterministic": True,
        "verbose": -1,
    }
    data = lightgbm.Dataset(matrix, targets, weight=weights, params=parameters)

    def fit(rows: lightgbm.Dataset) -> Trees:
        return export(lightgbm.train(parameters, rows, settings.trees), names)

    others = (data.subset(np.flatnonzero(fold_of_row != fold).tolist()) for fold in range(folds))
    return Fitted([Forest(fit(rows)) for rows in others], lambda: fit(data))


def export(booster: lightgbm.Booster, names: Sequence[str]) -> Trees:
    features: dict[str, int] = {}
    tests: dict[tuple[int, float], int] = {}

    def walk(node: dict[str, Any], splits: list[tuple[int, int]], leaves: list[float]) -> None:
        if "leaf_value" in node:
            leaves.append(round(node["leaf_value"], 4))
            return
        feature = features.setdefault(names[node["split_feature"]], len(features))
        test = tests.setdefault((feature, float(f"{node['threshold']:.6g}")), len(tests))
        first = len(leaves)
        walk(node["left_child"], splits, leaves)
        splits.append((test, (1 << len(leaves)) - (1 << first)))
        walk(node["right_child"], splits, leaves)

    result = Trees([], [], [], [], [], [])
    for tree in booster.dump_model()["tree_info"]:
        splits: list[tuple[int, int]] = []
        leaves: list[float] = []
        walk(tree["tree_structure"], splits, leaves)
        padding = MOST_LEAVES - len(leaves)
        result.split_tests.append([test for test, _ in splits] + [0] * padding)
        result.split_leaves.append([bits for _, bits in splits] + [0] * padding)
        result.leaf_values.append(leaves + [0] * padding)
    if not tests:
        # With too few rows there is nothing to split, and the padding still needs its test.
        features[names[0]], tests[0, 0] = 0, 0
    result.features = list(features)
    result.test_features = [feature for feature, _ in tests]
    result.test_thresholds = [threshold for _, threshold in tests]
    return result
