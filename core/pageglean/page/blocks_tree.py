"""A snapshot's tree as arrays, so that questions about ancestors cost no loop over nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import compress, count
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pageglean.page.blocks_hints import Hint, attribute_hints, class_hints, role_hints, tag_hints
from pageglean.page.snapshot import Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

Text = TypeVar("Text", str, tuple[str, ...])

_PATH_MULTIPLIER = 1_000_003


def numbered_strings(strings: list[Text]) -> tuple[Ints, list[Text]]:
    """Each string's place among the distinct ones, and those in order of appearance."""
    numbers: dict[Text, int] = defaultdict(count().__next__)
    return _ints(map(numbers.__getitem__, strings), len(strings)), list(numbers)


def _ints(values: Iterable[int], length: int) -> Ints:
    return np.fromiter(values, np.int64, length)


class Tree:
    """Each array has one entry a node. The root is its own parent."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.nodes = nodes = snapshot.nodes
        self.index: Ints = np.arange(len(nodes))
        self.parent = _ints([node.parent for node in nodes], len(nodes))
        self.parent[0] = 0
        self.tag, self._tags = numbered_strings(["", *[node.tag for node in nodes]])
        self.tag = self.tag[1:]
        self.hints = _ints(map(tag_hints, self._tags), len(self._tags))[self.tag]
        self._read_attributes()
        self.hints[0] &= Hint.MARKED_UP.value
        # Ancestors 1, 2, 4, 8... levels up.
        self._jumps = [self.parent]
        while self._jumps[-1].any():
            self._jumps.append(self._jumps[-1][self._jumps[-1]])

    def _read_attributes(self) -> None:
        of_nodes = [node.attributes for node in self.nodes]
        attributes = [*filter(None, of_nodes)]
        named = _ints(compress(count(), of_nodes), len(attributes))
        # Few sets of attributes occur, so each is looked into once.
        kind, kinds = numbered_strings([*map(tuple, attributes)])
        bits = _ints(map(attribute_hints, kinds), len(kinds))[kind]
        with_id, with_role = (
            np.flatnonzero(np.array([name in names for names in kinds], np.bool_)[kind]).tolist()
            for name in ("id", "role")
        )
        numbers, self._classes = numbered_strings(["", *[a.get("class", "") for a in attributes]])
        self._class = np.zeros(len(self.nodes), np.int64)
        self._class[named] = numbers[1:]
        of_names = class_hints([*self._classes, *[attributes[at]["id"] for at in with_id]])
        bits |= of_names[numbers[1:]]
        bits[with_id] |= of_names[len(self._classes) :]
        bits[with_role] |= _ints([role_hints(attributes[at]["role"]) for at in with_role], -1)
        self.hints[named] |= bits

    def first_classes(self) -> Ints:
        """A number shared by the nodes whose lists of classes begin with the same one."""
        firsts = numbered_strings([names.partition(" ")[0] for names in self._classes])[0]
        return firsts[self._class]

    def has_tag(self, tags: Collection[str]) -> Bools:
        return np.fromiter(map(tags.__contains__, self._tags), np.bool_).take(self.tag)

    def nearest(self, wanted: Bools) -> Ints:
        """The node itself or its closest ancestor that is wanted, or else the root."""
        found = np.where(wanted, self.index, self.parent)
        for _ in self._jumps:
            found = found[found]
        return found

    def inherit(self, bits: Ints) -> Ints:
        """Each node's bits together with those of all its ancestors."""
        for jump in self._jumps:
            bits = bits | bits[jump]
        return bits

    @cached_property
    def breaks_line(self) -> Bools:
        return ~self.has_tag(INLINE_TAGS) & (self.tag > 0)

    @cached_property
    def box(self) -> Ints:
        """The closest element that is not inline."""
        return self.nearest(self.breaks_line)

    @cached_property
    def depth(self) -> Ints:
        depth = np.minimum(self.index, 1)
        for jump in self._jumps:
            depth = depth + depth[jump]
        return depth

    @cached_property
    def last(self) -> Ints:
        """The last node inside each node, or the node itself."""
        last = self.index.copy()
        np.maximum.at(last, self.parent, self.index)
        for _ in self._jumps:
            last = last[last]
        return last

    @cached_property
    def path(self) -> Ints:
        """A number shared by the nodes that the same sequence of tags leads to."""
        path = np.where(self.index > 0, self.tag + 1, 0)
        multiplier = np.array([_PATH_MULTIPLIER])
        for jump in self._jumps:
            path = path + path[jump] * multiplier
            multiplier = multiplier * multiplier
        return path

    def common_ancestors(self, nodes: Ints) -> Ints:
        """For ascending `nodes`, the closest element that holds each and the one before it."""
        common = np.zeros(len(nodes), np.int64)
        if len(nodes) > 1:
            # In document order it is the earliest parent of any node from one to the other.
            parents = np.append(self.parent[: nodes[-1] + 1], len(self.parent))
            between = np.minimum.reduceat(parents, nodes[:-1] + 1)
            common[1:] = np.where(nodes[1:] == nodes[:-1], self.parent[nodes[1:]], between)
        return common
