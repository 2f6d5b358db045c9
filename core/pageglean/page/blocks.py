"""A page as a sequence of blocks: stretches of text between tags and separating characters."""

import re
from bisect import bisect_right
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import (
    JAPANESE,
    LETTERS,
    NEW_ELEMENT,
    SEPARATORS,
    Characters,
    Kind,
)
from pageglean.page.blocks_text import HEADER_TAGS, join_text
from pageglean.page.blocks_tree import Bools, Ints, Tree
from pageglean.page.snapshot import Snapshot, Span

_WEAK_SEPARATORS = (Kind.DASH | Kind.GAP | Kind.WIDE_SPACE).value
_LONGEST_HEAD = 80
_SPACES = re.compile(r"[ \t\n\r\f\xa0]+")
_WIDE_SPACES = re.compile(" ?\u3000[ \u3000]*")
_LINE_BREAK = re.compile(r"[ \u3000]?\x1e[\x1e \u3000]*")
# A Japanese character carries about as much as three Latin ones, and Japanese pages quote English.
_JAPANESE_SHARE = 0.1


class Blocks:
    """Each array has one entry a block. `start` and `end` are offsets into `text`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.tree = tree = Tree(snapshot)
        self.inherited: Ints = tree.inherit(tree.hints | _footnote_marks(tree))
        """For each node, its hints and those of its ancestors."""
        self.text, self._nodes, self._offsets = join_text(tree, self.inherited)
        characters = Characters(self.text)
        self.kinds = characters.kinds
        self._keep_headers_whole()
        cuts = np.array(characters.cuts_without_separator(), np.int64)
        self.start, self.end, gaps = _cut(self.kinds, cuts)
        self.texts = [
            self.text[a:b] for a, b in zip(self.start.tolist(), self.end.tolist(), strict=True)
        ]
        piece = np.searchsorted(self._offsets, self.start, "right") - 1
        self.node: Ints = self._nodes[piece]
        self.element: Ints = tree.parent[self.node]
        self.before: Ints = gaps[:-1]
        """The kinds of separator between the block and the one before it."""
        self.after: Ints = gaps[1:]
        self.opens_line: Bools = self.before & Kind.LINE.value > 0
        self.line: Ints = np.cumsum(self.opens_line) - 1

    def _keep_headers_whole(self) -> None:
        """In an element that holds just a label, a dash or a space is part of the label."""
        weak = np.flatnonzero(self.kinds & _WEAK_SEPARATORS > 0)
        nodes = self._nodes[np.searchsorted(self._offsets, weak, "right") - 1]
        tree = self.tree
        box = tree.box[nodes]
        row = tree.parent[box]
        opens_row = (box == row + 1) & (tree.last[box] < tree.last[row])
        is_head = tree.hints[box] & (Hint.DATA_CELL | Hint.NAMED_LABEL).value > 0
        is_head &= opens_row & (tree.last[box] == nodes) & (nodes - box <= 2)
        is_head[is_head] = [len(tree.nodes[node].text) <= _LONGEST_HEAD for node in nodes[is_head]]
        inside = weak[tree.has_tag(HEADER_TAGS)[box] | is_head]
        self.kinds[inside] = [
            Kind.SPACE.value if self.text[at].isspace() else Kind.SYMBOL.value for at in inside
        ]

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def language(self) -> str:
        """`ja` or `en`, which stands for every other language too."""
        japanese = np.count_nonzero(self.kinds & JAPANESE)
        letters = japanese and np.count_nonzero(self.kinds & LETTERS)
        return "ja" if japanese > _JAPANESE_SHARE * letters else "en"

    @cached_property
    def hints(self) -> Ints:
        """The hints of all the elements around each block."""
        return self.inherited[self.node]

    @cached_property
    def first_in(self) -> Ints:
        """For each node, the first block inside it."""
        return self._blocks_before[:-1]

    @cached_property
    def stop_in(self) -> Ints:
        """For each node, the first block after it."""
        return self._blocks_before[self.tree.last + 1]

    @cached_property
    def _blocks_before(self) -> Ints:
        return np.bincount(self.node + 1, minlength=len(self.tree.index) + 1).cumsum()

    @cached_property
    def line_starts(self) -> Ints:
        """The first block of each line, and then the number of blocks."""
        return np.append(np.flatnonzero(self.opens_line), len(self))

    @cached_property
    def _pieces(self) -> tuple[list[int], list[int]]:
        return self._offsets.tolist(), self._nodes.tolist()

    def extent(self, first: int, stop: int) -> tuple[int, int]:
        """Where the blocks from `first` up to `stop` begin and end in `text`."""
        return self.start.item(first), self.end.item(stop - 1)

    def shown(self, start: int, end: int) -> str:
        """A stretch of `text` as a reader sees it."""
        text = _SPACES.sub(" ", self.text[start:end].replace(NEW_ELEMENT, ""))
        return _LINE_BREAK.sub("\n", _WIDE_SPACES.sub("\u3000", text))

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        """Where a stretch of `text` is in the snapshot."""
        spans, (offsets, nodes) = [], self._pieces
        for piece in range(bisect_right(offsets, start) - 1, len(nodes)):
            offset, node = offsets[piece], nodes[piece]
            if offset >= end:
                break
            length = len(self.tree.nodes[node].text)
            first, last = max(start - offset, 0), min(end - offset, length)
            if first < last:
                spans.append(Span(node, first, last))
        return tuple(spans)


def _cut(kinds: NDArray[np.int32], cuts: Ints) -> tuple[Ints, Ints, Ints]:
    """Each block's start and end, and the kinds of separator before each and after the last."""
    is_filled = kinds > Kind.SPACE.value
    edges = np.flatnonzero(is_filled[1:] != is_filled[:-1]) + 1
    if len(cuts):
        edges = np.sort(np.concatenate([edges, cuts, cuts]))
    # The text opens and closes with a new line, so words lie between gaps.
    starts, ends = edges[::2], edges[1::2]
    # A gap is taken together with the word after it, which has no separator.
    gaps = np.bitwise_or.reduceat(kinds, np.append(0, ends)).astype(np.int64) & SEPARATORS
    gaps[starts.searchsorted(cuts)] |= Kind.GAP.value
    parting = np.flatnonzero(gaps)
    return starts[parting[:-1]], ends[parting[1:] - 1], gaps[parting]


def _footnote_marks(tree: Tree) -> Ints:
    """A link in a superscript, or the other way round, is no part of the text."""
    is_link, is_raised = tree.hints & Hint.LINK.value > 0, tree.has_tag(("sup",))
    if not is_raised.any():
        return np.zeros_like(tree.hints)
    is_alone = tree.last[tree.parent] - tree.parent == 2
    is_mark = is_link & is_raised[tree.parent] | is_raised & is_link[tree.parent] & is_alone
    return np.where(is_mark, Hint.UNSEEN.value, 0)
