"""What can be seen of each block by itself: its text, its markup and its place."""

import re
from collections.abc import Callable, Iterable
from enum import IntFlag
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.finding.forest import Features, Reals
from pageglean.attributes.finding.wording import LONG, MONEY, OTHER_DIGITS, WORDINGS, wording_of
from pageglean.attributes.ontology.model import Knowledge
from pageglean.attributes.ontology.structure import layout_chances, observe
from pageglean.attributes.tables import cells_below, read_tables
from pageglean.attributes.words import key_of
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import JAPANESE, LETTERS, SEPARATORS, Kind
from pageglean.page.blocks_tree import Bools, Ints, numbered_strings
from pageglean.page.snapshot_rules import FIELD_TAGS

# In Latin characters. A Japanese one counts as two.
_LONGEST_LABEL = 60
_LONGEST_LINKED_LABEL = 30
_LONGEST_TYPED = 90
_LONGEST_PRICE = 30
# A plan's name may stand this many blocks above its price.
FURTHEST_PRICE = 6
# The key of a row in a timeline.
_ONLY_A_DATE = re.compile(r"(?:明治|大正|昭和|平成|令和)?(?:[0元]年度?)(?:0月(?:0日)?)?|0月0日")
_PER = re.compile(r"/\s{0,3}[^\W\d]|\bper\b|\bmo(?:nth(?:ly)?)?\b", re.IGNORECASE)
_FAR = 9999
_LONGEST_STEP = 6
_NEVER_A_LABEL = (Hint.CODE | Hint.PREFORMATTED | Hint.NAVIGATION | Hint.FOOTER | Hint.TITLE).value
_LOOKS = (
    Hint.BOLD | Hint.ITALIC | Hint.LINK | Hint.HEADING | Hint.CONTROL | Hint.TERM | Hint.HEADER_CELL
).value
_NEAR = Hint.NAMED_LABEL | Hint.NAMED_VALUE | Hint.NAMED_PRICE | Hint.NAMED_ROW | Hint.NAMED_FORM
_UNUSED = Hint(_NEVER_A_LABEL) & ~Hint.TITLE | Hint.UNSEEN | Hint.MARKED_UP | Hint.KEEPS_LINES
# Names on an element that holds this share of the page describe the page, not a part of it.
_WHOLE_PAGE = 0.7
_NAMED = sum(hint.value for hint in Hint if str(hint.name).startswith("NAMED_"))
_COUNTED = {
    "characters": sum(kind.value for kind in Kind if kind > Kind.SPACE),
    "digits": Kind.DIGIT.value,
    "capitals": Kind.UPPER.value,
    "letters": LETTERS,
    "hiragana": Kind.HIRAGANA.value,
    "japanese": JAPANESE,
    "stops": Kind.STOP.value,
    "commas": Kind.COMMA.value,
    "currency": Kind.CURRENCY.value,
}
_IS_COUNTED = np.array([[kind & kinds > 0 for kind in Kind] for kinds in _COUNTED.values()], float)
FACTS_HEADING = re.compile(
    r"spec|detail|information|facts|profile|overview|features|dimensions|nutrition|at a glance"
    r"|概要|仕様|スペック|詳細|情報|プロフィール|構成|要項|データ|紹介"
)
_OTHERS_HEADING = re.compile(
    r"related|similar|also|recommend|review|comment|question|faq|recent|popular|more |you may"
    r"|shipping|return|history|news|contact|compare|関連|おすすめ|レビュー|コメント|沿革|ランキング"
    r"|人気|新着|最新|お知らせ|問い?合"
)


