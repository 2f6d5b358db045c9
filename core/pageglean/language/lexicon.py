"""The shipped word tables, searched where they lie so that start-up loads nothing."""

import mmap
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "lexicons"
# Scanning this many bytes is quicker than halving them again in Python.
_SCANNED_BYTES = 4096


def look_up(table: str, key: str) -> str | None:
    """The value of `key` in a table of sorted `key<tab>value` lines."""
    lines = _open(table)
    start = key.encode(errors="replace") + b"\t"
    low, high = 0, len(lines)
    while high - low > _SCANNED_BYTES:
        middle = (low + high) // 2
        line = lines.rfind(b"\n", 0, middle) + 1
        if lines[line : line + len(start)] <= start:
            low = middle
        else:
            high = middle
    low = lines.rfind(b"\n", 0, low) + 1
    if lines[low : low + len(start)] != start:
        low = lines.find(b"\n" + start, low, high + len(start) + 1) + 1
        if not low:
            return None
    return lines[low + len(start) : lines.find(b"\n", low)].decode().rstrip("\r")


@cache
def _open(table: str) -> mmap.mmap:
    with (FOLDER / f"{table}.tsv").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
