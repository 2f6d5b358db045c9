"""Where and when a page was saved, as the program that saved it wrote into the file."""

import re
from contextlib import suppress
from email import message_from_bytes
from html import unescape
from pathlib import Path
from typing import NamedTuple

from pageglean.errors import UnreadablePageError
from pageglean_host.files.saved_pages import LARGEST_PAGE, html_in, opened
from pageglean_host.files.sources import source_at
from pageglean_host.files.times import read_time
from pageglean_host.store.addresses import without_secrets

_HEAD = 20_000
_ADDRESS = r"(https?://[^\s\"'<>]+)"
# Only what stands above the page's first content counts: an article may quote such a comment.
_CONTENT = re.compile(r"<(?:body|p|div|pre|script|textarea|h1)\b", re.I)
_NOTES = [
    re.compile(pattern, re.I)
    for pattern in (
        r"<!--\s*Page saved with SingleFile\w*\s+url:\s*(https?://\S+)(?:\s+saved date:([^\n]+))?",
        r"<!--\s*saved from url=\(\d+\)\s*(https?://\S+?)\s*-->()",
        rf"<!--\s*Saved from {_ADDRESS} at (\S+)",
        rf"<meta name=\W?savepage-url\W? content=\W?{_ADDRESS}()",
    )
]
_OWN_ADDRESS = re.compile(r"<(?:link|meta)\s(?=[^<>]*=\W?(?:canonical|og:url)\b)[^<>]*>", re.I)


class Origin(NamedTuple):
    url: str = ""
    saved_at: int | None = None


def origin_of(data: bytes, html: str, *, is_complete: bool) -> Origin:
    """`html` is what `data` decodes to. A complete page has its pictures in a folder beside it."""
    origin = _origin_of_mhtml(data)
    return origin if origin.url else _origin_of_html(html, is_complete=is_complete)


def address_in_file(path: Path) -> str:
    """The address under which `import` stores the file's page, if the file is there and has one."""
    with suppress(UnreadablePageError, OSError, ValueError):
        if path.is_file():
            with opened(path) as stream:
                data = stream.read(LARGEST_PAGE + 1)
            return origin_of(data, html_in(data), is_complete=source_at(path).has_companions).url
    return ""


def _origin_of_mhtml(data: bytes) -> Origin:
    head = data[:_HEAD].lstrip(b"\xef\xbb\xbf \t\r\n")
    if not re.match(rb"[\w-]+:", head):
        return Origin()
    message = message_from_bytes(head)
    page = next((part for part in message.walk() if "html" in part.get_content_subtype()), message)
    url = message["Snapshot-Content-Location"] or page["Content-Location"] or ""
    return _origin("".join(str(url).split()), str(message["Date"]))


def _origin_of_html(html: str, *, is_complete: bool) -> Origin:
    """Firefox notes nothing in a complete page, so there the page's word on itself is taken."""
    content = _CONTENT.search(html, 0, _HEAD)
    for pattern in _NOTES:
        if note := pattern.search(html, 0, content.start() if content else _HEAD):
            return _origin(note[1].replace("&amp;", "&"), note[2] or "")
    for tag in _OWN_ADDRESS.findall(html) if is_complete else ():
        if address := re.search(_ADDRESS, tag):
            return _origin(unescape(address[1]), "")
    return Origin()


def _origin(url: str, date: str) -> Origin:
    if not url.lower().startswith(("http://", "https://")):
        return Origin()
    url = without_secrets(url)
    with suppress(UnreadablePageError):
        return Origin(url, read_time(date.partition("-->")[0]))
    return Origin(url)
