"""An entry of a list of pages, and the names that exports give to its parts."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]")
_NO_VALUE = ("", "-", "0", "n/a", "na", "#n/a", "nan", "null", "none")


class Entry(NamedTuple):
    place: str
    """Its line or number in the file, for messages."""
    url: str
    title: str = ""
    time: str | float | None = None
    """As it is written."""

    def plain_title(self) -> str:
        return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", self.title)).split())

    def given_time(self) -> str | float | None:
        return None if str(self.time).strip().lower() in _NO_VALUE else self.time


# Each part's names, the most telling first.
_NAMES = {
    "url": (
        r"(?:page|title|navigatedto|visited|web|full|ページ)?(?:url|uri|address|link|href|アドレス|リンク)s?",
        r"(?!.*(?:refer|from|icon|image|thumb|cover|update)).*url.*|location|page|site|website",
    ),
    "title": (
        r"(?:page|ページ)?(?:title|タイトル)|ページ名|題名|件名",
        r"(?:page)?name|名前|.*title",
    ),
    "time": (
        r"(?:last)?visit(?:ed)?(?:at|on|time|date|datetime)?(?:utc|local|iso|ms)?"
        r"|(?:最終)?(?:訪問|閲覧|アクセス)(?:日時?|時刻)",
        r"date(?:and)?time(?:utc)?|time(?:stamp|usec)?(?:utc|ms)?|date(?:utc|visited)?|when|日時|日付|時刻",
        r"(?:date|time)?(?:add|creat|sav)(?:ed?)?(?:at|on|date|time)?|(?:登録|追加|作成|保存)日時?"
        r"|(?!.*(?:zone|duration|spent|update)).*(?:date|timestamp|visittime).*",
    ),
}


def plain_name(name: str) -> str:
    """`Last Visit Time (UTC)` becomes `lastvisittime`."""
    return re.sub(r"\(.*\)|[\W_]", "", unicodedata.normalize("NFKC", name).lower())


def places_of(part: str, names: Iterable[str]) -> list[int]:
    """Which of a table's columns or an object's keys may hold this part, the likeliest first."""
    plain = [plain_name(name) if len(name) < 60 else "" for name in names]
    found = (at for form in _NAMES[part] for at, n in enumerate(plain) if re.fullmatch(form, n))
    return list(dict.fromkeys(found))
