"""Every amount of money in a stretch of a page, however its pieces are laid out."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pageglean.attributes.deciding.compact_text import Stretch
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.comparison.currencies import ALSO_WORDS, CODES, SPELLINGS
from pageglean.comparison.number_conventions import NumberConventions
from pageglean.comparison.numerals import tidy
from pageglean.comparison.qualifiers import TERMS
from pageglean.comparison.quantities import Hint as ValueHint
from pageglean.comparison.quantities import Quantity, read_quantity
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import NEW_ELEMENT, NEW_LINE

MOST_TAGS = 150
_SIGNS = sorted({*SPELLINGS.keys() - CODES, "￥", "＄"}, key=len, reverse=True)
_WORDS, _SYMBOLS = (
    "|".join(re.escape(sign) for sign in _SIGNS if ("A" <= sign[0].upper() <= "Z") == is_word)
    for is_word in (True, False)
)
_FIRST_LETTERS = re.escape("".join({sign[0] for sign in _SIGNS}))
_CURRENCY = re.compile(
    rf"(?=[A-Z{_FIRST_LETTERS}])(?:(?<![A-Za-z])(?![A-Za-z][a-z]{{7}})(?:{_WORDS}|[A-Z]{{3}})"
    rf"(?![A-Za-z²])|{_SYMBOLS})"
)
_NUMBER = re.compile(
    r"(?=[\d.,])(?:(?<![^\s$£€])[.,](?=\d\d(?!\d)))?"
    r"\d+(?:(?:\x1f?[.,'’，]\x1f?|(?<!\d{4})[ \xa0\u202f\u2009](?=\d{3}(?!\d)))\d+)*"
    r"(?:\x1f?[億万千](?:\x1f?\d[\d,]*)?)*(?:\x1f?[,.:]\x1f?[-–](?!\d))?"
    r"(?:[kKM]\b|\s{1,2}(?i:million|lakhs?|lacs?|crores?|cr)\b)?"
)
_CENTS = re.compile(r"\s{0,3}[.,]?\s{0,3}(\d\d)(?![\d%]|[.,]\d)")
_NAMES_CENTS = re.compile("cent|fraction|decimal|penn|pence|sup", re.IGNORECASE)
_TERMS_AFTER = re.compile(
    rf"(?:[ \x1f]{{0,2}}(?:[(（]\s?(?:{TERMS})\s?[)）]|(?:{TERMS})(?![a-z\d（(]|\s?[\d¥￥])"
    r"|(?:/|per\s)\s{0,2}(?:m²|m2|kg|lb|metre|meter|sq\.? ?ft|sqm|person|user|piece|set)\b)){1,2}",
    re.IGNORECASE,
)
_TERMS_BEFORE = re.compile(r"(?:税込み?|税抜き?|月額|年額)[ \x1f]{0,2}$")
_RANGE = re.compile(r"[ \xa0\x1f]{0,3}(?:[-–—~〜～]|to)[ \xa0\x1f]{0,3}")
_WRITTEN_FIRST = "$£¥￥＄₹₩"
_WIDEST_GAP = 4
_SIGN_REACH = 16
_DIGITS_TOGETHER = re.compile(rf"\d(?:\D{{0,{3 * _SIGN_REACH}}}+\d)*+")
_LETTERS = re.compile("[A-Za-z²]{0,12}")


class Tag(NamedTuple):
    start: int
    end: int
    """With its tax note or period."""
    text: str
    """As a reader takes it: cents that are set apart get their decimal mark."""
    quantity: Quantity
    block: int
    """Where its digits begin."""
    sign: str


def find_tags(around: Surroundings, start: int, end: int, currency: str) -> list[Tag]:
    """`currency` is the one that the markup names, if any."""
    tags: list[Tag] = []
    for tag in _amounts(around, start, end, currency):
        if tags and _RANGE.fullmatch(around.text, tags[-1].end, tag.start):
            joined = f"{tags[-1].text}{around.shown(tags[-1].end, tag.start)}{tag.text}"
            if both := _read(joined):
                tag = tags.pop()._replace(end=tag.end, text=joined, quantity=both)
        tags.append(tag)
        if len(tags) == MOST_TAGS:
            break
    return [_with_terms(around, tag) for tag in tags]


def _amounts(around: Surroundings, start: int, end: int, currency: str) -> Iterator[Tag]:
    text = around.text
    stretches = list(_around_digits(text, start, end))
    found = (sign for stretch in stretches for sign in _CURRENCY.finditer(text, *stretch))
    signs = [sign for sign in found if sign[0] in SPELLINGS or sign[0] in "￥＄"]
    by_start, by_end = {m.start(): m for m in signs}, {m.end(): m for m in signs}
    done = start
    for number in _numbers_near(text, stretches, list(by_start)):
        first = number.start()
        if first < done:
            continue
        before = by_end.get(_past_gap(text, first, -1))
        if before and (before.start() < done or NEW_LINE * 2 in text[before.end() : first]):
            before = None
        cents = _CENTS.match(text, number.end())
        ends = [number.end(), *([cents.end()] if cents else [])]
        if not before and not any(_past_gap(text, at, 1) in by_start for at in ends):
            continue
        digits, last = _digits(around, first, number.end())
        after = by_start.get(_past_gap(text, last, 1))
        if after and _belongs_to_next(text, last, after, has_sign=before is not None):
            after = None
        if after and digits.isdigit() and (cents := _cents_after(around, first, after.end())):
            # French shops write 49€99.
            digits, last = f"{digits},{cents[1]}", cents.end()
        sign = before or after
        if sign is None:
            continue
        if (
            before
            and before[0] in "$¥"
            and (code := by_end.get(_past_gap(text, before.start(), -1)))
        ):
            before = code if code[0] in CODES and code.start() >= done else before
        head = around.shown(before.start(), first).replace("\n", "") if before else ""
        tail = (
            around.shown(min(last, after.start()), after.end()).replace("\n", " ") if after else ""
        )
        block = around.block_at(first)
        quantity = _read(head + digits + tail)
        if quantity and quantity.number > 0 and _is_money(around, block, sign[0], currency):
            done = max(last, after.end()) if after else last
            begins = before.start() if before else first
            yield Tag(
                begins,
                done,
                head + digits + tail,
                quantity,
                block,
                SPELLINGS.get(sign[0]) or tidy(sign[0]),
            )


def _around_digits(text: str, start: int, end: int) -> Iterator[Stretch]:
    """The whole words within reach of a digit. Prose has few, and is slow to search for signs."""
    done = start
    for digits in _DIGITS_TOGETHER.finditer(text, start, end):
        first = max(digits.start() - _SIGN_REACH, done)
        word = _LETTERS.match(text, min(digits.end() + _SIGN_REACH, end), end)
        done = word.end() if word else end
        yield first, done


def _numbers_near(text: str, stretches: list[Stretch], signs: list[int]) -> Iterator[re.Match[str]]:
    for start, end in stretches:
        if bisect_left(signs, start) < bisect_left(signs, end):
            yield from _NUMBER.finditer(text, start, end)


def _past_gap(text: str, position: int, step: int) -> int:
    for _ in range(_WIDEST_GAP):
        at = position - (step < 0)
        if not text[at : at + 1].isspace():
            break
        position += step
    return position


def _belongs_to_next(text: str, end: int, sign: re.Match[str], has_sign: bool) -> bool:
    """Whether a sign after a number is rather the start of another amount, as in `(12) $20`."""
    gap, next_start = text[end : sign.start()], _past_gap(text, sign.end(), 1)
    if not text[next_start : next_start + 1].isdigit():
        return has_sign and (NEW_LINE in gap or sign[0] not in CODES)
    next_gap = text[sign.end() : next_start]
    if has_sign or sign[0][-1] in _WRITTEN_FIRST:
        return has_sign or NEW_LINE not in next_gap or NEW_LINE in gap
    return _width(next_gap) < _width(gap) and not _CENTS.match(text, sign.end())


def _width(gap: str) -> int:
    return 2 if NEW_LINE in gap else int(bool(gap))


def _digits(around: Surroundings, start: int, end: int) -> tuple[str, int]:
    """The number as it is meant, and where it ends. A raised digit is a footnote; two are cents."""
    nodes = around.blocks.tree.nodes
    *earlier, last = around.spans(start, end)
    digits = around.shown(start, end)
    raised = nodes[last.node].text[last.start : last.end]
    is_raised = earlier and raised.isdigit() and _is_raised(around, last.node)
    if is_raised and (whole := digits[: -len(raised)])[-1:].isdigit():
        if len(raised) == 2 and not re.search(r"[.,]\d\d$", whole):
            return _with_cents(whole, raised), end
        return whole, end - len(raised)
    if not re.search(r"[.,]\d\d?$|\D$", digits) and (cents := _cents_after(around, start, end)):
        return _with_cents(digits, cents[1]), cents.end()
    return digits, end


def _is_raised(around: Surroundings, node: int) -> bool:
    nodes = around.blocks.tree.nodes
    return nodes[nodes[node].parent].tag in ("sup", "sub")


def _cents_after(around: Surroundings, whole: int, end: int) -> re.Match[str] | None:
    """Two digits that have an element to themselves, right beside the whole units."""
    cents = _CENTS.match(around.text, end)
    if not cents:
        return None
    tree = around.blocks.tree
    node, first = around.spans(*cents.span(1))[0].node, around.spans(whole, whole + 1)[0].node
    element = tree.nodes[tree.nodes[node].parent]
    if cents.start(1) == end and around.text[end - 1] == "€":
        return cents
    is_alone = re.sub(r"\D", "", tree.nodes[node].text) == cents[1] and node - first <= 8
    is_named = element.tag in ("sup", "small") or _NAMES_CENTS.search(element.get("class"))
    is_joined = not cents[0][:-2].strip(NEW_ELEMENT + ".,") or "." in cents[0] or "," in cents[0]
    return (
        cents
        if is_alone and len(tree.nodes[node].text.strip()) <= 6 and (is_named or is_joined)
        else None
    )


def _with_cents(whole: str, cents: str) -> str:
    return f"{whole}{',' if '.' in whole else '.'}{cents}"


@lru_cache(maxsize=1024)
def _read(text: str) -> Quantity | None:
    quantity = read_quantity(text, ValueHint("money"))
    if quantity is None:
        # A price tag of `$2.449` is in pesos, and not two dollars.
        quantity = read_quantity(text, ValueHint("money"), NumberConventions(decimal_comma=True))
    return quantity if quantity and quantity.unit.kind == "money" else None


def _is_money(around: Surroundings, block: int, sign: str, currency: str) -> bool:
    if sign not in ALSO_WORDS:
        return True
    is_named = around.blocks.hints[block] & Hint.NAMED_PRICE.value
    is_large = re.search(r"\d[., ]\d{3}\b", around.blocks.texts[block]) and sign not in CODES
    return SPELLINGS[sign] == currency or bool(is_named or is_large)


def _with_terms(around: Surroundings, tag: Tag) -> Tag:
    after = _TERMS_AFTER.match(around.text, tag.end)
    before = _TERMS_BEFORE.search(around.text, max(tag.start - 6, 0), tag.start)
    if not (after or before):
        return tag
    start, end = before.start() if before else tag.start, after.end() if after else tag.end
    text = around.shown(start, tag.start) + tag.text + around.shown(tag.end, end)
    quantity = _read(text)
    return tag._replace(start=start, end=end, text=text, quantity=quantity) if quantity else tag
