"""Numbers as people write them: `1,299.00`, `1.299,00`, `1 1/2`, `1億2,000万`, `四十五`."""

import re
import unicodedata
from typing import NamedTuple

from pageglean.comparison.currencies import CODES, SPELLINGS

KANJI_DIGITS = "〇一二三四五六七八九"
_TO_DIGITS = str.maketrans(KANJI_DIGITS, "0123456789")
_SMALL_SCALES = {"十": 10, "百": 100, "千": 1000}
_LARGE_SCALES = {"万": 10**4, "億": 10**8, "兆": 10**12}
_SCALE_WORDS = {
    "thousand": 1e3,
    "lakh": 1e5,
    "lac": 1e5,
    "million": 1e6,
    "crore": 1e7,
    "cr": 1e7,
    "billion": 1e9,
    "trillion": 1e12,
}
# Beyond this a float no longer holds every digit.
_MOST_DIGITS = 15

_DIGITS = r"(?:[0-9]{1,3}(?:'[0-9]{3})+(?![0-9])|[0-9]+)(?:[.,][0-9]+)*|[.,][0-9]+"
_PLAIN = re.compile(_DIGITS)
_FRACTION = re.compile(r"(?:([0-9]{1,4})[ -])?([0-9]{1,2})([/⁄])([0-9]{1,2})(?![0-9/])")
_JAPANESE_PART = re.compile(rf"((?!,)(?:{_DIGITS})|[{KANJI_DIGITS}]+)? ?([十百千万億兆])?")
_SCALE_WORD = re.compile(rf" ?({'|'.join(_SCALE_WORDS)})s?\b", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:_[0-9]{3})+|[1-9][0-9]?(?:_[0-9]{2})+_[0-9]{3}")
_VULGAR_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_RAISED = re.compile(r"(?<=\d)(?=[²³¹⁰-₉①-⑳])")
_THIN_GAP = re.compile(r"(?<=\d)[\u2009\u202f’](?=\d{3}(?!\d))")
_MAY_BE_SPACED = re.compile(" [0-9]{3}")
_CURRENCY = "|".join(map(re.escape, sorted(SPELLINGS.keys() - CODES))) + "|[A-Z]{3}"
_BETWEEN_DIGITS = re.compile(r"(?<=\d) (?=\d)")
_SPACED_GROUPS = re.compile(
    rf"(?<![\w.,])[1-9]\d{{0,2}}(?: \d{{3}}){{1,4}}(?=[,.]\d\d\b|[,:]-| ?(?:{_CURRENCY}|m2))"
    rf"|(?:^|(?<= )|(?=[€$£]))(?:{_CURRENCY}) ?[1-9]\d{{0,2}}(?: \d{{3}})+\b"
)
_PUNCTUATION = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("〜～", "~")
    | dict.fromkeys("“”″", '"')
    | dict.fromkeys("‘’′", "'")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\u00ad", "")
)


class Numeral(NamedTuple):
    value: float
    end: int
    step: float = 1.0
    """What the last digit counts, which says how the number was rounded."""
    scale: float = 1.0
    """The million of `2 million`, which the other end of a range may borrow."""
    is_doubtful: bool = False
    """Like `1.299`, which much of the world reads as 1299."""


def tidy(text: str) -> str:
    """One form for digits, dashes and quotes: `１½″` becomes `1 1⁄2"`, and `10²` not `102`."""
    if not text.isascii():
        text = _THIN_GAP.sub("'", _RAISED.sub("^", _VULGAR_FRACTION.sub(" ", text)))
        text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION))
    text = " ".join(text.replace("''", '"').split())
    if not _MAY_BE_SPACED.search(text):
        return text
    return _SPACED_GROUPS.sub(lambda match: _BETWEEN_DIGITS.sub("'", match[0]), text)


