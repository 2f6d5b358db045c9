"""Which of the named fields a page is in, by a linear model of its keywords and their meanings.

`scripts/train_fields.py` fits the model.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pageglean.language.vectors import text_vector, unit, words_vector
from pageglean.topics.field_names import FIELDS
from pageglean.topics.settings import THEMES
from pageglean.topics.weights import STEPS, Floats, Integers, Vector

MODEL = Path(__file__).parent / "fields.npz"
# A row a page and a column a field, in hundredths: about 100 for a sure field and 0 for any other.
FieldScores = NDArray[np.int8]
SCORE_STEPS = 100
_MAIN_KEYWORDS = 60
_WEIGHT_OF_DESCRIPTION = 0.75


class FieldModel(NamedTuple):
    terms: NDArray[np.uint32]
    """In order. The last stands for every term that is not listed, and has no weights."""
    rarities: NDArray[np.float16]
    term_weights: NDArray[np.int8]
    scale: Floats
    """What a step of `term_weights` is worth."""
    meaning_weights: Floats


def meaning_of(subject: str, description: str, vector: Vector, spellings: Sequence[str]) -> Floats:
    """Two directions in the word table: of what the page says it is about, and of its keywords."""
    heading = unit(text_vector(subject) + _WEIGHT_OF_DESCRIPTION * text_vector(description))
    rows = [row for row, word in enumerate(spellings) if " " not in word][:_MAIN_KEYWORDS]
    stress = np.expm1(vector["emphasis"][rows] / STEPS) ** 0.75
    body = words_vector([spellings[row] for row in rows], stress.astype(np.float32))
    return np.concatenate((0.6 * heading, 0.8 * body))


def term_features(vector: Vector, terms: Integers, rarities: Floats) -> tuple[Integers, Floats]:
    """The place of each keyword among the model's `terms`, and its weight."""
    places = np.searchsorted(terms[:-1], vector["term"])
    places[terms[places] != vector["term"]] = len(terms) - 1
    return places, unit(vector["emphasis"] * rarities[places].astype(np.float32))


def field_scores(vector: Vector, meaning: Floats, model: FieldModel | None = None) -> FieldScores:
    """One row."""
    model = model or _shipped_model()
    places, values = term_features(vector, model.terms, model.rarities)
    scores = values @ model.term_weights[places] * model.scale + meaning @ model.meaning_weights
    return np.clip(np.rint(SCORE_STEPS * scores), -127, 127).astype(np.int8)[None]


def as_field_scores(stored: Iterable[bytes | None]) -> FieldScores:
    """A page that has none, or those of another list of fields, gets zeros."""
    blank = bytes(len(FIELDS))
    rows = (data if data and len(data) == len(blank) else blank for data in stored)
    return np.frombuffer(b"".join(rows), np.int8).reshape(-1, len(FIELDS))


def field_shares(scores: Floats) -> Floats:
    """Scores from 0 to 1 as shares that sum to 1."""
    odds = np.exp(THEMES.sharpness * (scores - scores.max(axis=1, keepdims=True)))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares


def field_agreement(first: FieldScores, second: FieldScores) -> Floats:
    """From 0 to 1, row by row or one row with all. A field in doubt makes any disagreement so."""
    own, theirs = (
        np.sqrt(field_shares(rows / np.float32(SCORE_STEPS))) for rows in (first, second)
    )
    return np.where(first.any(axis=1) & second.any(axis=1), (own * theirs).sum(axis=1), 1)


def load_model(path: Path) -> FieldModel:
    with np.load(path) as arrays:
        if tuple(arrays["fields"]) != FIELDS:
            raise ValueError(f"{path.name} is for other fields. Run scripts/train_fields.py.")
        return FieldModel(*(arrays[name] for name in FieldModel._fields))


@cache
def _shipped_model() -> FieldModel:
    return load_model(MODEL)
