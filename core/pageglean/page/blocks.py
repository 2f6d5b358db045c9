"""A page as a sequence of blocks: stretches of text between tags and separating characters."""

import re
from functools import cached_property

import numpy as np

from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import (
    CURRENCY_SIGNS,
    JAPANESE,
    LETTERS,
    NEW_ELEMENT,
    NEW_LINE,
    SEPARATORS,
    Kind,
    character_kinds,
    cuts_without_separator,
)
from pageglean.page.blocks_tree import Bools, Ints, Tree
from pageglean.page.snapshot import Snapshot, Span

# These mark up part of a word or phrase, as in CO<sub>2</sub>, and so end no block.
_WITHIN_PHRASE = frozenset({"sub", "sup", "ruby", "rb", "abbr", "mark", "nobr", "bdi"})
_HEADER_TAGS = ("th", "dt")
_WEAK_SEPARATORS = (Kind.DASH | Kind.GAP | Kind.WIDE_SPACE).value
_SHORTEST_DOUBLE = 5
_LONGEST_HEAD = 80
_WORD_CHARACTER = re.compile(r"[^\W_]")
# No block ends after the first character of these: 980円, 年5月, or a label and its `(cm):`.
_RUNS_ON = re.compile(r"\d[年月日円歳](?![一-鿿])|[年月]\d|.\s?\([^()]+\)\s?[:：]")
_LEADS_INTO_NEXT = tuple(CURRENCY_SIGNS + "(（「〒")
_SPACES = re.compile(r"[ \t\n\r\f\xa0]+")
_WIDE_SPACES = re.compile(" ?\u3000[ \u3000]*")
_LINE_BREAK = re.compile(r"[ \u3000]?\x1e[\x1e \u3000]*")
# A Japanese character carries about as much as three Latin ones, and Japanese pages quote English.
_JAPANESE_SHARE = 0.1


