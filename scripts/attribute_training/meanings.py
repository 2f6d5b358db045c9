"""Learn from the word table which phrases are labels, and what type of value each takes."""

import warnings
from collections.abc import Collection, Mapping

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from pageglean.attributes.finding.meaning import (
    AS_LABEL,
    AS_VALUE,
    FIRST_TYPE,
    QUESTIONS,
    Network,
    phrase_vectors,
)

_HIDDEN = 48
_EPOCHS = 12
_MOST_OTHERS = 12_000
# Unit vectors have small entries, from which a network learns slowly.
_SCALE = 6


def fit_meanings(
    labels: Mapping[str, Collection[int]], values: Collection[str], others: Collection[str]
) -> Network:
    """`labels` gives the types of value that each key was seen with, which may be none."""
    rest = sorted(set(others).union(values) - labels.keys())
    rest = np.random.default_rng(0).permutation(np.array(rest, object))[:_MOST_OTHERS].tolist()
    keys = sorted(labels) + rest
    targets = np.zeros((len(keys), QUESTIONS), np.int8)
    targets[: len(labels), AS_LABEL] = 1
    targets[:, AS_VALUE] = [key in values for key in keys]
    for row, key in enumerate(keys[: len(labels)]):
        targets[row, [FIRST_TYPE + kind for kind in labels[key]]] = 1
    network = MLPClassifier(
        (_HIDDEN,), alpha=0.05, learning_rate_init=0.003, max_iter=_EPOCHS, random_state=0
    )
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        network.fit(phrase_vectors(keys) * _SCALE, targets)
    network.coefs_[0] *= _SCALE
    layers = (np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True))
    return Network(*(layer.astype(float).round(2).tolist() for layer in layers))
