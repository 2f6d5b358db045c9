"""Read a page that was saved to a file."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path, PurePath
from typing import Any

from pageglean.errors import UnreadablePageError
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean_host.files.bookmarks import is_bookmarks

LARGEST_PAGE = 64_000_000
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht")
PARTLY_READ = "the page is so large that only its first part was read"
WARC_MARK = b"WARC/"
_GZIP_MARK = b"\x1f\x8b"
_HEAD_BYTES, _PART_BYTES = 16_384, 1_000_000
_MARKS_AND_SPACE = b"\xef\xbb\xbf\xff\xfe \t\r\n"
_PAGE_START = re.compile(
    rb"<(?!https?:)|(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:content-type|mime-version):"
    rb"|(?![\[{])(?s:.{0,2000}?)<(?:!doctype html|html|body)\b",
    re.IGNORECASE,
)
_OTHER_MARKUP = re.compile(rb"(?:<[?!][^<>]*>\s*)*<(rss|feed|opml|svg|plist|urlset|xbel|rdf:RDF)\b")


def has_suffix(path: PurePath, suffixes: tuple[str, ...]) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(suffixes)


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader]:
    """The file's bytes, decompressed if it is gzipped. Any failure to read names its cause."""
    with opened_with_position(path) as (stream, _):
        yield stream


@contextmanager
def opened_with_position(path: Path) -> Iterator[tuple[BufferedReader, Callable[[], int]]]:
    """As `opened`, with a way to ask how much of the file itself has been read."""
    try:
        with path.open("rb") as file, unpacked(file) as stream:
            yield stream, lambda: file.tell() if not file.closed and file.seekable() else 0
    except OSError as error:
        raise UnreadablePageError((error.strerror or str(error)).lower()) from None


@contextmanager
def unpacked(file: Any) -> Iterator[BufferedReader]:
    """Its `peek` gives enough of the beginning to tell what the file is."""
    stream = BufferedReader(file, _HEAD_BYTES)
    try:
        is_packed = stream.peek().startswith(_GZIP_MARK)
        yield BufferedReader(gzip.GzipFile(fileobj=stream), _HEAD_BYTES) if is_packed else stream
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UnreadablePageError("the gzip data is cut short or damaged") from None


def read_whole(stream: BufferedReader, most: int) -> bytes:
    parts: list[bytes] = []
    while part := stream.read(_PART_BYTES):
        parts.append(part)
        if (len(parts) - 1) * _PART_BYTES + len(part) > most:
            raise UnreadablePageError(f"the file is over {most // 1_000_000} MB")
    return b"".join(parts)


def is_page(head: bytes, *, is_named_so: bool) -> bool:
    """Whether a file that begins so is HTML or MHTML. Raises if it is other markup."""
    text = head.replace(b"\0", b"").lstrip(_MARKS_AND_SPACE)
    if root := _OTHER_MARKUP.match(text):
        raise UnreadablePageError(f"the file is XML (<{root[1].decode()}>), not a page")
    if is_named_so:
        return b"<" in text or b"://" not in text
    return not text or _PAGE_START.match(text) is not None


def html_in(data: bytes) -> str:
    if len(data) > LARGEST_PAGE:
        raise UnreadablePageError(f"the page is over {LARGEST_PAGE // 1_000_000} MB")
    return decode_page(data)


def read_page(path: Path) -> Snapshot:
    with opened(path) as file:
        head = file.peek()
        html = html_in(file.read(LARGEST_PAGE + 1))
    if head.startswith(WARC_MARK) or is_bookmarks(html):
        raise UnreadablePageError("the file lists many pages; `pageglean import` reads it")
    if not is_page(head, is_named_so=has_suffix(path, PAGE_SUFFIXES)):
        raise UnreadablePageError("the file is plain text or a table, not HTML")
    return read_html(html)
