"""Turn the bytes of a saved page into text, whatever it was saved as."""

import codecs
import email
import email.policy
import re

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
    b"bplist": "a Safari web archive",
}
# Browsers read these labels as the larger encoding that grew out of each.
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "gb2312": "gb18030",
    "euc_kr": "cp949",
}
_DECLARATION = re.compile(rb"""(?:charset|<\?xml[^>]*encoding)\s*=\s*["']?([\w.:-]+)""", re.I)
_MHTML_HEADER = re.compile(rb"\A[^<]*(?:<[^>\n]*>[^<]*){0,5}?content-type:\s*multipart/rel", re.I)
_KANA = re.compile("[ぁ-んァ-ヶ]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_HEAD_BYTES = 8192
_SAMPLE_BYTES = 1_000_000


def decode_page(data: bytes) -> str:
    """The HTML in an HTML, XHTML or MHTML file. The bytes outrank what the file declares."""
    if not data.strip():
        raise UnreadablePageError("the file is empty")
    for start, name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UnreadablePageError(f"the file is {name}, not HTML")
    declared = ""
    if _MHTML_HEADER.match(data[:_HEAD_BYTES]):
        data, declared = _main_part(data)
    return data.decode(_encoding_of(data, declared), "replace")


def _main_part(archive: bytes) -> tuple[bytes, str]:
    for part in email.message_from_bytes(archive, policy=email.policy.default).walk():
        content = part.get_payload(decode=True)
        if part.get_content_subtype() in ("html", "xhtml+xml") and isinstance(content, bytes):
            return content, part.get_content_charset("")
    raise UnreadablePageError("the MHTML archive holds no HTML page")


def _encoding_of(data: bytes, label: str) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    head, sample = data[:_HEAD_BYTES], data[:_SAMPLE_BYTES]
    if head.count(0) > len(head) / 10:
        return _utf16_without_mark(head)
    if b"\x1b$B" in sample:
        return "iso2022_jp_ext"
    if _is_mostly_utf8(data):
        return "utf-8"
    declared = _declared_encoding(head, label)
    japanese = max(("cp932", "euc_jis_2004"), key=lambda name: _kana_share(sample, name))
    # Chinese and Korean encodings also have kana, but their pages have few.
    if _kana_share(sample, japanese) > 0.1:
        return japanese
    return declared or "cp1252"


def _utf16_without_mark(head: bytes) -> str:
    for encoding in ("utf-16-le", "utf-16-be"):
        if head.decode(encoding, "replace").lstrip().startswith("<"):
            return encoding
    raise UnreadablePageError("the file is binary, not HTML")


def _is_mostly_utf8(data: bytes) -> bool:
    """A few broken characters, as where a template cut a string short, leave it UTF-8."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    return not broken or broken < 0.2 * len(_NOT_ASCII.findall(text))


def _declared_encoding(head: bytes, label: str) -> str:
    if not label and (declaration := _DECLARATION.search(head)):
        label = declaration[1].decode()
    label = label.lower().removeprefix("x-").replace("windows-31j", "cp932")
    try:
        b"<".decode(label)
    except (LookupError, ValueError):
        return ""
    name = codecs.lookup(label).name
    return "" if name.startswith("utf") else _SUPERSETS.get(name, name)


def _kana_share(data: bytes, encoding: str) -> float:
    text = data.decode(encoding, "replace")
    evidence = len(_KANA.findall(text)) - 3 * text.count("\ufffd")
    return evidence / max(1, len(_NOT_ASCII.findall(text)))
