"""Read the pages in a web archive, as crawlers and `wget --warc-file` write it."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from pageglean.errors import UnreadablePageError
from pageglean_host.files.saved_pages import LARGEST_PAGE

_PAGE_TYPES = ("text/html", "application/xhtml+xml")


class Capture(NamedTuple):
    url: str
    date: str
    data: bytes | UnreadablePageError | None
    """None where the crawler found the page unchanged."""


def captures_in(stream: IO[bytes]) -> Iterator[Capture]:
    """Requests, redirects, errors, pictures and style sheets are passed over."""
    from warcio.archiveiterator import ArchiveIterator
    from warcio.exceptions import ArchiveLoadFailed

    count = 0
    try:
        for count, record in enumerate(ArchiveIterator(stream), 1):  # noqa: B007
            if _is_page(record):
                fields = record.rec_headers
                data = None if record.rec_type == "revisit" else _content(record)
                yield Capture(fields["WARC-Target-URI"], fields["WARC-Date"] or "", data)
    except (ArchiveLoadFailed, AttributeError):
        raise UnreadablePageError(
            f"the WARC file is damaged after record {count}; the pages before it were imported"
        ) from None


def _is_page(record: Any) -> bool:
    if record.rec_type not in ("response", "resource", "revisit"):
        return False
    if not (record.rec_headers["WARC-Target-URI"] or "").startswith("http"):
        return False
    http = record.http_headers
    kind = (http["Content-Type"] if http else record.content_type) or ""
    return kind.lower().startswith(_PAGE_TYPES) and (not http or http.get_statuscode() == "200")


def _content(record: Any) -> bytes | UnreadablePageError:
    from warcio.bufferedreaders import BufferedReader

    packing = (record.http_headers and record.http_headers["Content-Encoding"]) or "identity"
    if packing.lower() not in ("identity", *BufferedReader.get_supported_decompressors()):
        return UnreadablePageError(f"the page is compressed with {packing:.20}, which is not read")
    data: bytes = record.content_stream().read(LARGEST_PAGE + 1)
    if len(data) > LARGEST_PAGE:
        return UnreadablePageError(f"the page is over {LARGEST_PAGE // 1_000_000} MB")
    record.raw_stream.read()
    if getattr(record.raw_stream, "limit", 0):
        return UnreadablePageError("the WARC file is cut short inside this page")
    return data