class Page:
    """Each array has one entry a block."""

    def __init__(self, blocks: Blocks, knowledge: Knowledge) -> None:
        self.blocks = blocks
        self.index: Ints = np.arange(len(blocks))
        self.tables = read_tables(blocks)
        self.below = cells_below(self.tables)
        self.own: dict[str, NDArray[Any]] = {}
        self._read_text()
        self._read_lines()
        self._read_markup()
        self._read_tables(knowledge)
        is_read = (self.own["size"] <= _LONGEST_LABEL) & (blocks.hints & _NEVER_A_LABEL == 0)
        is_read &= ~self._is_menu_or_sentence()
        self._read_wording(is_read)
        self.keys = [""] * len(blocks)
        for block in np.flatnonzero(is_read & (self.own["letters"] > 0)).tolist():
            key = key_of(blocks.texts[block])
            self.keys[block] = "" if _ONLY_A_DATE.fullmatch(key) else key
        self.candidates: Ints = np.flatnonzero(np.array(list(map(bool, self.keys))))
        """The blocks that might be labels."""
        self._read_headings()

    def _is_menu_or_sentence(self) -> Bools:
        """This cheaply rules out half of the short blocks, and hardly ever a label."""
        own = self.own
        before, after = self.shifted(self.index, -1), self.shifted(self.index, 1)
        has_digits = own["digits"] > 0
        is_by_digits = has_digits[before] | has_digits[after]
        is_in_menu = own["in link"][after] & ~is_by_digits
        is_link = own["in link"] & (is_in_menu | (own["size"] > _LONGEST_LINKED_LABEL))
        has_stop = self.blocks.kinds[self.blocks.end - 1] == Kind.STOP.value
        is_sentence = own["words"] > np.where(has_stop, 3, 6)
        is_aside = own["in link"] | own["in named menu"] | own["in named overlay"]
        is_aside |= own["in named comments"] | (own["size before in line"] > _LONGEST_LABEL)
        is_aside |= has_stop | (own["words"] > 4)
        is_in_cell = own["in header cell"] | own["in data cell"] | own["in term"]
        is_unlikely = is_link | (is_sentence | is_aside & ~is_by_digits) & ~is_in_cell
        # `Aster 14` is a name.
        is_unlikely |= own["in heading"] & own["after gap"] & (own["japanese"] == 0)
        ruled_out: Bools = is_unlikely & ~own["after colon"] & ~own["after closing"]
        return ruled_out

    def _read_text(self) -> None:
        blocks, own = self.blocks, self.own
        edges = np.stack([blocks.start, blocks.end], axis=1).ravel()
        own |= dict(
            zip(_COUNTED, (_IS_COUNTED @ _kinds_in(blocks).T).astype(np.int64), strict=True)
        )
        # Runs of white space in the source show as one space.
        is_space = blocks.kinds == Kind.SPACE.value
        is_space[1:] &= ~is_space[:-1].copy()
        own["words"] = np.add.reduceat(is_space, edges, dtype=np.int32)[::2] + 1
        own["size"] = size = own.pop("characters") + own["words"] - 1 + own["japanese"]
        for name in ("digits", "capitals", "hiragana", "japanese"):
            own[name] = own[name] / size
        own["first kind"] = np.log2(blocks.kinds[blocks.start])
        own["last kind"] = np.log2(blocks.kinds[blocks.end - 1])
        own["prose"] = size > 100
        own |= bits(blocks.before, _BEFORE)
        own |= bits(blocks.after, _AFTER)
        self.text_number = numbered_strings(blocks.texts)[0]
        own["repeats"] = np.bincount(self.text_number)[self.text_number]
        self.size_before: Ints = np.append(0, np.cumsum(size))

    def _read_lines(self) -> None:
        blocks, own = self.blocks, self.own
        first, stop = blocks.line_starts[blocks.line], blocks.line_starts[blocks.line + 1]
        own["place in line"] = self.index - first
        own["blocks left in line"] = stop - self.index - 1
        own["size before in line"] = self.size_before[:-1] - self.size_before[first]
        own["size left in line"] = self.size_before[stop] - self.size_before[1:]
        own["colons in line"] = np.bincount(blocks.line, own["after colon"])[blocks.line]

    def _read_markup(self) -> None:
        blocks, tree, own = self.blocks, self.blocks.tree, self.own
        is_part = blocks.stop_in - blocks.first_in < max(_WHOLE_PAGE * len(blocks), 60)
        hints = tree.inherit(np.where(is_part, tree.hints, tree.hints & ~_NAMED))[blocks.node]
        own |= bits(hints, _HINTS)
        parent = tree.parent[blocks.element]
        near = tree.hints[blocks.element] | tree.hints[parent] | tree.hints[tree.box[blocks.node]]
        own |= bits(near, _NEAR_HINTS)
        # Entry i is about the gap before block i. There is one more for the end of the page.
        self.common: Ints = np.append(tree.common_ancestors(blocks.node), 0)
        self.join_depth: Ints = tree.depth[self.common]
        self.depth: Ints = tree.depth[blocks.element]
        own["climb before"] = self.depth - self.join_depth[:-1]
        own["climb after"] = self.depth - self.join_depth[1:]
        own["closer to next"] = np.diff(self.join_depth)
        shared = self.common[1:]
        own["blocks before in shared"] = self.index - blocks.first_in[shared]
        own["blocks after in shared"] = blocks.stop_in[shared] - self.index - 1
        own["size of shared"] = (
            self.size_before[blocks.stop_in[shared]] - self.size_before[blocks.first_in[shared]]
        )
        own["shared is row"] = tree.has_tag(("tr", "dl"))[shared]
        own["shared is list"] = tree.has_tag(("ul", "ol"))[shared]
        gaps = np.append(blocks.node, len(tree.index) - 1)
        for name, tags in (("field", FIELD_TAGS), ("image", ("img",)), ("break", ("br", "hr"))):
            passed = np.cumsum(tree.has_tag(tags))[gaps]
            own[f"{name} after"] = np.diff(passed)
        box = tree.box[blocks.node]
        own["blocks in box"] = blocks.stop_in[box] - blocks.first_in[box]
        self._read_styles(hints, box)

    def _read_styles(self, hints: Ints, box: Ints) -> None:
        """Blocks of one `shape` have the same tags above them; of one `style`, the same classes."""
        blocks, tree = self.blocks, self.blocks.tree
        marks = blocks.after & (Kind.COLON | Kind.CLOSING).value | blocks.opens_line
        self.looks: Ints = hints & _LOOKS
        self.shape = numbered(tree.path[blocks.element] * 31 + marks)
        classes = tree.first_classes()
        count = len(classes) + 1
        self.style = numbered((self.shape * count + classes[blocks.element]) * count + classes[box])
        order = np.argsort(self.style, kind="stable")
        steps = np.where(np.diff(self.style[order]) == 0, np.diff(order), _FAR)
        self.run: Ints = np.empty_like(order)
        """A number shared by blocks of one style that follow one another closely."""
        self.run[order] = np.append(0, np.cumsum(steps > _LONGEST_STEP))
        to_next, to_previous = np.full((2, len(order)), _FAR)
        to_next[order[:-1]], to_previous[order[1:]] = steps, steps
        self.own |= {"to next of style": to_next, "to previous of style": to_previous}

    def _read_tables(self, knowledge: Knowledge) -> None:
        as_attribute, as_head, rows, cells, column = np.zeros((5, len(self.index)), np.float32)
        for table in self.tables:
            evidence = observe(self.blocks, table)
            chances = layout_chances(evidence, knowledge.strings, knowledge.traits)
            for layout, firsts in evidence.attributes.items():
                (as_head if layout.has_values_below else as_attribute)[firsts] += chances[layout]
            places = [
                (cell.first, len(table.rows), len(row), cell.column + 1)
                for row in table.rows
                for cell in row
                if cell.first < cell.stop
            ]
            if places:
                firsts, *facts = map(list, zip(*places, strict=True))
                rows[firsts], cells[firsts], column[firsts] = facts
        under = np.zeros(len(self.index), np.int64)
        under[list(self.below)] = [len(cells) for cells in self.below.values()]
        self.own |= {
            "row head": as_attribute,
            "column head": as_head,
            "table rows": rows,
            "row cells": cells,
            "column": column,
            "cells below": under,
        }

    def _read_headings(self) -> None:
        own, index = self.own, self.index
        headings = self.candidates[own["in heading"][self.candidates]].tolist()
        for name, pattern in (("facts", FACTS_HEADING), ("others", _OTHERS_HEADING)):
            matches = np.zeros(len(index), np.bool_)
            matches[headings] = [bool(pattern.search(self.keys[block])) for block in headings]
            own[f"since {name} heading"] = since(matches)
        own["since heading"] = since(own["in heading"] > 0)
        own["since title"] = since(own["in title"] > 0)
        own["position"] = self.size_before[:-1] / self.size_before[-1]

    def _read_wording(self, is_read: Bools) -> None:
        own, texts = self.own, self.blocks.texts
        is_short = own["size"] <= _LONGEST_TYPED
        short = np.flatnonzero(is_short & (is_read | np.roll(is_read, 1)))
        wording = np.zeros(len(texts), np.int64)
        wording[short] = [wording_of(texts[block]) for block in short.tolist()]
        wording[(own["currency"] > 0) & (own["size"] <= _LONGEST_PRICE)] = MONEY
        wording[(wording == 0) & (own["size"] > _LONGEST_LABEL)] = LONG
        own |= {name: wording == number for number, name in enumerate(WORDINGS, 1)}
        wording[(wording == 0) & (own["digits"] > 0)] = OTHER_DIGITS
        self.text_type: Ints = wording
        is_price = own["money"] & ~own["in struck"]
        own["rate"] = is_rate = np.zeros(len(texts), np.bool_)
        text, prices = self.blocks.text, np.flatnonzero(is_price)
        starts = self.blocks.start[prices].tolist()
        is_rate[prices] = [_PER.search(text, at, at + _LONGEST_PRICE) is not None for at in starts]
        own["until price"] = since(is_price[::-1])[::-1]

    def price_further_on(self, label: int) -> tuple[int, int] | None:
        """The line with the next price, if a few other blocks stand between it and the label."""
        distance = self.own["until price"].item(label)
        if not 1 < distance <= FURTHEST_PRICE:
            return None
        first = label + distance
        return first, self.blocks.line_starts.item(self.blocks.line[first] + 1)

    def shifted(self, rows: Ints, by: int) -> Ints:
        return np.minimum(np.maximum(rows + by, 0), len(self.index) - 1)


