"""Read a value as one quantity, or leave it as text: a wrong number is worse than none."""

import re
from typing import NamedTuple

from msgspec import Struct

from pageglean.comparison.amounts import Amount, read_amount
from pageglean.comparison.dates import read_date
from pageglean.comparison.number_conventions import NumberConventions
from pageglean.comparison.numerals import KANJI_DIGITS, rounded, tidy
from pageglean.comparison.qualifiers import BOUNDS, OPPOSITES, read_wording
from pageglean.comparison.ratings import RATING, read_rating
from pageglean.comparison.units import COUNT, DATE, Unit

TEXT = "text"
"""The expected kind of an attribute whose values are never quantities, such as a postcode."""

ROUNDING = 0.01
"""The most by which one amount may differ from itself in another unit."""

_LONGEST_VALUE = 160
_MOST_OTHER_WORDS = 5
# As likely a registration number, a score or a year as a count.
_MAY_BE_A_CODE = re.compile(r"[0-9]{5}|[0-9]-|^[12][0-9]{3}\b")
_ANY_DIGIT = re.compile(rf"[\d¼-¾{KANJI_DIGITS}十百千]|元年")
_FIRST_DIGIT = re.compile(
    rf"^,[0-9](?=[0-9] ?[^\w\s])|(?<![A-Za-z0-9.])\.?[0-9]"
    rf"|(?:(?<=\bR)|(?<=\bR[sMp])|(?<=\bkr))[0-9]"
    rf"|(?<=[A-Z]{{3}})(?<![A-Z]{{4}})[0-9](?=[0-9,.]{{2}})"
    rf"|(?<=[a-z]\.)[0-9]|^[約金]?(?=[{KANJI_DIGITS}十百千]+[万億兆円名人])"
)
_ASIDE = re.compile(r"[(\[【〔]([^()\[\]【】〔〕]*)[)\]】〕]|※(.*)")
_ASIDE_PARTS = re.compile(r"、|[,;/・] |[;・]")
_HAS_YEAR = re.compile(r"[0-9]{4}|年|^[SHR昭平令][和成.]? ?[0-9]")
_DATE_LEAD = re.compile(r"(?:(?:since|on|in|est\.?|c\.|circa) )?", re.IGNORECASE)
_DATE_TAIL = re.compile(
    r"(?:[T, ]+(?:at )?\d\d?:\d\d[\w:+. -]{0,14}| ?[,;] [^\d]*| in [^\d]*|[., ]*"
    r"| ?(?:設立|創業|創立|発売|生まれ|生|現在|発行|公開|(?:発売)?予定))"
)
_RESTATED = re.compile(r" ?(?:[/|=,;]|or)? ?(?:約|approx\.? |~)?(?=[0-9])")
_PER = re.compile(r" ?(?:/ ?|per )([^\W\d]+2?)\.?$")
_ONE_ITEM = ("each", "ea", "item", "piece", "pc", "unit", "set", "pair", "pack", "個", "点")
SCALE_WORDS = re.compile(
    r"thousand|million|billion|\b(?:[mb]n|'?000s?)\b|[千万億]円|千[人株]", re.I
)
# With these, the number is not the value: `$5 off`, `2 GB x2`, `€5 Mio.`, `1 kg or so per box`.
_CHANGES_MEANING = re.compile(
    r"\b(?:off|save|discount|x\d*|times|half|dual|twin|not|no|per|each|ago|extra"
    r"|mm|mio|mln|mrd|md|bil|tn?|cr|l|lacs?)\b"
    r"|[×/^±°#%&=]|引|増|減|前|後|毎|ごと|あたり|当たり|目"
)
_MULTIPLIER = re.compile(r"[x×] ?\d+|\d+ ?[x×]", re.IGNORECASE)
_MINUS = ("-", "▲", "△")
_MAY_BE_NEGATIVE = ("count", "money", "share")
# Their units are so rarely anything else that other words may follow: `512 GB SSD`.
_DISTINCT_KINDS = ("data", "frequency", "charge")
# Figures that describe a part and do not multiply it: `16GB 3200MHz`, `14" 1920 x 1200`.
_DETAILS = {
    "data": re.compile(
        r"(?:of )?\b\d{4} ?(?:mhz|mt/s|rpm)|\b(?:pcie|gen) ?\d(?:\.0)?(?: ?x\d)?|\bm\.2(?: 22\d\d)?"
    ),
    "length": re.compile(
        r"\b\d{3,4} ?[x×] ?\d{3,4}\b(?! ?[cm]m)|\b\d+ ?(?:hz|nits)|\b\d(?:\.\d)?k\b"
    ),
}
# Under these, ounces are as likely fluid.
_HOLDING = frozenset(("volume", "capacity", "size"))
_MEMORY_UNITS = ("kB", "MB", "GB")


