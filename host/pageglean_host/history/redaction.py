"""Blank card numbers and the like before a page from the browser is read or stored."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import accumulate

from pageglean.page.snapshot import Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS
from pageglean_host.store.addresses import WEB_TOKEN, is_secret_parameter

MASK = "•"


def _digits(text: str) -> list[int]:
    return [unicodedata.digit(character) for character in text if character.isdecimal()]


def _is_card(text: str) -> bool:
    digits = _digits(text)
    doubled = [sum(divmod(2 * digit, 10)) for digit in digits[-2::-2]]
    # No card starts like a year, and one row of four years in ten has a valid checksum.
    is_issued = [2, 2] <= digits[:2] < [7]
    return is_issued and (sum(digits[-1::-2]) + sum(doubled)) % 10 == 0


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
            r"(?:SSN|[Ss]ocial [Ss]ecurity|マイナンバー|個人番号|口座番号"
            r"|(?:account|Account|ACCOUNT) (?i:number|no\b))"
            rf"\D{{0,20}}(\d(?:{_GAP}\d){{6,16}})"
        ),
        bool,
    ),
    (
        re.compile(
            r"(AKIA[A-Z0-9]{16}|AIza[\w-]{35}|(?:gh[pousr]|github_pat)_\w{30,}|glpat-[\w-]{20,}"
            r"|sk(?<!\wsk)(?:[-_](?:live|proj|ant)[-_][\w-]{20,}|-[A-Za-z0-9]{32,})"
            r"|xox[abp]-[\w-]{20,})",
            re.ASCII,
        ),
        bool,
    ),
    (WEB_TOKEN, bool),
    (re.compile(r"PRIVATE KEY-----([\w\s+/=]+)-----END", re.ASCII), bool),
    # A page without a title is often given its address as one.
    (re.compile(r"://[\w.%-]{1,64}:([^\s/@]{1,128})@"), bool),
    (re.compile(r"[?&#]([\w.-]{1,40}=[\w.%~+/=-]{16,})", re.ASCII), is_secret_parameter),
]


def redact_text(text: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(_secrets_in(text)):
        if end > done:
            pieces += [text[done:start], MASK * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]


def redact(snapshot: Snapshot) -> None:
    """Mask secrets in place, also those split over several nodes. Every offset stays true."""
    snapshot.title = redact_text(snapshot.title)
    snapshot.json_ld = [redact_text(text) for text in snapshot.json_ld]
    snapshot.metadata = {name: redact_text(text) for name, text in snapshot.metadata.items()}
    pieces = [node.text or ("" if node.tag in INLINE_TAGS else "\n") for node in snapshot.nodes]
    whole = "".join(pieces)
    if (masked := redact_text(whole)) != whole:
        for node, start in zip(
            snapshot.nodes, accumulate(map(len, pieces), initial=0), strict=False
        ):
            node.text = masked[start : start + len(node.text)]


def _secrets_in(text: str) -> Iterator[tuple[int, int]]:
    for pattern, is_real in _SECRETS:
        position = 0
        while match := pattern.search(text, position):
            # A real one may begin inside a false one: "2027 4111 1111 1111" and then "1111".
            position = match.start() + 1
            if is_real(match[1]):
                yield match.span(1)
                position = match.end()
