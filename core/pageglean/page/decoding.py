"""Turn the bytes of a saved page into text, whatever it was saved as."""

import codecs
import email
import re

from pageglean.errors import UnreadablePageError

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"\x89PNG": "a PNG image",
    b"\xff\xd8\xff": "a JPEG image",
    b"GIF8": "a GIF image",
    b"RIFF": "an image or sound file",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\x1f\x8b": "compressed with gzip",
    b"\xd0\xcf\x11\xe0": "an office document",
    b"{\\rtf": "a rich text document",
    b"SQLite format 3": "a database",
    b"bplist": "a Safari web archive",
}
_MIME_HEADERS = re.compile(rb"\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:content-type|mime-ver)", re.I)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_HEAD_BYTES = 8192


def decode_page(data: bytes) -> str:
    """The HTML in an HTML, XHTML or MHTML file."""
    if name := other_format(data):
        raise UnreadablePageError(f"the file is {name}, not HTML")
    unmarked = data.removeprefix(codecs.BOM_UTF8)
    if _MIME_HEADERS.match(unmarked[:_HEAD_BYTES]):
        data = _main_part(unmarked.lstrip())
    text = decode_text(data)
    if not text or text.isspace():
        raise UnreadablePageError("the file is empty")
    if _JSON_START.match(text):
        raise UnreadablePageError("the file is JSON, not HTML")
    return text


def decode_text(data: bytes) -> str:
    import chardet  # Slow to import, and the browser's pages come as text.

    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise UnreadablePageError("the file is binary, not text")
    # On the web, Shift_JIS means Windows' form of it.
    return data.decode(encoding.replace("shift_jis_2004", "cp932"), "replace")


def other_format(start: bytes) -> str | None:
    """What a file that starts so is, if it is well known and holds no page."""
    return next((name for mark, name in _OTHER_FORMATS.items() if start.startswith(mark)), None)


def _main_part(archive: bytes) -> bytes:
    try:
        parts = list(email.message_from_bytes(archive).walk())
    except RecursionError:
        raise UnreadablePageError("the MHTML archive is nested too deeply") from None
    for part in parts:
        if part.get_content_subtype() in ("html", "xhtml+xml"):
            content = part.get_payload(decode=True)
            return content if isinstance(content, bytes) else b""
    raise UnreadablePageError("the MHTML archive holds no HTML page")
