"""Blank card numbers and the like before a page from the browser is read or stored."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate

from pageglean.page.snapshot import Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS

MASK = "•"


def _digits(text: str) -> list[int]:
    return [unicodedata.digit(character) for character in text if character.isdecimal()]


def _is_card(text: str) -> bool:
    digits = _digits(text)
    doubled = [sum(divmod(2 * digit, 10)) for digit in digits[-2::-2]]
    return 2 <= digits[0] <= 6 and (sum(digits[-1::-2]) + sum(doubled)) % 10 == 0


def _is_iban(text: str) -> bool:
    compact = text.replace(" ", "")
    return int("".join(str(int(c, 36)) for c in compact[4:] + compact[:4])) % 97 == 1


_GAP = "[ \u00a0\u3000－-]?"
# Each pattern's first group is the secret. Thirteen digits are left alone: those are bar codes.
_SECRETS: list[tuple[re.Pattern[str], Callable[[str], bool]]] = [
    (
        re.compile(
            rf"(\d(?<!\d\d)(?<!\d\.\d)\d{{3}}{_GAP}"
            rf"(?:\d{{4}}{_GAP}\d{{4}}{_GAP}\d{{4}}|\d{{6}}{_GAP}\d{{5}}))(?!\d)"
        ),
        _is_card,
    ),
    (re.compile(r"\b([A-Z]{2}[0-9]{2}(?: ?[A-Z0-9]{4}){3,7}(?: ?[0-9]{1,3})?)\b"), _is_iban),
    (
        re.compile(
            r"(?:SSN|[Ss]ocial [Ss]ecurity|マイナンバー|個人番号|口座番号|[Aa]ccount [Nn]umber)"
            rf"\D{{0,20}}(\d(?:{_GAP}\d){{6,16}})"
        ),
        bool,
    ),
    (
        re.compile(
            r"(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}|AKIA[A-Z0-9]{16}|gh[pousr]_\w{30,}"
            r"|sk[-_](?:live|proj)[-_][\w-]{20,}|xox[abp]-[\w-]{20,})"
        ),
        bool,
    ),
]


def redact_text(text: str) -> str:
    for start, end in _secrets_in(text):
        text = _masked(text, start, end)
    return text


def redact(snapshot: Snapshot) -> None:
    """Mask secrets in place, also those split over several nodes. Every offset stays true."""
    snapshot.title = redact_text(snapshot.title)
    snapshot.json_ld = [redact_text(text) for text in snapshot.json_ld]
    snapshot.metadata = {name: redact_text(text) for name, text in snapshot.metadata.items()}
    pieces = [node.text or ("" if node.tag in INLINE_TAGS else "\n") for node in snapshot.nodes]
    starts = [0, *accumulate(map(len, pieces))]
    for start, end in _secrets_in("".join(pieces)):
        for index in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1)):
            node = snapshot.nodes[index]
            node.text = _masked(node.text, max(0, start - starts[index]), end - starts[index])


def _secrets_in(text: str) -> Iterator[tuple[int, int]]:
    for pattern, is_real in _SECRETS:
        yield from (match.span(1) for match in pattern.finditer(text) if is_real(match[1]))


def _masked(text: str, start: int, end: int) -> str:
    return text[:start] + MASK * len(text[start:end]) + text[end:]
