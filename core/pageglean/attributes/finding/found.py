"""A label, and where its value is."""

from enum import Enum
from typing import NamedTuple


class Side(Enum):
    """Where a value is, seen from its label."""

    AFTER = 0
    BEFORE = 1
    BELOW = 2
    FURTHER = 3
    """A price, past a few lines that are no part of it, as under the name of a plan."""


class Found(NamedTuple):
    """A label's last block. The value is the blocks from `first` up to `stop`, unless `BELOW`."""

    label: int
    side: Side
    first: int
    stop: int
    confidence: float
