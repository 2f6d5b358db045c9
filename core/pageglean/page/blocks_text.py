"""All the text that a page shows, as one string with marks where tags part it."""

import re

import numpy as np

from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import CURRENCY_SIGNS, NEW_ELEMENT, NEW_LINE
from pageglean.page.blocks_tree import Ints, Tree

HEADER_TAGS = ("th", "dt")
# These mark up part of a word or phrase, as in CO<sub>2</sub>, and so end no block.
_WITHIN_PHRASE = frozenset({"sub", "sup", "ruby", "rb", "abbr", "mark", "nobr", "bdi"})
_SHORTEST_DOUBLE = 5
_WORD_CHARACTER = re.compile(r"[^\W_]")
# No block ends after the first character of these: 980円, 年5月, or a label and its `(cm):`.
_RUNS_ON = re.compile(r"\d[年月日円歳](?![一-鿿])|[年月]\d|.\s?\([^()]+\)\s?[:：]")
_LEADS_INTO_NEXT = tuple(CURRENCY_SIGNS + "(（「〒")


def join_text(tree: Tree, inherited: Ints) -> tuple[str, Ints, Ints]:
    """The text, and the node and offset of each piece of it."""
    nodes = np.flatnonzero((tree.tag == 0) & (inherited & Hint.UNSEEN.value == 0))
    texts = [tree.nodes[node].text for node in nodes.tolist()]
    for at in np.flatnonzero(inherited[nodes] & Hint.KEEPS_LINES.value).tolist():
        texts[at] = _with_its_lines(texts[at])
    boxes = tree.box[nodes]
    # A line is known by the element that holds it and by how many lines have been broken.
    lines = tree.breaks_line.cumsum()[nodes] * len(tree.index) + boxes
    is_solid = ~np.fromiter(map(str.isspace, texts), np.bool_, len(texts))
    last_solid = np.maximum.accumulate(np.where(is_solid, np.arange(1, len(texts) + 1), 0))
    line_so_far = np.append(-1, lines)[np.append(0, last_solid)[:-1]]
    goes_on = lines == line_so_far
    opens = is_solid & ~goes_on
    marks = np.where(opens, NEW_LINE, "").tolist()
    # Most lines have one piece, and need no closer look.
    solid = np.flatnonzero(is_solid)
    is_shared = goes_on[solid]
    is_shared[:-1] |= is_shared[1:].copy()
    shared = solid[is_shared]
    phrases = tree.nearest((tree.tag > 0) & ~tree.has_tag(_WITHIN_PHRASE))[nodes[shared]]
    # A header cell or term is one label, however it is marked up inside.
    phrases = np.where(tree.has_tag(HEADER_TAGS)[boxes[shared]], boxes[shared], phrases)
    is_kept = is_solid | goes_on
    is_kept[_mark_phrases(texts, marks, shared.tolist(), phrases.tolist())] = False
    kept = np.flatnonzero(is_kept).tolist()
    pieces = [NEW_LINE] * (2 * len(kept) + 1)
    pieces[:-1:2], pieces[1::2] = [marks[at] for at in kept], [texts[at] for at in kept]
    ends = np.fromiter(map(len, pieces), np.int64, len(pieces)).cumsum()
    return "".join(pieces), nodes[is_kept], ends[:-1:2]


def _with_its_lines(text: str) -> str:
    return text.replace("\n", NEW_LINE).replace("\t", "\u3000").replace("  ", "\xa0\xa0")


def _mark_phrases(
    texts: list[str], marks: list[str], places: list[int], phrases: list[int]
) -> list[int]:
    """Mark where a new element begins within a line. Returns the pieces that only repeat."""
    doubles = []
    last_phrase, leads_in, last_text = -1, False, ""
    for at, phrase in zip(places, phrases, strict=True):
        text = texts[at]
        if marks[at]:
            last_phrase, leads_in = -1, False
        if not _WORD_CHARACTER.search(text):
            last_text = ""
            if text.rstrip().endswith(_LEADS_INTO_NEXT):
                marks[at], leads_in = marks[at] or NEW_ELEMENT, True
            continue
        if not marks[at] and phrase != last_phrase and not leads_in:
            # Pages write a label twice, once for wide screens and once for narrow ones.
            if text == last_text and len(text.strip()) >= _SHORTEST_DOUBLE:
                doubles.append(at)
                continue
            runs_on = last_text and _RUNS_ON.match(last_text[-1] + text[:20])
            marks[at] = "" if runs_on else NEW_ELEMENT
        last_phrase, leads_in, last_text = phrase, False, text
    return doubles
