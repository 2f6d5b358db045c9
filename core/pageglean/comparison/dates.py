"""Dates, as years with a fraction, so that they sort among each other at any precision."""

import re
from datetime import date
from typing import NamedTuple

from pageglean.comparison.numerals import KANJI_DIGITS, read_numeral

_MONTHS = (
    "january janvier januar enero gennaio janeiro januari,"
    "february février februar febrero febbraio fevereiro februari,"
    "march mars märz marzo março maart, april avril abril aprile, may mai mayo maggio maio mei,"
    "june juin juni junio giugno junho, july juillet juli julio luglio julho,"
    "august août agosto augustus, september sept septembre septiembre settembre setembro,"
    "october octobre oktober octubre ottobre outubro, november novembre noviembre novembro,"
    "december décembre dezember diciembre dicembre dezembro"
)
MONTH_NAMES = {
    spelling: number
    for number, names in enumerate(_MONTHS.split(","), 1)
    for spelling in (*names.split(), names.split()[0][:3])
}
# Each era's first year, and its length.
_ERAS = {
    "明治": (1868, 45),
    "大正": (1912, 15),
    "昭和": (1926, 64),
    "平成": (1989, 31),
    "令和": (2019, 99),
}
_ERAS |= dict(zip("MTSHR明大昭平令", 2 * list(_ERAS.values()), strict=True))
_YEARS = range(1000, 2200)

_N = rf"[0-9{KANJI_DIGITS}十]{{1,4}}"
_YEAR, _DAY, _MONTH = (
    r"(?P<y>\d{4})",
    r"(?P<d>\d\d?)(?:st|nd|rd|th)?",
    r"(?P<m>[A-Za-zäçéû]{3,10})\.?",
)
_WEEKDAY = r"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\.?,? )?"
_FORMS = [
    re.compile(form + r"(?![0-9])", re.ASCII)
    for form in (
        rf"(?:(?P<era>明治|大正|昭和|平成|令和|[MTSHR])|西暦)? ?(?P<y>{_N}|元) ?年"
        rf"(?: ?(?P<m>{_N}) ?月(?: ?(?P<d>{_N}) ?日)?)?",
        r"(?P<era>[SHR]|昭和?|平成?|令和?)\.? ?(?P<y>\d\d?)(?P<mark>[-/.])(?P<m>\d\d?)"
        r"(?:(?P=mark)(?P<d>\d\d?))?",
        rf"{_YEAR}(?P<mark>[-/.]) ?(?P<m>\d\d?)(?P=mark) ?(?P<d>\d\d?)",
        rf"{_WEEKDAY}{_MONTH} {_DAY},? {_YEAR}",
        rf"{_WEEKDAY}{_DAY}(?: of| de|\.|er)?[ -]{_MONTH}(?:,| de)?[ -]{_YEAR}",
        rf"{_MONTH},? {_YEAR}",
        rf"(?P<either>\d\d?)(?P<mark>[-/.])(?P<other>\d\d?)(?P=mark){_YEAR}",
    )
]
# Without the attribute's word for it, `1998` is a number, and `2005/10` perhaps two.
_BARE_FORM = re.compile(rf"{_YEAR}(?:[/-](?P<m>\d\d?))?(?![0-9A-Za-z]|[.,][0-9])", re.ASCII)


class Date(NamedTuple):
    first: float
    last: float
    """The last day that it may mean: for `1998`, the 31st of December."""
    iso: str
    end: int


def read_date(text: str, start: int, is_expected: bool) -> Date | None:
    """The date at `start` of tidied text. `01/02/2024` is none, since it may be either of two."""
    for form in [*_FORMS, _BARE_FORM] if is_expected else _FORMS:
        if match := form.match(text, start):
            try:
                return _date(match)
            except (ValueError, KeyError):
                return None
    return None


def _date(match: re.Match[str]) -> Date:
    parts = match.groupdict()
    year, month, day = (_number(parts.get(name)) for name in "ymd")
    if era := parts.get("era"):
        first, length = _ERAS[era]
        if not 1 <= year <= length:
            raise ValueError
        year += first - 1
    if parts.get("either"):
        month, day = sorted((int(parts["either"]), int(parts["other"])))
        if day <= 12 and day != month:
            raise ValueError
    has_day = bool(parts.get("d") or parts.get("either"))
    has_month = has_day or bool(parts.get("m"))
    if year not in _YEARS:
        raise ValueError
    begins = date(year, month if has_month else 1, day if has_day else 1)
    following = date(year, month + 1, 1) if 0 < month < 12 else date(year + 1, 1, 1)
    ends = begins if has_day else date.fromordinal(following.toordinal() - 1)
    iso = begins.isoformat()[: 4 + 3 * has_month + 3 * has_day]
    return Date(_as_year(begins), _as_year(ends), iso, match.end())


def _number(text: str | None) -> int:
    if not text or text == "元":
        return int(bool(text))
    if text[0].isascii() and text.isalpha():
        return MONTH_NAMES[text.lower()]
    numeral = read_numeral(text, 0)
    if numeral is None or numeral.end < len(text):
        raise ValueError
    return int(numeral.value)


def _as_year(day: date) -> float:
    return round(day.year + (day.timetuple().tm_yday - 1) / 366, 4)
