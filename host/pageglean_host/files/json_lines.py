"""Read JSON Lines as editors, shells and other programs write them."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

from pageglean.errors import UnreadablePageError
from pageglean.page.decoding import other_format
from pageglean_host.files.saved_pages import LARGEST_PAGE, has_suffix, opened
from pageglean_host.system.json_text import decode_json

LINES_SUFFIXES = (".jsonl", ".ndjson")
_OBJECT_START = re.compile(rb'(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0\[]*\{[\s\0]*"')
# What an indented object, or an array of objects, has on its first line.
_WHOLE_DOCUMENT = re.compile(r"\{$|\[\s*(?:\{|$)")
_WHOLE_EXPORT = re.compile(r'\{\s*"[^"]*"\s*:\s*[\[{]\s*(?:\{|\n)')
_MOST_BLANK_LINES = 1_000_000


def holds_json(path: Path) -> bool:
    """By its name or its first bytes. A pipe can be read only once, so it is not looked into."""
    if has_suffix(path, (*LINES_SUFFIXES, ".json")):
        return True
    if not path.is_file():
        return False
    with opened(path) as file:
        return _OBJECT_START.match(file.read(256)) is not None


def is_json_lines(path: PurePath, head: bytes) -> bool:
    """By its name, or by a first line that holds an object. Other JSON is one document."""
    text = head.decode(_encoding_of(head), "replace").lstrip("\ufeff \t\r\n")
    if text.startswith("[") or _WHOLE_DOCUMENT.match(text.partition("\n")[0].strip()):
        return False
    is_object = _OBJECT_START.match(head) and not _WHOLE_EXPORT.match(text)
    return bool(is_object) or has_suffix(path, LINES_SUFFIXES)


def read_lines(path: Path) -> Iterator[tuple[int, dict[str, Any] | UnreadablePageError]]:
    with opened(path) as file:
        yield from lines_in(file)


def lines_in(file: io.BufferedReader) -> Iterator[tuple[int, dict[str, Any] | UnreadablePageError]]:
    """Each line's number, with its object or what is wrong with it. Blank lines are passed over."""
    start = file.peek()
    if name := other_format(start):
        raise UnreadablePageError(f"the file is {name}, not JSON Lines")
    text = io.TextIOWrapper(file, _encoding_of(start), "surrogateescape")
    for count, (number, line) in enumerate(_filled_lines(text)):
        if not count and _WHOLE_DOCUMENT.match(line):
            raise UnreadablePageError(
                "the file is one JSON document; write each page on a line of its own"
            )
        yield number, _parse(line)


def _encoding_of(start: bytes) -> str:
    # Windows PowerShell writes UTF-16.
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return {b"{\0": "utf-16-le", b"\0{": "utf-16-be"}.get(start[:2], "utf-8")


def _filled_lines(text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    """A line or a gap past the limits stops the reading, since it may have no end."""
    number = last_filled = 0
    try:
        while line := text.readline(LARGEST_PAGE):
            number += 1
            if len(line) == LARGEST_PAGE and not line.endswith("\n"):
                raise UnreadablePageError(
                    f"line {number} is over {LARGEST_PAGE:,} characters; reading stopped there"
                )
            if line := line.strip(" \t\r\n\x1a\ufeff\xa0\u3000"):
                last_filled = number
                yield number, line
            elif number - last_filled > _MOST_BLANK_LINES:
                raise UnreadablePageError(
                    f"over {_MOST_BLANK_LINES:,} blank lines follow line {last_filled};"
                    " reading stopped there"
                )
    except UnicodeError:
        raise UnreadablePageError(f"the UTF-16 text breaks off after line {number}") from None
    if not last_filled:
        raise UnreadablePageError("the file is empty")


def _parse(line: str) -> dict[str, Any] | UnreadablePageError:
    try:
        record = decode_json(line.encode())
    except UnicodeError:
        return UnreadablePageError("the line is not UTF-8; save the file as UTF-8")
    except json.JSONDecodeError as error:
        return UnreadablePageError(f"the line is not JSON ({error.msg}, column {error.colno})")
    except ValueError as error:
        return UnreadablePageError(f"the line is not JSON ({error})")
    if not isinstance(record, dict):
        return UnreadablePageError("the line is not a JSON object")
    return record
