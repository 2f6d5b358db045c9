"""Words that mean about the same, in either language, and the direction of a whole page."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pageglean.language import vectors
from pageglean.language.lexicon import FOLDER, look_up
from pageglean.language.vectors import Vector
from pageglean.search.spellings import base_form

NEAR_WORDS = FOLDER / "near-words.bin"
# For each row of the word table, the rows nearest to it and their likeness. Zeros fill it up.
NEAR_WORDS_ROW = np.dtype([("rows", "<u2", 14), ("percents", "u1", 14)])
_SYNONYM_LIKENESS = 0.9
_FAINT_AND_FULL_KINSHIP = (0.1, 0.6)
_OPENING_CHARACTERS = 1000
_PROSE_LINE = 50


def related_words(word: str) -> dict[str, float]:
    """Those nearest to it in both languages, each with its likeness."""
    found = {}
    # WordNet knows rare words that the table lacks.
    if concept := look_up("concepts", base_form(word)):
        found[concept] = _SYNONYM_LIKENESS
    if (row := vectors.word_row(word)) != vectors.UNKNOWN:
        found.setdefault(vectors.row_word(row), _SYNONYM_LIKENESS)
        rows, percents = (column.tolist() for column in _near_words()[row].item())
        found |= {vectors.row_word(r): p / 100 for r, p in zip(rows, percents, strict=True) if p}
    return found


@cache
def _near_words() -> NDArray[np.void]:
    return np.asarray(np.memmap(NEAR_WORDS, NEAR_WORDS_ROW, mode="r"))


def kinship(words: Sequence[str], titles: Sequence[str]) -> Vector:
    """For each word and title, from 0 to 1, how near the title's nearest word is."""
    rows = [
        [*map(vectors.word_row, vectors.content_words(title)), vectors.UNKNOWN] for title in titles
    ]
    cosines = (
        vectors.row_vectors(vectors.word_rows(words)) @ vectors.row_vectors(np.concatenate(rows)).T
    )
    nearest = np.maximum.reduceat(cosines, np.cumsum([0, *map(len, rows[:-1])]), axis=1)
    return np.interp(nearest, _FAINT_AND_FULL_KINSHIP, (0, 1)).astype(np.float32)


def page_vector(title: str, summary: str, text: str) -> Vector:
    prose = (line for line in text.split("\n") if len(line) > _PROSE_LINE)
    opening = " ".join(prose)[:_OPENING_CHARACTERS] or text[:_OPENING_CHARACTERS]
    return vectors.unit(np.sum([vectors.text_vector(t) for t in (title, summary, opening)], axis=0))
