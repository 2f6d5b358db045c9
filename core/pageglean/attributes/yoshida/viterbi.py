"""The most probable sequence of states."""

import numpy as np

from pageglean.attributes.yoshida.roles import Floats


def viterbi(initial: Floats, transitions: Floats, emission_logs: Floats) -> list[int]:
    """`emission_logs` has a row for each block. The other two are probabilities."""
    if not len(emission_logs):
        return []
    with np.errstate(divide="ignore"):
        scores, into = np.log(initial) + emission_logs[0], np.log(transitions.T)
    states = np.arange(len(initial))
    came_from = np.zeros(emission_logs.shape, np.int16)
    for block in range(1, len(emission_logs)):
        paths = into + scores
        came_from[block] = best = paths.argmax(axis=1)
        scores = paths[states, best] + emission_logs[block]
    path = [int(scores.argmax())]
    for block in range(len(emission_logs) - 1, 0, -1):
        path.append(came_from.item(block, path[-1]))
    return path[::-1]
