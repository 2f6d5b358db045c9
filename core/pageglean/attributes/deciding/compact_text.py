"""A page's text without the white space of its source, so that nearness can be counted."""

from bisect import bisect_right

import numpy as np

from pageglean.page.blocks import Blocks
from pageglean.page.blocks_separators import NEW_ELEMENT, NEW_LINE
from pageglean.page.snapshot import Span

Stretch = tuple[int, int]
"""A start and an end in the compact text."""

_SPACE, _LINE, _ELEMENT = 1, 2, 4
_WHITE = np.zeros(0x3002, np.uint8)
_WHITE[[ord(space) for space in " \t\n\r\f\xa0\u2009\u200b\u202f\u3000"]] = _SPACE
_WHITE[[ord(NEW_LINE), ord(NEW_ELEMENT)]] = _LINE, _ELEMENT


class CompactText:
    """A run of white space becomes a line mark, or a space, an element mark, or those two."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        codes = np.frombuffer(blocks.text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()
        white = _WHITE.take(codes, mode="clip")
        is_space = white > 0
        opens = is_space & ~np.append(False, is_space[:-1])
        firsts = np.flatnonzero(opens)
        held = np.bitwise_or.reduceat(white, firsts)
        codes[firsts] = np.where(
            held & _LINE, ord(NEW_LINE), np.where(held & _SPACE, ord(" "), ord(NEW_ELEMENT))
        )
        seconds = firsts[held == _SPACE | _ELEMENT] + 1
        codes[seconds] = ord(NEW_ELEMENT)
        is_kept = ~is_space | opens
        is_kept[seconds] = True
        self._origins = np.flatnonzero(is_kept)
        self.text: str = codes[is_kept].tobytes().decode("utf-32-le", "surrogatepass")
        self._starts: list[int] = self._origins.searchsorted(blocks.start).tolist()
        self._ends: list[int] = self._origins.searchsorted(blocks.end).tolist()

    def extent(self, first: int, stop: int) -> Stretch:
        """Where the blocks from `first` up to `stop` begin and end."""
        return self._starts[first], self._ends[stop - 1]

    def block_at(self, position: int) -> int:
        return max(bisect_right(self._starts, position) - 1, 0)

    def shown(self, start: int, end: int) -> str:
        return self.text[start:end].replace(NEW_ELEMENT, "").replace(NEW_LINE, " ")

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        return self._blocks.spans(self._origins.item(start), self._origins.item(end - 1) + 1)
