"""What a label means, so that one that was never seen is known by its neighbours in meaning."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from msgspec import Struct

from pageglean.attributes.finding.forest import Reals
from pageglean.attributes.finding.wording import TEXT_TYPES
from pageglean.language.vectors import DIMENSIONS, UNKNOWN, content_words, row_vectors, word_row

# What a text is asked: is it a label, is it a value, and then which type of value it would take.
AS_LABEL, AS_VALUE, FIRST_TYPE = range(3)
QUESTIONS = FIRST_TYPE + TEXT_TYPES
_MOST_WORDS = 5


class Network(Struct):
    """One hidden layer, from `phrase_vectors` to the log-odds of each question.

    The last row of each matrix is its bias.
    """

    hidden: list[list[float]] = []
    output: list[list[float]] = []


class Meanings:
    def __init__(self, network: Network) -> None:
        self._hidden = np.array(network.hidden, np.float32)
        self._output = np.array(network.output, np.float32)

    def log_odds(self, vectors: Reals) -> Reals:
        """A row for each phrase, and a column for each question."""
        inner = np.maximum(vectors @ self._hidden[:-1] + self._hidden[-1], 0)
        answers: Reals = inner @ self._output[:-1] + self._output[-1]
        return answers


def phrase_vectors(keys: Sequence[str]) -> Reals:
    """The mean of each key's words, and then its last word, which says what a label asks for."""
    rows = np.array([_rows_of(key) for key in keys], np.intp).reshape(len(keys), _MOST_WORDS)
    words = row_vectors(rows.ravel()).reshape(len(keys), _MOST_WORDS, DIMENSIONS)
    count = np.maximum((rows != UNKNOWN).sum(axis=1, keepdims=True), 1)
    return np.hstack([words.sum(axis=1) / np.sqrt(count), words[:, 0]], dtype=np.float32)


@lru_cache(maxsize=4096)
def _rows_of(key: str) -> tuple[int, ...]:
    """Last word first."""
    words = key.split() if key.isascii() else content_words(key)
    rows = [row for row in map(word_row, words[: -_MOST_WORDS - 1 : -1]) if row != UNKNOWN]
    return (*rows, *[UNKNOWN] * (_MOST_WORDS - len(rows)))