def read_numeral(text: str, start: int, decimal_comma: bool = False) -> Numeral | None:
    """The number at `start` of tidied text. `decimal_comma` says that the page may use one."""
    if fraction := _read_fraction(text, start):
        return fraction
    first = _JAPANESE_PART.match(text, start)
    if first and (first[2] or not (first[1] or "").isascii()):
        return _read_japanese(text, start)
    digits = _PLAIN.match(text, start)
    plain = digits and _read_digits(digits[0], digits.end(), decimal_comma)
    if plain and (word := _SCALE_WORD.match(text, plain.end)):
        return scaled(plain, _SCALE_WORDS[word[1].lower()], word.end())
    return plain


def scaled(numeral: Numeral, scale: float, end: int) -> Numeral:
    return Numeral(rounded(numeral.value * scale), end, numeral.step * scale, scale)


def rounded(number: float) -> float:
    """Without the noise of binary arithmetic, so that 1.1 × 1000 is 1100."""
    return float(f"{number:.{_MOST_DIGITS}g}")


def _read_fraction(text: str, start: int) -> Numeral | None:
    match = _FRACTION.match(text, start)
    if not match:
        return None
    whole, above, below = int(match[1] or 0), int(match[2]), int(match[4])
    # `4/5` is a rating and `1/2` may be a date, so only a ruler's fractions count.
    is_fraction = match[3] == "⁄" or (below in (2, 4, 8, 16) and above % 2 == 1)
    if not is_fraction or above >= below:
        return None
    return Numeral(whole + above / below, match.end(), 1 / below, is_doubtful=match[3] == "/")


def _read_digits(digits: str, end: int, decimal_comma: bool) -> Numeral | None:
    if digits.isdigit() and len(digits) <= _MOST_DIGITS:
        return Numeral(float(digits), end)
    marks = [character for character in digits if character in ".,"]
    whole, decimals, is_doubtful = digits, "", False
    if marks and marks.count(marks[-1]) == 1:
        whole, decimals = digits.rsplit(marks[-1], 1)
        if len(decimals) == 3 and whole.isdigit() and len(whole) <= 3 and whole[0] != "0":
            if decimal_comma:
                return None
            if marks == [","]:
                whole, decimals = digits, ""
            else:
                is_doubtful = True
        elif marks[-1] == "," and len(decimals) > 3:
            return None
    if whole and not whole.isdigit():
        separators = set(whole) - set("0123456789")
        whole = whole.replace(separators.pop(), "_")
        if separators or not _GROUPED.fullmatch(whole):
            return None
    whole = whole.replace("_", "")
    if len(whole + decimals) > _MOST_DIGITS:
        return None
    return Numeral(float(f"{whole or 0}.{decimals}"), end, 10 ** -len(decimals), 1, is_doubtful)


def _read_japanese(text: str, position: int) -> Numeral | None:
    """Sections of 万, 億 and 兆, each smaller than the one before."""
    total = section = 0.0
    small_limit = large_limit = float("inf")
    step = scale = 1.0
    while (part := _JAPANESE_PART.match(text, position)) and (part[1] or part[2]):
        digits = _read_digits((part[1] or "1").translate(_TO_DIGITS), 0, decimal_comma=False)
        if digits is None:
            return None
        if part[2] in _SMALL_SCALES:
            scale = _SMALL_SCALES[part[2]]
            if digits.value * scale >= small_limit:
                return None
            section, small_limit, step = section + digits.value * scale, scale, digits.step * scale
        elif part[1]:
            if digits.value >= small_limit:
                return None
            section, step, scale = section + digits.value, digits.step, 1
        if part[2] in _LARGE_SCALES:
            large = _LARGE_SCALES[part[2]]
            if not section or section * large >= large_limit:
                return None
            total, section = total + section * large, 0
            small_limit, large_limit, step, scale = float("inf"), large, step * large, scale * large
        position = part.end() if part[2] else part.end(1)
        if not part[2]:
            break
    if section >= large_limit:
        return None
    return Numeral(rounded(total + section), position, step, scale)
