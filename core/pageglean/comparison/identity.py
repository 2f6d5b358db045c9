"""Tell that two pages are about the very same product or company. A title alone never does."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from pageglean.comparison.facts import Fact, P
from pageglean.comparison.numerals import tidy

Proof = Literal["gtin", "model_number", "corporate_number", "site", "address"]

_SHORTEST_MODEL_NUMBER = 5
_SHORTEST_ADDRESS = 10
_LONGEST_VALUE = 200
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_LEGAL_FORM = re.compile(
    r"(?:株式|有限|合同|合資|合名)会社|\((?:株|有|同)\)"
    r"|\b(?:co|inc|ltd|llc|corp|corporation|company|limited|gmbh|k\.?k)\b"
)
_POSTCODE = re.compile(r"^〒? ?\d{3}-\d{4}")
_BLOCK_NUMBER = re.compile(r"(?<=\d)(?:丁目|番地の?|番|の)(?=\d)")
# A building and floor after the block number come and go between sites.
_UP_TO_BLOCK = re.compile(r"[^\x00-\x7f]{4,}?\d+(?:-\d+)*")
_HOST = re.compile(r"(?:https?://)?(?:www\.)?([a-z0-9.-]+\.[a-z]{2,})/?")


class Mark(NamedTuple):
    proof: Proof
    text: str


class Identity(NamedTuple):
    marks: frozenset[Mark]
    """Two subjects are the same only if they share one of these."""
    brand: str
    company: str
    title: str


def identity_of(facts: Sequence[Fact[P]], site: str, title: str) -> Identity:
    """An attribute with two values, as on a page of two products, proves nothing."""
    stated: dict[str, set[str]] = {}
    for fact in facts:
        if fact.name in _TELLING and len(fact.pair.value) <= _LONGEST_VALUE:
            stated.setdefault(fact.name, set()).add(tidy(fact.pair.value).casefold())
    values = {name: found.pop() for name, found in stated.items() if len(found) == 1}
    marks = {
        Mark(proof, text)
        for name, (proof, read) in _MARKS.items()
        if name in values and (text := read(values[name]))
    }
    company = _company(values.get("companyname", ""))
    # On a job board, the page's site is the board's and the stated one the company's.
    if company and "website" not in values:
        marks.add(Mark("site", site.removeprefix("www.")))
    return Identity(frozenset(marks), _squeezed(values.get("brand", "")), company, _company(title))


def proof_of_sameness(one: Identity, other: Identity) -> Proof | None:
    shared = {mark.proof for mark in one.marks & other.marks}
    stated = {mark.proof for mark in one.marks} & {mark.proof for mark in other.marks}
    unique: tuple[Proof, ...] = ("gtin", "corporate_number")
    for proof in unique:
        if proof in stated:
            return proof if proof in shared else None
    if "model_number" in shared and (one.brand in other.brand or other.brand in one.brand):
        return "model_number"
    # Firms share buildings and job boards, so these count only with the name.
    supporting: tuple[Proof, ...] = ("address", "site")
    has_one_name = _is_named_in(one, other) or _is_named_in(other, one)
    return next((proof for proof in supporting if proof in shared and has_one_name), None)


def _is_named_in(one: Identity, other: Identity) -> bool:
    if other.company:
        return one.company == other.company
    return len(one.company) > 1 and one.company in other.title


def _squeezed(text: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", text)


def _company(name: str) -> str:
    """`青葉野精機（株）` and `青葉野精機株式会社` both give `青葉野精機`."""
    bare = _LEGAL_FORM.sub("", tidy(name).casefold())
    return _squeezed(bare.partition("(")[0] or bare)


def _gtin(value: str) -> str:
    """Fourteen digits, if the check digit is right. An ISBN is a GTIN."""
    digits = _squeezed(value)
    if not re.fullmatch(r"[0-9]{8}|[0-9]{12,14}", digits) or not digits.strip("0"):
        return ""
    digits = digits.zfill(14)
    total = sum(int(digit) * (1 if place % 2 else 3) for place, digit in enumerate(digits))
    return "" if total % 10 else digits


def _model_number(value: str) -> str:
    code = _squeezed(value)
    is_code = code.isascii() and not code.isalpha() and not code.isdigit() and value.count(" ") < 2
    return code if is_code and len(code) >= _SHORTEST_MODEL_NUMBER else ""


def _corporate_number(value: str) -> str:
    digits = _squeezed(value).removeprefix("t")
    return digits if re.fullmatch(r"[0-9]{13}", digits) else ""


def _address(value: str) -> str:
    text = _BLOCK_NUMBER.sub("-", _POSTCODE.sub("", value).replace(" ", ""))
    block = _UP_TO_BLOCK.match(text)
    text = block[0] if block else _squeezed(text)
    return text if len(text) >= _SHORTEST_ADDRESS and any(map(str.isdigit, text)) else ""


def _website(value: str) -> str:
    host = _HOST.fullmatch(value)
    return host[1] if host else ""


_MARKS: dict[str, tuple[Proof, Callable[[str], str]]] = {
    "gtin": ("gtin", _gtin),
    "isbn": ("gtin", _gtin),
    "modelnumber": ("model_number", _model_number),
    "partnumber": ("model_number", _model_number),
    "model": ("model_number", _model_number),
    "corporatenumber": ("corporate_number", _corporate_number),
    "address": ("address", _address),
    "website": ("site", _website),
}
_TELLING = {*_MARKS, "brand", "companyname"}
