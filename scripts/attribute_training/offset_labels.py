"""Model-made labels for pages that came without any, kept as offsets into each page's text.

The pages are not ours to copy, so `offset_labels.json` names them by digests of their addresses.
A page with no pairs in it was read, and has none.
"""

import zlib
from itertools import chain, count
from pathlib import Path
from typing import Any

import msgspec

from pageglean.attributes.words import squeeze
from pageglean.page.blocks import Blocks

FILE = Path(__file__).with_name("offset_labels.json")
_CONTEXT = 16


class Stretch(msgspec.Struct, array_like=True):
    """A part of `letters_of` a page. The checksums find it again if the reader of pages changes."""

    start: int
    end: int
    opening: int
    closing: int


class PageLabels(msgspec.Struct, omit_defaults=True):
    pairs: list[tuple[Stretch, Stretch]] = []
    optional: list[Stretch] = []
    is_a_thing: bool = False
    """Whether the page is about one thing, which its headline names."""


def read_offset_labels() -> dict[str, PageLabels]:
    return msgspec.json.decode(FILE.read_bytes(), type=dict[str, PageLabels])


def letters_of(blocks: Blocks) -> str:
    return "".join(map(squeeze, blocks.texts))


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


def _opening(letters: str, start: int) -> int:
    return _checksum(letters[start : start + _CONTEXT])


def _closing(letters: str, end: int) -> int:
    return _checksum(letters[max(end - _CONTEXT, 0) : end])


def stretch_of(letters: str, start: int, end: int) -> Stretch:
    return Stretch(start, end, _opening(letters, start), _closing(letters, end))


def text_of(letters: str, stretch: Stretch) -> str:
    """The empty string if the page no longer has it."""
    shifts = chain.from_iterable((n, -n) for n in count())
    for shift in shifts:
        if abs(shift) > len(letters) + stretch.start:
            return ""
        start = stretch.start + shift
        if 0 <= start < len(letters) and _opening(letters, start) == stretch.opening:
            break
    ends = chain([stretch.end + shift], range(start + 1, len(letters) + 1))
    return next((letters[start:e] for e in ends if _closing(letters, e) == stretch.closing), "")


def as_line(blocks: Blocks, labels: PageLabels) -> dict[str, Any]:
    """The labels as a line of `labels.jsonl` has them."""
    letters = letters_of(blocks) if labels.pairs or labels.optional else ""
    texts = [(text_of(letters, label), text_of(letters, value)) for label, value in labels.pairs]
    optional = [text_of(letters, stretch) for stretch in labels.optional]
    return {
        "pairs": [{"attribute": a, "value": v} for a, v in texts if a and v],
        "optional": optional + [a or v for a, v in texts if not (a and v)],
        "complete": True,
        "is_a_thing": labels.is_a_thing,
    }
