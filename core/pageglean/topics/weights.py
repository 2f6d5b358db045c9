"""Keywords as numbers: the form in which pages are stored and compared."""

import zlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from pageglean.topics.common_words import usual_shares
from pageglean.topics.keywords import Keyword

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
# A row a keyword, heaviest first, in 8 bytes. `emphasis` comes from the page's tags and `rarity`
# from the history. `strength` is 0 unless the page is listed under the keyword.
Vector = NDArray[np.void]
KEYWORD = np.dtype(
    [("term", "<u4"), ("emphasis", "u1"), ("rarity", "u1"), ("strength", "u1"), ("flags", "u1")]
)
NOUN, UNSHARED = 1, 2
# A page is listed under this many of its heaviest keywords, and as many that other pages have.
LISTED_KEYWORDS = 24
STEPS = 16
_PAGES_AT_ONCE = 500
_IMAGINED_PAGES = 500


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


def weighed(vector: Vector, pages_with_term: Integers, pages: int) -> Vector:
    """The vector as it stands in a history of `pages` pages, this one among them."""
    vector = np.frombuffer(bytearray(vector.data), KEYWORD)
    # Inverse document frequency, as if the history began with some pages on everything.
    counts = pages_with_term + 0.5 + _IMAGINED_PAGES * usual_shares(vector["term"])
    vector["rarity"] = _in_steps(np.log((pages + _IMAGINED_PAGES) / counts))
    vector["flags"] = vector["flags"] & NOUN | np.uint8(UNSHARED) * (pages_with_term < 2)
    order = np.argsort(-weights(vector), kind="stable")
    shared = order[pages_with_term[order] > 1]
    listed = np.concatenate((order[:LISTED_KEYWORDS], shared[:LISTED_KEYWORDS]))
    emphasis = vector["emphasis"].astype(np.float32)
    vector["strength"] = 0
    # It does not depend on the history, so a list's order holds as the history grows.
    vector["strength"][listed] = np.ceil(254 * emphasis[listed] / np.sqrt(emphasis @ emphasis))
    return vector


def weighed_together(vectors: Sequence[Vector]) -> Iterator[Vector]:
    """The vectors as they stand in the history that they make up."""
    terms, counts = count_terms(vectors)
    for first in range(0, len(vectors), _PAGES_AT_ONCE):
        part = vectors[first : first + _PAGES_AT_ONCE]
        # Terms are found much faster in order.
        distinct, places = np.unique(joined(part)["term"], return_inverse=True)
        found = counts[np.searchsorted(terms, distinct)][places]
        for vector, own in zip(
            part, np.split(found, np.cumsum(list(map(len, part)))), strict=False
        ):
            yield weighed(vector, own, len(vectors))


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


def _in_steps(values: Floats) -> Integers:
    return np.minimum(np.maximum(np.rint(values * STEPS), 1), 255).astype(np.uint8)
