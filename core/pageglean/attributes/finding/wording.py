"""The type of a short text, which is too varied for the vocabulary to list.

A telephone number, an address or a sum of money vouches for the words before it.
"""

import re
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b"
_ROUGHLY = (
    r"(?:(?:about|approx\.?|approximately|up to|from|約|最大|月給|時給|月額|年収|[~<>≈])\s?)?"
)
_STREET = r"(?:st|street|r(?:oa)?d|ave(?:nue)?|blvd|lane|ln|dr(?:ive)?|way|ct|parkway|hwy|suite)"


class _Forms(NamedTuple):
    """A text is tried only against the forms that it could have."""

    any_text: str = ""
    with_digit: str = ""
    japanese: str = ""


_TYPES = {
    "action": _Forms(
        r"(?:see|view|show|read|learn|get|check|shop|buy|add|select|choose|click|find|more"
        r"|sign|subscribe|download|share|compare)\b|.*map$",
        japanese=r".*(?:見る|こちら|する|確認|表示|一覧へ?|マップ)$",
    ),
    "date": _Forms(
        r".* ago$",
        rf"(?:{_DAY},? )?(?:{_MONTH} \d|\d\d?(?:st|nd|rd|th)? {_MONTH})"
        r"|(?:1[6-9]|20)\d\d(?:[-./]\d\d?\b|\s?年|$)|\d\d?[/.]\d\d?[/.]\d|\d\d?月\d",
        "平成|令和|昭和|大正|明治",
    ),
    "telephone": _Forms(
        with_digit=r"[+(（]{0,2}\d{1,4}[-－‐ー)） .(（]+\d{1,4}[-－‐ー)） .]+\d{3}|0\d{9,10}$"
    ),
    "online": _Forms(r"\S+(?:@|\[at\]|\(at\)|\.(?:com|org|net|jp)\b)|https?:|www\."),
    "address": _Forms(
        r"p\.?o\.? box",
        rf"\d{{3}}-\d{{4}}\b|\d+ (?:\S+ ){{1,4}}{_STREET}\b|.*, (?-i:[A-Z]{{2}}) \d{{5}}",
        r"〒|東京都|北海道|(?:京都|大阪)府|[一-鿿]{2,3}県.|[一-鿿]{1,4}市\S{1,6}\d",
    ),
    "hours": _Forms(
        _DAY,
        r"\D{0,8}+\d\d?(?:[:：]\d\d(?!\d)|\s?[ap]\.?m\b|時(?!間))",
        r"\D{0,4}[月火水木金土日]曜|[月火水木金土日][・～~〜]|平日|年中無休|不定休",
    ),
    "money": _Forms(
        "free$",
        rf"{_ROUGHLY}(?:[a-z]{{0,3}}\s?[$£€¥￥₹]\s?\d|\d[\d.,，億万千 ]*(?:[€円]|usd|eur\b))",
        "無料",
    ),
    "duration": _Forms(
        with_digit=rf"{_ROUGHLY}\d[-–\d.,½ ]*"
        r"(?:(?:h|hrs?|hours?|mins?|minutes?|days?|weeks?|months?|years?)\b"
        r"|分|時間|日間|週間|[ヶかカ]月)"
    ),
    "measure": _Forms(
        with_digit=rf"{_ROUGHLY}[^\d\s]{{0,2}}\s?\d[-–\d.,/]*\s?"
        r"(?:[\"%°x×]|[a-zぁ-ヶ一-鿿]{1,8}\b)"
    ),
    "count": _Forms(with_digit=r"\(?\d[\d,.]{0,7}[km+]?\)?$"),
    "code": _Forms(with_digit=r"(?-i:[-A-Z\d_./#]{5,})$"),
    "answer": _Forms("(?:yes|no|none|n/a)$", japanese="(?:あり|なし|有り?|無し?|不?可|[○×✓])$"),
    "chatty": _Forms(
        r"(?:.* )?(?:you|your|we|our|i|my|this|is|are|how|what|why)\b",
        japanese=".*(?:ます|です|さい)",
    ),
}
_DIGIT = re.compile(r"\d")
_OPENING = 60
WORDINGS = tuple(_TYPES)
MONEY = WORDINGS.index("money") + 1
# The types of text: none, each wording, and then these.
OTHER_DIGITS, LONG, TEXT_TYPES = range(len(WORDINGS) + 1, len(WORDINGS) + 4)


@lru_cache(maxsize=4096)
def wording_of(text: str) -> int:
    """Its place in `WORDINGS` counted from one, or else zero. Only its opening counts."""
    opening = text[:_OPENING]
    pattern, numbers = _pattern(_DIGIT.search(opening) is not None, opening.isascii())
    match = pattern.match(opening)
    return numbers[(match.lastindex or 0) - 1] if match else 0


@cache
def _pattern(has_digit: bool, is_ascii: bool) -> tuple[re.Pattern[str], list[int]]:
    """With the number of the wording that each group stands for."""
    groups = {}
    for number, forms in enumerate(_TYPES.values(), 1):
        possible = compress(forms, (True, has_digit, not is_ascii))
        if alternatives := "|".join(filter(None, possible)):
            groups[number] = f"({alternatives})"
    flags = re.IGNORECASE | (re.ASCII if is_ascii else re.UNICODE)
    return re.compile("|".join(groups.values()), flags), list(groups)
