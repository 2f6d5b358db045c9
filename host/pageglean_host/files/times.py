"""Read times as browsers, spreadsheets and people write them. One without a zone is local."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from pageglean.errors import UnreadablePageError
from pageglean_host.system.clock import LAST_TIME

DateOrder = Literal["day-first", "month-first"]

_FIRST_TIME = 100_000_000_000  # 1973
_FROM_1601 = 11_644_473_600_000
# From 1973 to 3000, no count in one unit can be taken for one in another, with one exception:
# Chromium's microseconds since 1601 would be the 24th century if counted from 1970.
_UNITS_AND_EPOCHS = ((0.001, 0), (1, 0), (1000, _FROM_1601), (1000, 0), (1_000_000, 0))
_SPREADSHEET_DAYS = (27_000, 80_000)
_PACKED_DATE = re.compile(r"(?:199|20\d)\d[01]\d[0-3]\d(?:[0-2]\d[0-5]\d[0-5]\d|[0-2]\d[0-5]\d)?")
_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?![\d/-])")
_ERAS = {"令和": 2018, "R": 2018, "平成": 1988, "H": 1988}
_ZONE_HOURS = {"JST": 9, "KST": 9, "CET": 1, "CEST": 2, "BST": 1, "AEST": 10, "AEDT": 11, "EST": -5}
_ZONE_HOURS |= {"EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}


class AmbiguousDateError(UnreadablePageError):
    pass


def read_time(written: str | float, order: DateOrder | None = None) -> int:
    """Milliseconds since 1970."""
    text = unicodedata.normalize("NFKC", str(written)).strip().lstrip("'")
    try:
        count = _count(text)
        time = _from_text(text, order) if count is None else _from_count(count)
    except UnreadablePageError:
        raise
    except (ValueError, OverflowError, OSError):
        time = 0
    if _FIRST_TIME <= time <= LAST_TIME:
        return round(time)
    raise UnreadablePageError(
        f"{written!r:.60} is not a time; write it like 2026-03-14T09:30:00Z,"
        " or as seconds since 1970"
    )


def order_shown_by(times: Iterable[object]) -> DateOrder | None:
    """One 19/07/2022 settles how the other dates of its file are meant."""
    dates = (_YEAR_LAST.search(unicodedata.normalize("NFKC", str(time))) for time in times)
    orders = {_evident_order(date) for date in dates if date} - {None}
    return orders.pop() if len(orders) == 1 else None


def _evident_order(date: re.Match[str]) -> DateOrder | None:
    if int(date[3]) > 12:
        return "month-first"
    return "day-first" if int(date[1]) > 12 or date[2] == "." else None


def _count(text: str) -> float | None:
    if re.fullmatch(r"\d{1,3}([,. '’])\d{3}(?:\1\d{3}){2,}(?:[.,]0+)?", text):
        return float(re.sub(r"[.,]0{1,2}$|\D", "", text))
    if not (number := re.fullmatch(r"\+?(\d+)(?:[.,](\d+))?([eE]\+?\d+)?", text)):
        return None
    if number[3] and len(number[2] or "") < 9:
        raise UnreadablePageError(
            f"the time {text} was rounded by a spreadsheet; save the column with all its digits"
        )
    return float(text.replace(",", "."))


def _from_count(count: float) -> float:
    digits = f"{count:.0f}"
    if _PACKED_DATE.fullmatch(digits):
        return datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S").timestamp() * 1000
    if _SPREADSHEET_DAYS[0] < count < _SPREADSHEET_DAYS[1]:
        return round((datetime(1899, 12, 30) + timedelta(days=count)).timestamp()) * 1000
    times = (count / unit - epoch for unit, epoch in _UNITS_AND_EPOCHS)
    # A browser's fractions of a millisecond are cut off, as the extension does.
    return int(0.001 + next((time for time in times if _FIRST_TIME <= time <= LAST_TIME), 0))


def _from_text(text: str, order: DateOrder | None) -> float:
    with suppress(ValueError):
        return datetime.fromisoformat(text).timestamp() * 1000
    from dateutil import parser

    text = _without_japanese(text)
    # JavaScript writes "GMT+0900 (Japan Standard Time)", which dateutil would put west of GMT.
    text = re.sub(r"\(.*?\)|(?:GMT|UTC)(?=[+-])", " ", text)
    if date := _YEAR_LAST.search(text):
        order = _evident_order(date) or order
        if order is None and int(date[1]) != int(date[3]):
            raise AmbiguousDateError(
                f"{date[0]} can be read in two ways; add --dates day-first or --dates month-first"
            )
    # What the text leaves out is taken from a default, so two defaults show whether any is.
    one, other = (
        parser.parse(
            text,
            default=datetime(*default),
            dayfirst=bool(date) and order == "day-first",
            tzinfos={name: hours * 3600 for name, hours in _ZONE_HOURS.items()},
        )
        for default in ((2000, 1, 1), (2004, 3, 3))
    )
    return one.timestamp() * 1000 if one == other else 0


def _without_japanese(text: str) -> str:
    text = re.sub(
        r"^(令和|平成|[RH])(\d\d?|元)",
        lambda era: str(_ERAS[era[1]] + int(era[2].replace("元", "1"))),
        text,
    )
    text = re.sub(r"(\d+) ?年 ?(\d+) ?月 ?(\d+) ?日(?: ?.曜日)?", r"\1-\2-\3 ", text)
    text = re.sub(
        r"(\d+)時(?:(\d+)分)?(?:(\d+)秒)?",
        lambda t: f"{t[1]}:{t[2] or 0:0>2}:{t[3] or 0:0>2}",
        text,
    )
    return re.sub(
        r"午([前後]) ?([\d:]+)", lambda t: f"{t[2]} {'AM' if t[1] == '前' else 'PM'}", text
    )
