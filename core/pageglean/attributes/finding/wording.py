"""The type of a short text, which is too varied for the vocabulary to list.

A telephone number, an address or a sum of money vouches for the words before it.
"""

import re
from functools import lru_cache

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?\b"
_ROUGHLY = (
    r"(?:(?:about|approx\.?|approximately|up to|from|約|最大|月給|時給|月額|年収|[~<>≈])\s?)?"
)
_STREET = r"(?:st|street|r(?:oa)?d|ave(?:nue)?|blvd|lane|ln|dr(?:ive)?|way|ct|parkway|hwy|suite)"
_TYPES = {
    "action": r"(?:see|view|show|read|learn|get|check|shop|buy|add|select|choose|click|find|more"
    r"|sign|subscribe|download|share|compare)\b"
    r"|.*(?:見る|こちら|する|確認|表示|一覧へ?|map|マップ)$",
    "date": rf"(?:{_DAY},? )?(?:{_MONTH} \d|\d\d?(?:st|nd|rd|th)? {_MONTH})"
    r"|(?:1[6-9]|20)\d\d(?:[-./]\d\d?\b|\s?年|$)|\d\d?[/.]\d\d?[/.]\d|\d\d?月\d|.* ago$"
    r"|平成|令和|昭和|大正|明治",
    "telephone": r"[+(（]{0,2}\d{1,4}[-－‐ー)） .(（]+\d{1,4}[-－‐ー)） .]+\d{3}|0\d{9,10}$",
    "online": r"\S+(?:@|\[at\]|\(at\))|https?:|www\.|\S+\.(?:com|org|net|jp)\b",
    "address": r"〒|\d{3}-\d{4}\b|東京都|北海道|(?:京都|大阪)府|[一-鿿]{2,3}県."
    r"|[一-鿿]{1,4}市\S{1,6}\d"
    rf"|\d+ (?:\S+ ){{1,4}}{_STREET}\b|p\.?o\.? box|.*, (?-i:[A-Z]{{2}}) \d{{5}}",
    "hours": rf"{_DAY}|\D{{0,8}}\d\d?(?:[:：]\d\d(?!\d)|\s?[ap]\.?m\b|時(?!間))"
    r"|\D{0,4}[月火水木金土日]曜|[月火水木金土日][・～~〜]|平日|年中無休|不定休",
    "money": rf"{_ROUGHLY}(?:[a-z]{{0,3}}\s?[$£€¥￥₹]\s?\d"
    r"|\d[\d.,，億万千 ]*(?:[€円]|usd|eur\b))|無料|free$",
    "duration": rf"{_ROUGHLY}\d[-–\d.,½ ]*"
    r"(?:(?:h|hrs?|hours?|mins?|minutes?|days?|weeks?|months?|years?)\b"
    r"|分|時間|日間|週間|[ヶかカ]月)",
    "measure": rf"{_ROUGHLY}[^\d\s]{{0,2}}\s?\d[-–\d.,/]*\s?(?:[\"%°x×]|[a-zぁ-ヶ一-鿿]{{1,8}}\b)",
    "count": r"\(?\d[\d,.]{0,7}[km+]?\)?$",
    "code": r"(?=\D*\d)(?-i:[-A-Z\d_./#]{5,})$",
    "answer": r"(?:yes|no|none|n/a|あり|なし|有り?|無し?|不?可|[○×✓])$",
    "chatty": r"(?:.* )?(?:you|your|we|our|i|my|this|is|are|how|what|why)\b|.*(?:ます|です|さい)",
}
_WORDING = re.compile("|".join(f"(?P<{n}>{p})" for n, p in _TYPES.items()), re.IGNORECASE)
_OPENING = 60
WORDINGS = tuple(_TYPES)
MONEY = WORDINGS.index("money") + 1
# The types of text: none, each wording, and then these.
OTHER_DIGITS, LONG, TEXT_TYPES = range(len(WORDINGS) + 1, len(WORDINGS) + 4)


@lru_cache(maxsize=4096)
def wording_of(text: str) -> int:
    """Its place in `WORDINGS` counted from one, or else zero. Only its opening counts."""
    match = _WORDING.match(text[:_OPENING])
    return (match.lastindex or 0) if match else 0
