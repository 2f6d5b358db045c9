"""How common words are on the web at large. Five pages cannot show that "home" says little."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from pageglean.language.lexicon import FOLDER

TABLE = FOLDER / "common-words.bin"
COMMON_WORD = np.dtype([("term", "<u4"), ("share", "<f2")])


def usual_shares(terms: NDArray[np.uint32]) -> NDArray[np.float32]:
    """The share of pages that have each term as a keyword, or 0 for a rare one."""
    known, shares = _table()
    places = np.searchsorted(known[:-1], terms)
    usual: NDArray[np.float32] = shares[places] * (known[places] == terms)
    return usual


@cache
def _table() -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    rows = np.frombuffer(TABLE.read_bytes(), COMMON_WORD)
    return rows["term"].copy(), rows["share"].astype(np.float32)
