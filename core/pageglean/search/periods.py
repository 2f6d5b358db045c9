"""Stretches of time as people write them in a search: `last week`, `in March`, 先週."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

_MONTHS = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
]
_WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
_COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_UNITS = {"日": "day", "週間": "week", "月": "month", "年": "year"}
# Each is a unit, and how many of them back.
_NAMED = {
    "today": ("day", 0), "this morning": ("day", 0), "今日": ("day", 0), "今朝": ("day", 0),
    "the day before yesterday": ("day", 2), "一昨日": ("day", 2), "おととい": ("day", 2),
    "yesterday": ("day", 1), "昨日": ("day", 1), "きのう": ("day", 1),
    "this week": ("week", 0), "今週": ("week", 0), "last week": ("week", 1), "先週": ("week", 1),
    "先々週": ("week", 2), "this month": ("month", 0), "今月": ("month", 0),
    "last month": ("month", 1), "先月": ("month", 1), "先々月": ("month", 2),
    "this year": ("year", 0), "今年": ("year", 0),
    "last year": ("year", 1), "去年": ("year", 1), "昨年": ("year", 1),
}  # fmt: skip
_DAYS = {"day": 1, "week": 7, "month": 31, "year": 366}
_UNIT = "(day|week|month|year)s?"
_COUNT = rf"(\d{{1,3}}|{'|'.join(_COUNTS)})"
_MONTH = "|".join([*_MONTHS, "sept", *(name[:3] for name in _MONTHS)])
_DATE = r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)"
_BEFORE = r"(?<![^\s,、(])(?:(?:that )?i (?:read|saw|visited) |from )?"
_AFTER = r"(?:['’]s)?(?:に?(?:見た|読んだ|調べた)|(?<![a-z0-9])(?:の|に|ごろ|頃)|(?![^\s,、.?)]))"


class Period(NamedTuple):
    """Both days are included. None is no limit."""

    first: date | None
    last: date | None


def find_period(text: str, today: date) -> tuple[int, int, Period] | None:
    """Where the first period in `text` starts and ends, and its days."""
    found = []
    for pattern, read in _FORMS:
        for match in pattern.finditer(text):
            # `released > 2020年3月` is a condition on a fact.
            if text[: match.start()].rstrip().endswith(tuple("<>=≤≥≦≧")):
                continue
            try:
                found.append((match.start(), match.end(), read(today, *match.groups())))
            except (ValueError, OverflowError):
                continue  # There is no such day, so these are words.
    return min(found, key=lambda each: (each[0], -each[1]), default=None)


def _calendar(today: date, unit: str, back: int) -> Period:
    """The whole day, week, month or year that lies `back` before the present one."""
    if unit == "year":
        return Period(date(today.year - back, 1, 1), date(today.year - back, 12, 31))
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 - back, 12)
        following = date(year + (month == 11), (month + 1) % 12 + 1, 1)
        return Period(date(year, month + 1, 1), following - timedelta(1))
    first = today - timedelta(back * _DAYS[unit] + today.weekday() * (unit == "week"))
    return Period(first, first + timedelta(_DAYS[unit] - 1))


def _named(today: date, name: str) -> Period:
    return _calendar(today, *_NAMED[name.lower()])


def _number(count: str | None) -> int:
    return _COUNTS.get(count.lower()) or int(count) if count else 1


def _past(today: date, count: str | None, unit: str) -> Period:
    return Period(today - timedelta(_number(count) * _DAYS[unit.lower()]), today)


def _ago(today: date, count: str, unit: str) -> Period:
    """Nobody means the very day: it may be off by a day, or by most of a longer unit."""
    days = _DAYS[_UNITS.get(unit, unit.lower())]
    middle, slack = today - timedelta(_number(count) * days), timedelta(max(1, days * 2 // 3))
    return Period(middle - slack, min(today, middle + slack))


def _month(today: date, name: str, year: str | None) -> Period:
    """Without a year, the latest month of that name."""
    beginnings = [each[:3] for each in _MONTHS]
    month = int(name) if name.isdigit() else beginnings.index(name[:3].lower()) + 1
    return _calendar(date(int(year or today.year - (month > today.month)), month, 1), "month", 0)


def _japanese_month(today: date, named_year: str | None, year: str | None, month: str) -> Period:
    return _month(today, month, str(today.year - _NAMED[named_year][1]) if named_year else year)


def _weekday(today: date, name: str) -> Period:
    back = (today.weekday() - _WEEKDAYS.index(name.lower()) - 1) % 7 + 1
    return _calendar(today, "day", back)


def _limit(_today: date, name: str, *numbers: str) -> Period:
    day = date(*map(int, numbers))
    return {
        "since": Period(day, None),
        "after": Period(day + timedelta(1), None),
        "until": Period(None, day),
        "before": Period(None, day - timedelta(1)),
        "on": Period(day, day),
    }[name.lower()]


_READERS: dict[str, Callable[..., Period]] = {
    f"({'|'.join(_NAMED)})": _named,
    f"(?:in )?(?:the )?past (?:{_COUNT} )?{_UNIT}": _past,
    f"(?:in )?(?:the )?last {_COUNT} {_UNIT}": _past,
    f"in the last (){_UNIT}": _past,
    f"{_COUNT} {_UNIT} ago": _ago,
    r"(\d{1,3})[かヶヵカ]?(日|週間|月|年)前": _ago,
    rf"(?:in|last) ({_MONTH})(?: (\d{{4}}))?": _month,
    r"(?:(今年|去年|昨年)の?|(\d{4})年)?(\d\d?)月": _japanese_month,
    f"(?:on|last) ({'|'.join(_WEEKDAYS)})": _weekday,
    f"(since|after|until|before|on):{_DATE}": _limit,
}
# ASCII, or a dotless i would match a name that no table has.
_FORMS = [
    (re.compile(_BEFORE + form + _AFTER, re.IGNORECASE | re.ASCII), read)
    for form, read in _READERS.items()
]