class Blocks:
    """Each array has one entry a block. `start` and `end` are offsets into `text`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.tree = tree = Tree(snapshot)
        self.inherited: Ints = tree.inherit(tree.hints | _footnote_marks(tree))
        """For each node, its hints and those of its ancestors."""
        self.text, self._nodes, self._offsets = _join_text(tree, self.inherited)
        self.kinds = character_kinds(self.text)
        self._keep_headers_whole()
        separators = self.kinds & SEPARATORS
        separators[cuts := cuts_without_separator(self.text)] = Kind.GAP.value
        filled = np.flatnonzero(self.kinds > Kind.SPACE.value)
        passed = np.cumsum(separators > 0, dtype=np.int32)[filled]
        self.start: Ints = filled[np.diff(passed, prepend=-1) > 0]
        self.end: Ints = filled[np.diff(passed, append=len(self.text) + 1) > 0] + 1
        self.texts = [
            self.text[a:b] for a, b in zip(self.start.tolist(), self.end.tolist(), strict=True)
        ]
        piece = np.searchsorted(self._offsets, self.start, "right") - 1
        self.node: Ints = self._nodes[piece]
        self.element: Ints = tree.parent[self.node]
        separators[cuts] = 0
        gaps = np.bitwise_or.reduceat(separators, np.append(0, self.start)).astype(np.int64)
        gaps[np.searchsorted(self.start, cuts)] |= Kind.GAP.value
        self.before: Ints = gaps[:-1]
        """The kinds of separator between the block and the one before it."""
        self.after: Ints = gaps[1:]
        self.opens_line: Bools = self.before & Kind.LINE.value > 0
        self.line: Ints = np.cumsum(self.opens_line) - 1

    def _keep_headers_whole(self) -> None:
        """In an element that holds just a label, a dash or a space is part of the label."""
        weak = np.flatnonzero(self.kinds & _WEAK_SEPARATORS)
        nodes = self._nodes[np.searchsorted(self._offsets, weak, "right") - 1]
        tree = self.tree
        box = tree.box[nodes]
        row = tree.parent[box]
        opens_row = (box == row + 1) & (tree.last[box] < tree.last[row])
        is_head = tree.hints[box] & (Hint.DATA_CELL | Hint.NAMED_LABEL).value > 0
        is_head &= opens_row & (tree.last[box] == nodes) & (nodes - box <= 2)
        is_head[is_head] = [len(tree.nodes[node].text) <= _LONGEST_HEAD for node in nodes[is_head]]
        inside = weak[tree.has_tag(_HEADER_TAGS)[box] | is_head]
        self.kinds[inside] = [
            Kind.SPACE.value if self.text[at].isspace() else Kind.SYMBOL.value for at in inside
        ]

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def language(self) -> str:
        """`ja` or `en`, which stands for every other language too."""
        japanese = np.count_nonzero(self.kinds & JAPANESE)
        return "ja" if japanese > _JAPANESE_SHARE * np.count_nonzero(self.kinds & LETTERS) else "en"

    @cached_property
    def hints(self) -> Ints:
        """The hints of all the elements around each block."""
        return self.inherited[self.node]

    @cached_property
    def first_in(self) -> Ints:
        """For each node, the first block inside it."""
        return np.searchsorted(self.node, self.tree.index)

    @cached_property
    def stop_in(self) -> Ints:
        """For each node, the first block after it."""
        return np.searchsorted(self.node, self.tree.last, "right")

    @cached_property
    def line_starts(self) -> Ints:
        """The first block of each line, and then the number of blocks."""
        return np.append(np.flatnonzero(self.opens_line), len(self))

    def extent(self, first: int, stop: int) -> tuple[int, int]:
        """Where the blocks from `first` up to `stop` begin and end in `text`."""
        return int(self.start[first]), int(self.end[stop - 1])

    def shown(self, start: int, end: int) -> str:
        """A stretch of `text` as a reader sees it."""
        text = _SPACES.sub(" ", self.text[start:end].replace(NEW_ELEMENT, ""))
        return _LINE_BREAK.sub("\n", _WIDE_SPACES.sub("\u3000", text))

    def spans(self, start: int, end: int) -> tuple[Span, ...]:
        """Where a stretch of `text` is in the snapshot."""
        spans = []
        for piece in range(self._offsets.searchsorted(start, "right") - 1, len(self._nodes)):
            offset, node = self._offsets.item(piece), self._nodes.item(piece)
            if offset >= end:
                break
            length = len(self.tree.nodes[node].text)
            first, last = max(start - offset, 0), min(end - offset, length)
            if first < last:
                spans.append(Span(node, first, last))
        return tuple(spans)


def _footnote_marks(tree: Tree) -> Ints:
    """A link in a superscript, or the other way round, is no part of the text."""
    is_link, is_raised = tree.hints & Hint.LINK.value > 0, tree.has_tag(("sup",))
    is_alone = tree.last[tree.parent] - tree.parent == 2
    is_mark = is_link & is_raised[tree.parent] | is_raised & is_link[tree.parent] & is_alone
    return np.where(is_mark, Hint.UNSEEN.value, 0)


def _join_text(tree: Tree, inherited: Ints) -> tuple[str, Ints, Ints]:
    """All shown text with marks for tags, and the node and offset of each piece of it."""
    nodes = np.flatnonzero((tree.tag == 0) & (inherited & Hint.UNSEEN.value == 0))
    # A line is known by the element that holds it and by how many lines have been broken.
    line_of = np.cumsum(tree.breaks_line)[nodes] * len(tree.index) + tree.box[nodes]
    phrase_of = tree.nearest((tree.tag > 0) & ~tree.has_tag(_WITHIN_PHRASE))[nodes]
    # A header cell or term is one label, however it is marked up inside.
    phrase_of = np.where(tree.has_tag(_HEADER_TAGS)[tree.box[nodes]], tree.box[nodes], phrase_of)
    keeps_lines = inherited[nodes] & Hint.KEEPS_LINES.value
    pieces: list[str] = []
    offsets: list[int] = []
    kept: list[int] = []
    length, last_line, last_phrase, leads_in, last_text = 0, -1, -1, False, ""
    for node, line, phrase, keeps in zip(
        nodes.tolist(), line_of.tolist(), phrase_of.tolist(), keeps_lines.tolist(), strict=True
    ):
        text = tree.nodes[node].text
        if line != last_line and text.isspace():
            continue
        if keeps:
            text = text.replace("\n", NEW_LINE).replace("\t", "\u3000").replace("  ", "\xa0\xa0")
        mark = ""
        if line != last_line:
            mark, last_line = NEW_LINE, line
        if _WORD_CHARACTER.search(text):
            if not mark and phrase != last_phrase and not leads_in:
                # Pages write a label twice, once for wide screens and once for narrow ones.
                if text == last_text and len(text.strip()) >= _SHORTEST_DOUBLE:
                    continue
                runs_on = last_text and _RUNS_ON.match(last_text[-1] + text[:20])
                mark = "" if runs_on else NEW_ELEMENT
            last_phrase, leads_in, last_text = phrase, False, text
        elif not text.isspace():
            last_text = ""
            if text.rstrip().endswith(_LEADS_INTO_NEXT):
                mark, leads_in = mark or NEW_ELEMENT, True
        kept.append(node)
        offsets.append(length + len(mark))
        pieces.append(mark + text)
        length += len(mark) + len(text)
    return "".join(pieces) + NEW_LINE, np.array(kept, np.int64), np.array(offsets, np.int64)
