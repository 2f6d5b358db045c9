"""Fit boosted trees with LightGBM, and write them in the form that `Forest` reads."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import lightgbm
import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.finding.forest import MOST_LEAVES, Features, Trees, as_matrix


class Rows(NamedTuple):
    """Training rows from one page."""

    names: list[str]
    matrix: NDArray[np.float32]
    targets: NDArray[np.bool_]
    weights: NDArray[np.float64]


def rows_of(features: Features, targets: NDArray[np.bool_], weights: NDArray[Any]) -> Rows:
    """Leaves out the rows that have no weight."""
    kept = weights > 0
    names = list(features)
    return Rows(names, as_matrix(features, names).T[kept], targets[kept], weights[kept])


def fit(
    pages: Sequence[Rows],
    trees: int,
    rate: float,
    rising: Sequence[str] = (),
    share_of_features: float = 0.2,
) -> Trees:
    """More of a feature in `rising` never lowers the result."""
    names = pages[0].names
    matrix, targets, weights = (np.concatenate([page[i] for page in pages]) for i in (1, 2, 3))
    settings = {
        "objective": "binary",
        "num_leaves": MOST_LEAVES,
        "learning_rate": rate,
        "feature_fraction": share_of_features,
        "min_data_in_leaf": 20,
        "min_sum_hessian_in_leaf": 0.5,
        "lambda_l2": 3,
        "max_bin": 31,
        "monotone_constraints": [int(name in rising) for name in names],
        "num_threads": 1,
        "force_col_wise": True,
        "deterministic": True,
        "verbose": -1,
    }
    booster = lightgbm.train(settings, lightgbm.Dataset(matrix, targets, weight=weights), trees)
    return export(booster, names)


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
    result.features = list(features)
    result.test_features = [feature for feature, _ in tests]
    result.test_thresholds = [threshold for _, threshold in tests]
    return result
