"""The states of the model for one ontology, with their probabilities (sections 3.3 and 3.4)."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.ontology.model import Ontology

Floats = NDArray[np.float64]

_MOST_ADJUSTED_COUNT = 5


class Roles:
    """State 2i is the attribute of concept i and 2i + 1 its value. Rare and sentence come last."""

    def __init__(self, ontology: Ontology, top: int, vocabulary_size: int = 0) -> None:
        """Models that are to be compared must spread their mass over one `vocabulary_size`."""
        self.concepts = ontology.concepts[:top]
        self.rare = 2 * len(self.concepts)
        rare_words: Counter[str] = Counter()
        for concept in ontology.concepts[top:]:
            rare_words.update(concept.name_words)
            rare_words.update(concept.value_words)
        states = [words for c in self.concepts for words in (c.name_words, c.value_words)]
        states += [rare_words, ontology.sentence_words]
        self._rows: dict[str, int] = {}
        rows = [[self._rows.setdefault(w, len(self._rows)) for w in words] for words in states]
        # The last row stands for each word that the ontology lacks.
        counts = np.zeros((len(self._rows) + 1, len(states)))
        for state, words in enumerate(states):
            counts[rows[state], state] = list(words.values())
        unseen_words = max(vocabulary_size - len(self._rows), 1)
        adjusted = good_turing(counts, (unseen_words - 1) * len(states))
        totals = adjusted.sum(axis=0) + (unseen_words - 1) * adjusted[-1]
        self.word_logs: Floats = np.log(adjusted / totals).astype(np.float64)
        """log q(w|s), with a row for each word."""
        # Adding one keeps a role without words, such as an empty rare role, within reach.
        self.initial: Floats = (counts.sum(axis=0) + 1) / (counts.sum() + len(states))
        self.transitions = transitions(self.initial, len(self.concepts))

    def knows(self, word: str) -> bool:
        return word in self._rows

    def emission_logs(self, blocks: Sequence[Sequence[str]]) -> Floats:
        """log q(b|s) for each block of words, under a unigram model."""
        logs = np.zeros((len(blocks), len(self.initial)))
        for number, words in enumerate(blocks):
            logs[number] = self.word_logs[[self._rows.get(w, -1) for w in words]].sum(axis=0)
        return logs


def good_turing(counts: Floats, further_zeros: int = 0) -> Floats:
    """Each count t up to 5 becomes (t + 1) N[t + 1] / N[t], where N[t] pairs have count t."""
    small = np.minimum(counts, _MOST_ADJUSTED_COUNT + 2).astype(np.int64)
    pairs_with = np.bincount(small.ravel(), minlength=_MOST_ADJUSTED_COUNT + 3)
    pairs_with[0] += further_zeros
    adjusted = counts.copy()
    for count in range(_MOST_ADJUSTED_COUNT + 1):
        if pairs_with[count] and pairs_with[count + 1]:
            adjusted[small == count] = (count + 1) * pairs_with[count + 1] / pairs_with[count]
        elif count == 0 and pairs_with[0]:
            # With no pair seen just once, unseen pairs would be impossible.
            adjusted[small == 0] = 1 / (pairs_with[0] + 1)
    return adjusted


def transitions(frequencies: Floats, concepts: int) -> Floats:
    """p(column | row). Half stays; the rest goes to an attribute's value, or by frequency."""
    matrix = np.tile(frequencies, (len(frequencies), 1))
    attributes = np.arange(0, 2 * concepts, 2)
    matrix[attributes] = 0
    matrix[attributes, attributes + 1] = 1
    np.fill_diagonal(matrix, 0)
    matrix /= 2 * matrix.sum(axis=1, keepdims=True)
    np.fill_diagonal(matrix, 0.5)
    return matrix
