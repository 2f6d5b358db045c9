"""A snapshot's tree as arrays, so that questions about ancestors cost no loop over nodes."""

from collections.abc import Collection
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pageglean.page.blocks_hints import attribute_hints, tag_hints
from pageglean.page.snapshot import Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

_PATH_MULTIPLIER = 1_000_003


def numbered_strings(strings: list[str]) -> tuple[Ints, list[str]]:
    """Each string's place among the distinct ones, and those in order of appearance."""
    distinct = list(dict.fromkeys(strings))
    numbers = dict(zip(distinct, range(len(distinct)), strict=True))
    return np.fromiter(map(numbers.__getitem__, strings), np.int64, len(strings)), distinct


class Tree:
    """Each array has one entry a node. The root is its own parent."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.nodes = nodes = snapshot.nodes
        self.index: Ints = np.arange(len(nodes))
        self.parent: Ints = np.fromiter([node.parent for node in nodes], np.int64, len(nodes))
        self.parent[0] = 0
        self.tag, self._tags = numbered_strings(["", *[node.tag for node in nodes]])
        self.tag = self.tag[1:]
        self.hints: Ints = np.array(
            [attribute_hints(node.attributes) if node.attributes else 0 for node in nodes], np.int64
        )
        self.hints |= np.array([tag_hints(tag) for tag in self._tags], np.int64)[self.tag]
        self.hints[0] = 0
        # Ancestors 1, 2, 4, 8... levels up.
        self._jumps = [self.parent]
        while self._jumps[-1].any():
            self._jumps.append(self._jumps[-1][self._jumps[-1]])

    def has_tag(self, tags: Collection[str]) -> Bools:
        wanted: Bools = np.array([tag in tags for tag in self._tags])[self.tag]
        return wanted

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