class Hint(NamedTuple):
    """What the attribute says about its values."""

    kind: str = ""
    unit: str = ""
    """As in `Weight (kg)` or `資本金（百万円）`."""
    qualifiers: frozenset[str] = frozenset()
    implied_unit: str = ""
    """As for `Age`. Unlike a stated one, it need not be shown beside the value."""
    words: tuple[str, ...] = ()
    """The attribute's own, which a count may repeat: `Bedrooms: 4 bedrooms`."""
    nouns: frozenset[str] = frozenset()
    """Other words for what is counted, as `noun_key` gives them: `Bedrooms: 4 beds`."""


class Quantity(Struct, frozen=True):
    number: float
    unit: Unit
    upper: float
    """The top of a range, or the last day that a date may mean. Otherwise the number."""
    step: float = 0.0
    """What the last digit counts."""
    qualifiers: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    """The value's other words, such as `ssd`."""
    date: str = ""
    """In ISO 8601, as precise as the page was."""

    @property
    def measure(self) -> str:
        """Quantities can be compared if this is equal. Each currency is a measure of its own."""
        return self.unit.symbol if self.unit.kind == "money" else self.unit.kind

    @property
    def is_range(self) -> bool:
        return self.upper != self.number and not self.date

    def bounds(self, unit: Unit | None = None) -> tuple[float, float]:
        """Both ends in another unit of the same measure, or in its base unit."""
        if unit == self.unit:
            return self.number, self.upper
        ratio = self.unit.size / (unit.size if unit else 1)
        # 8192 MB is how a page writes 8 GB.
        if self.unit.symbol in _MEMORY_UNITS and self.number % 1024 == 0:
            ratio *= 1000 / 1024
        return rounded(self.number * ratio), rounded(self.upper * ratio)

    def equals(self, other: "Quantity") -> bool:
        """Whether both are the same amount, allowing for rounding if their units differ."""
        if self.measure != other.measure:
            return False
        ours, theirs = self.bounds(), other.bounds()
        slack = 0.0
        if self.unit != other.unit:
            rounding = max(self.step * self.unit.size, other.step * other.unit.size) / 2
            slack = min(rounding, ROUNDING * abs(ours[0]))
        return all(abs(a - b) <= slack for a, b in zip(ours, theirs, strict=True))


def read_quantity(
    value: str, hint: Hint | None = None, conventions: NumberConventions | None = None
) -> Quantity | None:
    hint, conventions = hint or Hint(), conventions or NumberConventions()
    if hint.kind == TEXT or len(value) > _LONGEST_VALUE or not _ANY_DIGIT.search(value):
        return None
    if hint.kind == RATING:
        rating = read_rating(tidy(value), hint.unit)
        return rating and Quantity(*rating, rating[0])
    text = tidy(value)
    asides = [(bracketed or note).strip() for bracketed, note in _ASIDE.findall(text)]
    if asides:
        text = " ".join(_ASIDE.sub(" ", text).split())
    if hint.kind in ("", "date") and _HAS_YEAR.search(text) and (date := _read_date(text, hint)):
        return date
    if hint.kind == "date":
        return None
    quantity = _read_measured(text, asides, hint, conventions)
    return quantity if quantity and _fits_asides(quantity, asides, hint, conventions) else None


def noun_key(words: str) -> str:
    return "".join(filter(str.isalnum, words.casefold())).removesuffix("s")


def _read_date(text: str, hint: Hint) -> Quantity | None:
    lead = _DATE_LEAD.match(text)
    date = read_date(text, lead.end() if lead else 0, hint.kind == "date")
    tail = date and _DATE_TAIL.fullmatch(text, date.end)
    if not date or not tail:
        return None
    words = frozenset(read_wording(tail[0]).words)
    return Quantity(date.first, DATE, date.last, words=words, date=date.iso)


def _read_measured(
    text: str, asides: list[str], hint: Hint, conventions: NumberConventions
) -> Quantity | None:
    digits = _FIRST_DIGIT.search(text)
    if digits is None:
        return None
    start = digits.end() if not digits[0][-1:].isdigit() else digits.start()
    amount = read_amount(text, start, hint.kind, conventions)
    if amount is None:
        return None
    if amount.unit is None and (missing := hint.unit or hint.implied_unit):
        text = f"{text[: amount.end]} {missing}{text[amount.end :]}"
        return _read_measured(text, asides, hint._replace(unit="", implied_unit=""), conventions)
    if SCALE_WORDS.search(hint.unit) and not SCALE_WORDS.search(text):
        return None
    before = text[: amount.start].removesuffix("+")
    after = _after_restatement(text, amount, hint, conventions)
    unit, low, high = amount.unit or COUNT, amount.low, amount.high
    if amount.unit is None and not _is_count(text[amount.start : amount.end], hint):
        return None
    if unit.symbol == "oz" and not _HOLDING.isdisjoint(hint.words):
        return None
    if before.endswith(_MINUS):
        if len(before) > 1 or low != high or unit.kind not in _MAY_BE_NEGATIVE:
            return None
        before, low, high = "", 0 - low, 0 - low
    if not (before or after or asides or hint.qualifiers):
        return Quantity(low, unit, high, amount.step)
    qualifiers = _qualifiers_of([before, after, *asides], hint)
    periods = [qualifier for qualifier in qualifiers if qualifier.startswith("/")]
    if unit.kind == "money" and not periods and (per := _PER.search(after)):
        period = f"/{per[1].lower()}"
        periods = (
            [] if period[1:] in _ONE_ITEM else [*(read_wording(period).qualifiers or [period])]
        )
        after = after[: per.start()]
    words = _other_words(before, after, amount, hint)
    if words is None or len(periods) > 1:
        return None
    if unit.kind == "money" and periods:
        unit = unit._replace(symbol=unit.symbol + periods[0])
    elif not hint.qualifiers.issuperset(periods):
        return None
    return Quantity(low, unit, high, amount.step, qualifiers - set(periods), frozenset(words))


