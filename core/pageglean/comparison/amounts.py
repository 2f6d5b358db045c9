"""A number with its unit, in one piece or several: `$1.2M`, `2 lb 3 oz`, `300〜500万円`."""

import re
from typing import NamedTuple

from pageglean.comparison.currencies import WITH_THREE_DECIMALS, is_shared, meant_by
from pageglean.comparison.number_conventions import NumberConventions
from pageglean.comparison.numerals import Numeral, read_numeral, rounded, scaled
from pageglean.comparison.units import Unit, currency_before, unit_at, unit_named

_MONEY_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "mil": 1e6, "b": 1e9, "bn": 1e9}
_MONEY_SCALE = re.compile(r" ?(k|mn?|mil|bn?)(?![a-z])", re.IGNORECASE)
_RANGE_MARK = re.compile(r" ?(?:-|~|to |から) ?([^\d\s]{0,4}?) ?(?=[0-9])")
_PART_GAP = re.compile(r"(?:(?<=')-|\.?,? ?(?:and )?)(?=[0-9])")
# Raised cents, the dash that stands for none, and a footnote mark.
_AFTER_WHOLE_UNITS = re.compile(r"\^([0-9]{2})(?![0-9])|[,.:]--?(?![0-9])|\^[0-9](?![0-9])")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?![0-9]|[.,][0-9])")
# Fuel and electricity are priced to a tenth of a cent.
_FINELY_PRICED = re.compile(r"(?:/|per |pro ) ?(?:l|lit(?:er|re)|gal|gallon|kwh)\b", re.IGNORECASE)
_WITH_DECIMAL_POINT = ("USD", "GBP", "CAD", "AUD", "NZD", "CHF", "INR", "CNY")
# Only these are written as a sum, such as `1 h 30 min`. `1 TB 16 GB` is two things.
_NEXT_PARTS = {
    "stone": ("lb",),
    "lb": ("oz",),
    "ft": ("in",),
    "m": ("cm",),
    "years": ("months",),
    "days": ("h",),
    "h": ("min", "s"),
    "min": ("s",),
}
# `1.250 g` and `1.299 €` more likely have a point for the thousands. These do get three decimals.
_FINELY_MEASURED = ("kg", "lb", "oz", "mm", "cm", "m", "in", "L", "GHz", "s", "ms", "%", "V")
# A million, an ordinal, a decade, a model of something, a day of the month.
_NEEDS_EXPECTING = re.compile(r"\d(?:m|st|s|t)$|(?:型|')$|^\d\d?日$")
_NAMES_A_YEAR = re.compile(r"\d{3,4} ?年|\d{4}s")


class Amount(NamedTuple):
    low: float
    high: float
    unit: Unit | None
    step: float
    start: int
    end: int


class _Term(NamedTuple):
    numeral: Numeral
    unit: Unit | None
    start: int
    end: int


def read_amount(
    text: str, digits: int, expected: str, conventions: NumberConventions
) -> Amount | None:
    """The amount whose first digit is at `digits`. `expected` is the attribute's usual kind."""
    first = _read_sum(text, digits, expected, conventions)
    if first is None:
        return None
    low = first.numeral
    mark = _RANGE_MARK.match(text, first.end)
    last = mark and _read_sum(text, mark.end(), expected, conventions)
    if not mark or not last or last.start > mark.start(1):
        return Amount(low.value, low.value, first.unit, low.step, first.start, first.end)
    high, unit = last.numeral, first.unit or last.unit
    is_bare = first.end == low.end and low.scale == 1
    if is_bare and low.value * high.scale <= high.value:
        low = scaled(low, high.scale, low.end)
    top = high.value
    if first.unit and last.unit and first.unit != last.unit:
        if first.unit.kind != last.unit.kind or first.unit.kind == "money":
            return None
        top = rounded(top * last.unit.size / first.unit.size)
    return (
        Amount(low.value, top, unit, low.step, first.start, last.end) if low.value < top else None
    )


def _read_sum(
    text: str, digits: int, expected: str, conventions: NumberConventions
) -> _Term | None:
    term = _read_term(text, digits, expected, conventions)
    if term is None or term.unit is None:
        return term
    unit, smallest, total = term.unit, term.unit, term.numeral
    end = term.end
    while smallest.symbol in _NEXT_PARTS and (gap := _PART_GAP.match(text, end)):
        part = _read_term(text, gap.end(), unit.kind, conventions)
        if part and part.unit is None and text[end - 1] == "'":
            part = part._replace(unit=unit_named("in"))
        elif part and part.unit is None and text[end - 1] == "h" and part.end == len(text):
            part = part._replace(unit=unit_named("min"))
        if not part or not part.unit or part.unit.symbol not in _NEXT_PARTS[smallest.symbol]:
            break
        if part.numeral.value * part.unit.size >= smallest.size:
            return None
        ratio = part.unit.size / unit.size
        value = rounded(total.value + part.numeral.value * ratio)
        total = total._replace(value=value, step=part.numeral.step * ratio)
        smallest, end = part.unit, part.end
    if unit.kind == "time" and text.startswith("半", end):
        total, end = total._replace(value=total.value + smallest.size / unit.size / 2), end + 1
    return _Term(total, unit, term.start, end)


