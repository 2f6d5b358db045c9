"""Words that mean about the same, in either language, and the direction of a whole page."""

from collections.abc import Sequence

import numpy as np

from pageglean.language import vectors
from pageglean.language.lexicon import look_up
from pageglean.language.vectors import Vector
from pageglean.search.spellings import base_form

_LEAST_LIKENESS = 0.6
_IN_EACH_LANGUAGE = 12
# WordNet vouches for a word that the table thinks only fairly near.
_SYNONYM_BONUS = 0.15
_SYNONYM_LIKENESS = 0.9
_OPENING_CHARACTERS = 1000
_PROSE_LINE = 50


def related_words(words: Sequence[str]) -> list[dict[str, float]]:
    """For each word, those nearest to it with their likeness, the nearest first."""
    rows = vectors.word_rows(words)
    known = np.flatnonzero(rows != vectors.UNKNOWN).tolist()
    found: list[dict[str, float]] = [{} for _ in words]
    cosines = vectors.likeness_to_rows(vectors.row_vectors(rows[known]))
    for place, likeness in zip(known, cosines, strict=True):
        found[place] = _nearest(words[place], likeness)
    return found


def _nearest(word: str, likeness: Vector) -> dict[str, float]:
    near = np.flatnonzero(likeness > _LEAST_LIKENESS - _SYNONYM_BONUS)
    near = near[np.argsort(-likeness[near])]
    is_japanese = near >= vectors.first_japanese_row()
    senses = _senses(word)
    found = {}
    for row in (*near[~is_japanese][:_IN_EACH_LANGUAGE], *near[is_japanese][:_IN_EACH_LANGUAGE]):
        other = vectors.row_word(row)
        is_synonym = not senses.isdisjoint(_senses(other))
        found[other] = min(1, float(likeness[row]) + _SYNONYM_BONUS * is_synonym)
    if concept := look_up("concepts", base_form(word)):
        found[concept] = max(found.get(concept, 0), _SYNONYM_LIKENESS)
    ranked = sorted(found.items(), key=lambda item: -item[1])
    return {other: value for other, value in ranked if value >= _LEAST_LIKENESS and other != word}


def _senses(word: str) -> set[str]:
    noun = base_form(word) if word.isascii() else look_up("concepts", word) or word
    return {noun, *(look_up("synsets", noun) or "").split()}


def page_vector(title: str, summary: str, text: str) -> Vector:
    prose = (line for line in text.split("\n") if len(line) > _PROSE_LINE)
    opening = " ".join(prose)[:_OPENING_CHARACTERS] or text[:_OPENING_CHARACTERS]
    return vectors.unit(np.sum([vectors.text_vector(t) for t in (title, summary, opening)], axis=0))
