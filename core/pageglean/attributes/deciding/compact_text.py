"""A page's text without the white space of its source, so that nearness can be counted."""

import numpy as np

from pageglean.page.blocks import Blocks
from pageglean.page.blocks_separators import NEW_ELEMENT, NEW_LINE
from pageglean.page.snapshot import Span

Stretch = tuple[int, int]
"""A start and an end in the compact text."""

_IS_SPACE = np.zeros(0x3002, np.bool_)
_IS_SPACE[[ord(space) for space in " \t\n\r\f\xa0\u2009\u200b\u202f\u3000\x1e\x1f"]] = True


class CompactText:
    """A run of white space becomes a line mark, or a space, an element mark, or those two."""

    def __init__(self, blocks: Blocks) -> None:
        self._blocks = blocks
        codes = np.frombuffer(blocks.text.encode("utf-32-le", "surrogatepass"), np.uint32).copy()
        is_space = _IS_SPACE.take(codes, mode="clip")
        opens = is_space & ~np.append(False, is_space[:-1])
        firsts, is_mark = np.flatnonzero(opens), codes == ord(NEW_ELEMENT)
        has_line = np.logical_or.reduceat(codes == ord(NEW_LINE), firsts)
        has_mark = np.logical_or.reduceat(is_mark, firsts) & ~has_line
        has_space = np.logical_or.reduceat(is_space & ~is_mark, firsts)
        codes[firsts] = np.where(has_line, ord(NEW_LINE), np.where(has_space, 32, ord(NEW_ELEMENT)))
        seconds = firsts[has_mark & has_space] + 1
        codes[seconds] = ord(NEW_ELEMENT)
        is_kept = ~is_space | opens
        is_kept[seconds] = True
        self._origins = np.flatnonzero(is_kept)
        self.text: str = codes[is_kept].tobytes().decode("utf-32-le", "surrogatepass")
        self._starts = self._origins.searchsorted(blocks.start)
        self._ends = self._origins.searchsorted(blocks.end)

    def extent(self, first: int, stop: int) -> Stretch:
        """Where the blocks from `first` up to `stop` begin and end."""
        return self._starts.item(first), self._ends.item(stop - 1)

    def block_at(self, position: int) -> int:
        return max(int(self._starts.searchsorted(position, "right")) - 1, 0)

    def shown(self, start: int, end: int) -> str:
        return self.text[start:end].replace(NEW_ELEMENT, "").replace(NEW_LINE, " ")

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        return self._blocks.spans(self._origins.item(start), self._origins.item(end - 1) + 1)
