"""Read a page that was saved to a file."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path

from pageglean.errors import UnreadablePageError
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot

LARGEST_PAGE = 64_000_000
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml", ".mhtml", ".mht")
PARTLY_READ = "the page is so large that only its first part was read"
_GZIP_MARK = b"\x1f\x8b"


def has_suffix(path: Path, suffixes: tuple[str, ...]) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(suffixes)


@contextmanager
def opened(path: Path) -> Iterator[BufferedReader | gzip.GzipFile]:
    """The file's bytes, decompressed if it is gzipped. Any failure to read names its cause."""
    try:
        with path.open("rb") as file:
            yield gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP_MARK) else file
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UnreadablePageError("the gzip data is cut short or damaged") from None
    except OSError as error:
        raise UnreadablePageError((error.strerror or str(error)).lower()) from None


def read_page(path: Path) -> Snapshot:
    with opened(path) as file:
        data = file.read(LARGEST_PAGE + 1)
    if len(data) > LARGEST_PAGE:
        raise UnreadablePageError(f"the page is over {LARGEST_PAGE // 1_000_000} MB")
    return read_html(decode_page(data))