def _is_count(digits: str, hint: Hint) -> bool:
    """A number without a unit, unless it lacks one that it needs, or looks like a code."""
    if hint.kind not in ("", "count") or (digits[0] == "0" and digits[1:2].isdigit()):
        return False
    return hint.kind == "count" or not _MAY_BE_A_CODE.search(digits)


def _after_restatement(
    text: str, amount: Amount, hint: Hint, conventions: NumberConventions
) -> str:
    """What follows the amount, less the same again in another unit: `2.8 lb / 1.27 kg`."""
    gap = _RESTATED.match(text, amount.end)
    again = gap and read_amount(text, gap.end(), hint.kind, conventions)
    if again and amount.unit and again.unit and _is_near(_plain(amount), _plain(again)):
        return text[again.end :]
    return text[amount.end :]


def _other_words(before: str, after: str, amount: Amount, hint: Hint) -> tuple[str, ...] | None:
    """The words that are no qualifiers, or None if they cast doubt on the number."""
    kind = amount.unit.kind if amount.unit else ""
    is_joined = after[:1].isalnum() and (amount.unit is None or after[0].isascii())
    details: tuple[str, ...] = ()
    if kind == hint.kind and (pattern := _DETAILS.get(kind)):
        details = tuple(found.replace(" ", "") for found in pattern.findall(after.lower()))
        after = pattern.sub(" ", after.lower())
    leading, trailing = read_wording(before), read_wording(after)
    words = leading.words + trailing.words
    if not words or (not kind and noun_key("".join(words)) in hint.nouns):
        return details
    if (
        is_joined
        or len(words) > _MOST_OTHER_WORDS
        or any(word[0].isdigit() or (not word.isascii() and _has_digit(word)) for word in words)
        or _CHANGES_MEANING.search(" ".join(words))
        or (leading.words and (before[-1].isascii() and before[-1].isalpha() and kind != "data"))
    ):
        return None
    if leading.words:
        is_harmless = kind == hint.kind and kind not in ("", "money") and len(leading.words) <= 3
    elif not kind and tuple(word.removesuffix("s") for word in words) == hint.words:
        return ()
    else:
        is_harmless = (kind or "count") == hint.kind or kind in _DISTINCT_KINDS
    return words + details if is_harmless else None


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))


def _qualifiers_of(texts: list[str], hint: Hint) -> frozenset[str]:
    """In `1,000円（税込1,100円）` the 税込 belongs to the other number, and is not taken."""
    found: set[str] = set()
    for part in (part for text in texts if text for part in _ASIDE_PARTS.split(text)):
        wording = read_wording(part)
        if not any(map(_has_digit, wording.words)):
            found |= wording.qualifiers
    for pair in (*OPPOSITES, BOUNDS):
        if found.issuperset(pair):
            found -= set(pair)
    return frozenset(found | hint.qualifiers if _may_join(found, hint) else found)


def _may_join(found: set[str], hint: Hint) -> bool:
    """The value's own word outweighs the attribute's."""
    both = found | hint.qualifiers
    periods = [qualifier for qualifier in both if qualifier.startswith("/")]
    return len(periods) < 2 and not any(both.issuperset(pair) for pair in OPPOSITES)


def _fits_asides(
    quantity: Quantity, asides: list[str], hint: Hint, conventions: NumberConventions
) -> bool:
    """False for `120 (in millions)`, for `8 GB (x2)`, and for `1,250 kg (2.76 lb)`."""
    for aside in asides:
        if not _has_digit(aside):
            if SCALE_WORDS.search(aside):
                return False
        elif _MULTIPLIER.fullmatch(aside):
            return False
        elif quantity.unit.kind in ("mass", "length"):
            again = read_amount(aside, 0, hint.kind, conventions)
            other = _plain(again) if again and again.end == len(aside) else quantity
            is_restated = other.measure == quantity.measure and other.unit != quantity.unit
            if is_restated and not _is_near(quantity, other):
                return False
    return True


def _plain(amount: Amount) -> Quantity:
    return Quantity(amount.low, amount.unit or COUNT, amount.high, amount.step)


def _is_near(one: Quantity, other: Quantity) -> bool:
    """As near as a page's own rough conversion comes."""
    ours, theirs = one.bounds()[0], other.bounds()[0]
    is_conversion = one.measure == other.measure and one.unit != other.unit
    return is_conversion and abs(ours - theirs) <= 0.06 * max(ours, theirs)