def _kinds_in(blocks: Blocks) -> Ints:
    """For each block, how many characters of each `Kind` it has, with the separators after it."""
    lengths = np.diff(blocks.start, append=len(blocks.kinds))
    cells = np.repeat(np.arange(len(blocks)) * len(Kind), lengths)
    cells += np.bitwise_count(blocks.kinds[blocks.start[0] :] - 1)
    return np.bincount(cells, minlength=len(blocks) * len(Kind)).reshape(-1, len(Kind))


Flags = tuple[list[str], Ints]


def _flags(prefix: str, members: Iterable[IntFlag]) -> Flags:
    listed = list(members)
    names = [prefix + str(member.name).lower().replace("_", " ") for member in listed]
    return names, np.array([member.value for member in listed])[:, None]


_HINTS = _flags("in ", (hint for hint in Hint if hint not in _UNUSED))
_NEAR_HINTS = _flags("near ", _NEAR)
_BEFORE, _AFTER = (_flags(side, Kind(SEPARATORS)) for side in ("before ", "after "))


def bits(values: Ints, flags: Flags) -> Features:
    names, masks = flags
    return dict(zip(names, values & masks > 0, strict=True))


def numbered(values: Ints) -> Ints:
    """The same small number for equal values."""
    return np.sort(values).searchsorted(values)


