"""Keywords as numbers: the form in which pages are stored and compared."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.common_words import usual_shares
from pageglean.topics.keywords import Keyword
from pageglean.topics.settings import READING

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
# A row a keyword, heaviest first, in 8 bytes. `emphasis` comes from the page's tags and `rarity`
# from the history. `strength` is 0 unless the page is listed under the keyword.
Vector = NDArray[np.void]
KEYWORD = np.dtype(
    [("term", "<u4"), ("emphasis", "u1"), ("rarity", "u1"), ("strength", "u1"), ("flags", "u1")]
)
NOUN, UNSHARED = 1, 2
STEPS = 16
_LEAST_EMPHASIS_IN_TITLE = 2 * STEPS
_MOST_FAINT_IN_TITLE = 4
_PAGES_AT_ONCE = 500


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
    vector["flags"] = [NOUN * keyword.is_noun for keyword in distinct.values()]
    return vector, [keyword.spelling for keyword in distinct.values()]


def weighed(rows: Vector, pages_with_term: Integers, pages: int) -> Vector:
    """The keywords as they stand in a history of `pages` pages, their own among them."""
    rows = _copy(rows)
    # Inverse document frequency, as if the history began with some pages on everything.
    counts = pages_with_term + 0.5 + READING.imagined_pages * usual_shares(rows["term"])
    rows["rarity"] = _in_steps(np.log((pages + READING.imagined_pages) / counts))
    rows["flags"] = rows["flags"] & NOUN | np.uint8(UNSHARED) * (pages_with_term < 2)
    return rows


def weighed_together(vectors: Sequence[Vector]) -> Iterator[Vector]:
    """The vectors as they stand in the history that they make up."""
    terms, counts = count_terms(vectors)
    for first in range(0, len(vectors), _PAGES_AT_ONCE):
        part = vectors[first : first + _PAGES_AT_ONCE]
        rows = joined(part)
        # Terms are found much faster in order.
        distinct, places = np.unique(rows["term"], return_inverse=True)
        rows = weighed(rows, counts[np.searchsorted(terms, distinct)][places], len(vectors))
        yield from np.split(rows, np.cumsum([len(vector) for vector in part[:-1]], dtype=int))


def listed(vector: Vector) -> Vector:
    """The weighed vector, with a strength for each keyword that the page is to be listed under."""
    vector = _copy(vector)
    order = np.argsort(-weights(vector), kind="stable")
    shared = order[vector["flags"][order] & UNSHARED == 0]
    chosen = np.concatenate((order[: READING.listed_keywords], shared[: READING.listed_keywords]))
    emphasis = vector["emphasis"].astype(np.float32)
    vector["strength"] = 0
    # It does not depend on the history, so a list's order holds as the history grows.
    vector["strength"][chosen] = np.ceil(254 * emphasis[chosen] / np.sqrt(emphasis @ emphasis))
    return vector


def has_text(vector: Vector) -> bool:
    """Whether more of the page is known than its title, nearly all of whose words are stressed."""
    faint = vector["emphasis"] < _LEAST_EMPHASIS_IN_TITLE
    return int(np.count_nonzero(faint)) > _MOST_FAINT_IN_TITLE


def count_terms(vectors: Sequence[Vector]) -> tuple[Integers, Integers]:
    """The terms in order, and how many of the vectors have each."""
    terms = np.concatenate([np.zeros(0, "<u4"), *(vector["term"] for vector in vectors)])
    return np.unique(terms, return_counts=True)


def joined(vectors: Sequence[Vector]) -> Vector:
    """As `np.concatenate`, which is slow for records."""
    return np.frombuffer(b"".join(vectors), KEYWORD)  # type: ignore[arg-type]


def weights(vector: Vector) -> Floats:
    weight: Floats = vector["emphasis"].astype(np.float32) * vector["rarity"] / STEPS**2
    return weight


def _copy(rows: Vector) -> Vector:
    """As `rows.copy()`, which is slow for records."""
    return np.frombuffer(bytearray(rows.tobytes()), KEYWORD)


def _in_steps(values: Floats) -> Integers:
    return np.minimum(np.maximum(np.rint(values * STEPS), 1), 255).astype(np.uint8)
