"""Read JSON Lines as editors, shells and other programs write them."""

import codecs
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pageglean.errors import UnreadablePageError
from pageglean_host.files.saved_pages import LARGEST_PAGE, opened
from pageglean_host.json_text import decode_json

LINES_SUFFIXES = (".jsonl", ".ndjson")


def read_lines(path: Path) -> Iterator[tuple[int, dict[str, Any] | UnreadablePageError]]:
    """Each line's number, with its object or what is wrong with it. Blank lines are passed over."""
    with opened(path) as file:
        # Windows PowerShell writes UTF-16.
        is_utf16 = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        text = io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8", "surrogateescape")
        number = 0
        try:
            while line := text.readline(LARGEST_PAGE):
                number += 1
                if len(line) == LARGEST_PAGE and not line.endswith("\n"):
                    raise UnreadablePageError(
                        f"line {number} is over {LARGEST_PAGE:,} characters; reading stopped there"
                    )
                if line := line.strip(" \t\r\n\x1a\ufeff"):
                    yield number, _parse(line)
        except UnicodeError:
            raise UnreadablePageError(f"the UTF-16 text breaks off after line {number}") from None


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
