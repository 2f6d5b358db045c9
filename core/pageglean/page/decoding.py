"""Turn the bytes of a saved page into text, whatever it was saved as."""

import codecs
import email
import re
from collections.abc import Iterable
from functools import cache
from itertools import islice

from pageglean.errors import UnreadablePageError

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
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
# Browsers read these labels as the larger encoding that grew out of each.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "euc_kr": "cp949",
}
_JAPANESE = ("cp932", "euc_jis_2004")
# Read as EUC-JP, these look like a page of everyday kanji.
_LIKE_JAPANESE = ("gb18030", "cp949", "big5")
_DECLARATION = re.compile(
    rb"""<(?:meta[^<>]*charset|\?xml[^<>]*encoding)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE
)
_MIME_HEADERS = re.compile(rb"\s*(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:content-type|mime-ver)", re.I)
# No second byte of a Japanese character is an angle bracket or a line end.
_BEYOND_ASCII = re.compile(rb"[A-Za-z]?[\x80-\xff][^<>\n]*")
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_KANA = re.compile("[ぁ-んァ-ヶ]")
_HEAD_BYTES = 8192
_SAMPLED_STRETCHES = 2000
_SAMPLE_BYTES = 200_000


def decode_page(data: bytes) -> str:
    """The HTML in an HTML, XHTML or MHTML file. The bytes outrank what the file declares."""
    if name := other_format(data):
        raise UnreadablePageError(f"the file is {name}, not HTML")
    declared, unmarked = "", data.removeprefix(codecs.BOM_UTF8)
    if _MIME_HEADERS.match(unmarked[:_HEAD_BYTES]):
        data, declared = _main_part(unmarked.lstrip())
    encoding = _encoding_of(data, declared)
    text = data.decode(encoding, "replace")
    if not text or text.isspace():
        raise UnreadablePageError("the file is empty")
    if _JSON_START.match(text):
        raise UnreadablePageError("the file is JSON, not HTML")
    return text.translate(_ibm_kanji()) if encoding == "euc_jis_2004" else text


def other_format(start: bytes) -> str | None:
    """What a file that starts so is, if it is well known and holds no page."""
    return next((name for mark, name in _OTHER_FORMATS.items() if start.startswith(mark)), None)


def _main_part(archive: bytes) -> tuple[bytes, str]:
    try:
        parts = list(email.message_from_bytes(archive).walk())
    except RecursionError:
        raise UnreadablePageError("the MHTML archive is nested too deeply") from None
    for part in parts:
        if part.get_content_subtype() in ("html", "xhtml+xml"):
            content = part.get_payload(decode=True)
            return content if isinstance(content, bytes) else b"", part.get_content_charset("")
    raise UnreadablePageError("the MHTML archive holds no HTML page")


def _encoding_of(data: bytes, label: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    head = data[:_HEAD_BYTES]
    if head.count(0) > len(head) / 10:
        return _utf16_without_mark(head)
    if data.isascii():
        return "iso2022_jp_ext" if b"\x1b$B" in data else "utf-8"
    stretches = islice(_BEYOND_ASCII.finditer(data), _SAMPLED_STRETCHES)
    sample = b"\n".join(stretch[0] for stretch in stretches)[:_SAMPLE_BYTES]
    # A few broken characters, as where a template cut a string short, leave it UTF-8.
    as_utf8 = sample.decode("utf-8", "replace")
    if as_utf8.count("\ufffd") < 0.2 * _count_beyond_ascii(as_utf8):
        return "utf-8"
    return _legacy_encoding(sample, _declared_encoding(head, label))


def _legacy_encoding(sample: bytes, declared: str) -> str:
    evidence = _KANA if declared in _LIKE_JAPANESE else _everyday_japanese()
    shares = {name: _share(evidence, sample.decode(name, "replace")) for name in _JAPANESE}
    best = max(_JAPANESE, key=lambda name: (shares[name], name == declared))
    if shares[best] > (0.1 if evidence is _KANA else 0.5):
        return best
    if declared in _JAPANESE and shares[declared] < 0:
        return "cp1252"
    return declared or "cp1252"


def _utf16_without_mark(head: bytes) -> str:
    for encoding in ("utf-16-le", "utf-16-be"):
        if head.decode(encoding, "replace").lstrip().startswith("<"):
            return encoding
    raise UnreadablePageError("the file is binary, not HTML")


def _declared_encoding(head: bytes, label: str) -> str:
    if not label and (declaration := _DECLARATION.search(head)):
        label = declaration[1].decode()
    label = label.lower().removeprefix("x-").replace("windows-31j", "cp932")
    try:
        # Python also has codecs that are no character set, such as idna and rot13.
        if b"<\\n>\xff".decode(label, "replace")[:4] != "<\\n>":
            return ""
    except (LookupError, ValueError):
        return ""
    name = codecs.lookup(label).name
    return "" if name.startswith(("utf", "iso2022", "raw")) else _SUPERSETS.get(name, name)


def _share(evidence: re.Pattern[str], text: str) -> float:
    """Of the characters beyond ASCII, with each undecodable one counting heavily against."""
    found = len(evidence.findall(text)) - 3 * text.count("\ufffd")
    return found / max(1, _count_beyond_ascii(text))


def _count_beyond_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


@cache
def _everyday_japanese() -> re.Pattern[str]:
    """Punctuation, kana and first-level kanji, unless beside a letter: so "don’t" misreads."""
    characters = _rows([1, 3, 4, 5, *range(16, 48)], "euc_jp")
    return re.compile(f"(?<![A-Za-z])[{re.escape(characters)}](?![A-Za-z])")


@cache
def _ibm_kanji() -> dict[int, str]:
    """In EUC-JP, browsers read rows 89 to 92 as Windows does: the 髙 and 﨑 of surnames."""
    trails = [*range(0x40, 0x7F), *range(0x80, 0xFD)]
    meant = [bytes((lead, t)).decode("cp932", "replace")[0] for lead in b"\xed\xee" for t in trails]
    return dict(zip(map(ord, _rows(range(89, 93), "euc_jis_2004")), meant, strict=True))


def _rows(numbers: Iterable[int], encoding: str) -> str:
    """The characters in these rows of the JIS table."""
    cells = (bytes((0xA0 + row, cell)) for row in numbers for cell in range(0xA1, 0xFF))
    return "".join(cell.decode(encoding, "ignore") for cell in cells)