def since(marked: Bools) -> Ints:
    """How many blocks back the last marked one is, if there is one."""
    index = np.arange(len(marked))
    last = np.maximum.accumulate(np.where(marked, index, -1))
    distance = np.full(len(marked), _FAR)
    np.subtract(index[1:], last[:-1], out=distance[1:], where=last[:-1] >= 0)
    return distance


def range_sums(values: NDArray[Any]) -> Callable[[Ints, Ints], Reals]:
    """Sums of `values` from each first block up to each stop, which may lie off the page."""
    totals = np.zeros(len(values) + 1)
    totals[1:] = values
    totals.cumsum(out=totals)
    return lambda first, stop: (
        totals.take(stop, mode="clip") - totals.take(first, mode="clip")
    ).astype(np.float32)


class Groups:
    """Blocks that share a number, seen from each of some `rows`."""

    def __init__(self, numbers: Ints, rows: Ints) -> None:
        self._numbers, self._rows, self._of_rows = numbers, rows, numbers[rows]
        self.size: Ints = np.bincount(numbers)[self._of_rows]
        self._share = 1 / np.maximum(self.size - 1, 1)
        self._if_alone = -1.0 * (self.size == 1)

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        return np.bincount(self._numbers, values)[self._of_rows]

    def mean_of_others(self, values: NDArray[Any]) -> NDArray[Any]:
        """The mean over the other members of each row's group, or -1 if it is alone."""
        others = self.total(values) - values[self._rows]
        mean: NDArray[Any] = others * self._share + self._if_alone
        return mean
