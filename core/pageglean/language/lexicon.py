"""The shipped word tables, searched where they lie so that start-up loads nothing."""

import mmap
from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "lexicons"
_BLOCK_BYTES = 1024


class _Table(NamedTuple):
    lines: mmap.mmap
    first_keys: list[bytes]
    """The key, with its tab, of the first line of each block after the first."""
    breaks: list[int]
    """Where the line break before each block is."""


def look_up(table: str, key: str) -> str | None:
    """The value of `key` in a table of sorted `key<tab>value` lines, after a line of heading."""
    lines, first_keys, breaks = _open(table)
    wanted = key.encode(errors="replace") + b"\t"
    block = bisect_right(first_keys, wanted)
    at = lines.find(b"\n" + wanted, breaks[block], breaks[block + 1])
    if at < 0:
        return None
    return lines[at + 1 + len(wanted) : lines.find(b"\n", at + 1)].decode().rstrip("\r")


@cache
def _open(table: str) -> _Table:
    with (FOLDER / f"{table}.tsv").open("rb") as file:
        lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    first_keys, breaks = [], [0]
    while 0 < (at := lines.find(b"\n", breaks[-1] + _BLOCK_BYTES)) < len(lines) - 1:
        first_keys.append(lines[at + 1 : lines.find(b"\t", at) + 1])
        breaks.append(at)
    return _Table(lines, first_keys, [*breaks, len(lines)])
