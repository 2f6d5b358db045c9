"""Keywords as numbers: the form in which pages are stored and compared."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.keywords import Keyword

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
# A row a keyword, heaviest first, in 8 bytes. `emphasis` comes from the page's tags and `rarity`
# from the history. `strength` is 0 unless the page is listed under the keyword.
Vector = NDArray[np.void]
KEYWORD = np.dtype(
    [("term", "<u4"), ("emphasis", "u1"), ("rarity", "u1"), ("strength", "u1"), ("is_noun", "?")]
)
# A page is found through this many of its keywords.
LISTED_KEYWORDS = 24
_STEPS = 16


def term_number(term: str) -> int:
    """The same in every history. One pair in four billion collides, at no cost that matters."""
    return zlib.crc32(term.encode(errors="replace"))


def unweighed(keywords: Sequence[Keyword]) -> tuple[Vector, list[str]]:
    """The keywords' vector, before the history is known, and their spellings."""
    distinct: dict[int, Keyword] = {}
    for keyword in keywords:
        distinct.setdefault(term_number(keyword.term), keyword)
    vector = np.zeros(len(distinct), KEYWORD)
    vector["term"] = list(distinct)
    vector["emphasis"] = _in_steps(np.log1p([keyword.weight for keyword in distinct.values()]))
    vector["is_noun"] = [keyword.is_noun for keyword in distinct.values()]
    return vector, [keyword.spelling for keyword in distinct.values()]


def weighed(vector: Vector, pages_with_term: Integers, pages: int) -> Vector:
    """The vector as it stands in a history of `pages` pages, this one among them."""
    vector = vector.copy()
    vector["rarity"] = rarity(pages_with_term, pages)
    listed = np.argsort(-weights(vector), kind="stable")[:LISTED_KEYWORDS]
    emphasis = vector["emphasis"].astype(np.float32)
    vector["strength"] = 0
    # It does not depend on the history, so a list's order holds as the history grows.
    vector["strength"][listed] = np.ceil(255 * emphasis[listed] / np.linalg.norm(emphasis))
    return vector


def weighed_together(vectors: Sequence[Vector]) -> list[Vector]:
    """The vectors as they stand in the history that they make up."""
    if not vectors:
        return []
    terms, counts = np.unique(np.concatenate([v["term"] for v in vectors]), return_counts=True)
    return [weighed(v, counts[np.searchsorted(terms, v["term"])], len(vectors)) for v in vectors]


def rarity(pages_with_term: Integers, pages: int) -> Integers:
    """Inverse document frequency, smoothed so that it is not zero even in a history of two."""
    return _in_steps(np.log((pages + 2) / (pages_with_term + 0.5)))


def weights(vector: Vector) -> Floats:
    return vector["emphasis"].astype(np.float32) * vector["rarity"] / _STEPS**2


def _in_steps(values: Floats) -> Integers:
    return np.clip(np.rint(values * _STEPS), 1, 255).astype(np.uint8)