def _read_term(
    text: str, digits: int, expected: str, conventions: NumberConventions
) -> _Term | None:
    if money := _read_money(text, digits, expected, conventions):
        return money
    numeral = read_numeral(text, digits, conventions.decimal_comma)
    if expected == "area" and (thousands := _THOUSANDS.match(text, digits)):
        # No home is measured to a thousandth of a square metre.
        found = unit_at(text, thousands.end() + text.startswith(" ", thousands.end()), expected)
        if found and found[0].size <= 1:
            numeral = _in_thousands(thousands)
    if numeral is None or currency_before(text, digits - text.endswith(" ", 0, digits), expected):
        return None
    unit, end = None, numeral.end
    if found := unit_at(text, end + text.startswith((" ", "-"), end), expected):
        unit, end = _as_expected(found[0], text[digits : found[1]], expected), found[1]
        if unit is None or found[0].kind == "money":
            return None
    is_round = text.endswith("00", 0, numeral.end)
    if numeral.is_doubtful and (is_round or not unit or unit.symbol not in _FINELY_MEASURED):
        return None
    return _Term(numeral, unit, digits, end)


def _read_money(
    text: str, digits: int, expected: str, conventions: NumberConventions
) -> _Term | None:
    numeral = read_numeral(text, digits)
    if numeral is None:
        return None
    numeral = _with_cents(text, numeral)
    before = currency_before(text, digits - text.endswith(" ", 0, digits), expected)
    named, start = ([before[0].symbol], before[1]) if before else ([], digits)
    if before:
        # `USD $5` and `CAD $5` name the currency twice.
        if is_shared(named[0]) and (code := currency_before(text, len(text[:start].rstrip()), "")):
            named, start = [*named, code[0].symbol], code[1]
        if numeral.scale == 1 and (letter := _MONEY_SCALE.match(text, numeral.end)):
            numeral = scaled(numeral, _MONEY_SCALES[letter[1].lower()], letter.end())
    end = numeral.end
    for _ in range(2):
        after = unit_at(text, end + text.startswith(" ", end), expected)
        if not after or after[0].kind != "money" or text[after[1] :].lstrip()[:1].isdigit():
            break
        named, end = [*named, after[0].symbol], after[1]
    if not named and (after := unit_at(text, end + text.startswith(" ", end), expected)):
        named, end = [after[0].symbol] if after[0].kind == "money" else [], after[1]
    if not named:
        return None
    sure = next((sign for sign in named if not is_shared(sign)), named[0])
    currency = meant_by(sure, *conventions.currencies)
    if numeral.scale == 1 and (thousands := _THOUSANDS.match(text, digits)):
        if currency in WITH_THREE_DECIMALS or _FINELY_PRICED.search(text, end):
            if thousands[1] == "," and conventions.decimal_comma:
                numeral = numeral._replace(value=numeral.value / 1000, step=0.001)
        elif thousands[1] == "." and currency in _WITH_DECIMAL_POINT:
            if not conventions.decimal_comma:
                return None
            numeral = _in_thousands(thousands)
        elif thousands[1] == ".":
            numeral = _with_cents(text, _in_thousands(thousands))
    return _Term(numeral, Unit(currency, "money"), start, end)


def _with_cents(text: str, numeral: Numeral) -> Numeral:
    after = _AFTER_WHOLE_UNITS.match(text, numeral.end)
    if not after:
        return numeral
    if after[1] and numeral.step == 1:
        return Numeral(rounded(numeral.value + int(after[1]) / 100), after.end(), 0.01)
    return numeral._replace(end=after.end())


def _in_thousands(match: re.Match[str]) -> Numeral:
    return Numeral(float(match[0].replace(match[1], "")), match.end())


def _as_expected(unit: Unit, term: str, expected: str) -> Unit | None:
    """The attribute settles `30m` and `20 pounds`, or else they stay text."""
    if expected == "time" and unit.symbol == "m":
        return unit_named("min")
    if expected == "money" and unit.symbol == "lb" and term.lower().endswith(("pounds", "ポンド")):
        return unit_named("GBP")
    if _NAMES_A_YEAR.fullmatch(term):
        return None
    return None if unit.kind != expected and _NEEDS_EXPECTING.search(term) else unit
