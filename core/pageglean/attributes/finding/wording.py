"""Kinds of wording that are too varied for the vocabulary to list."""

import re
from functools import lru_cache

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_WORDING = re.compile(
    r"(?P<action>(?:see|view|show|read|learn|get|check|shop|buy|add|select|choose|click|find|more"
    r"|sign|subscribe|download|share|compare)\b"
    r"|.*(?:見る|こちら|する|確認|表示|一覧へ?|[Mm]ap|マップ)$)"
    rf"|(?P<date>{_MONTH} \d|\d\d? {_MONTH}|\d{{4}}[-./年]|\d\d?/\d\d?/|.* ago$"
    r"|[平令昭][成和])"
    r"|(?P<measure>[^\d\s]{0,2}\s?\d[\d.,]*\s?(?:[\"%°x×]|[a-zぁ-ヶ一-鿿]{1,6}\b))"
    r"|(?P<count>\(?\d[\d,.]*[km]?\)?$)"
    r"|(?P<contact>\S+(?:@|\[at\]|\(at\))|https?:|www\.|[+(]?\d{1,4}[-) .]+\d{2,4}[- .]\d{3})"
    r"|(?P<chatty>(?:.* )?(?:you|your|we|our|i|my|this|is|are|how|what|why)\b"
    r"|.*(?:ます|です|さい))",
    re.IGNORECASE,
)
WORDINGS = tuple(_WORDING.groupindex)
# The types of text: none, each wording, and then these.
PRICE, OTHER_DIGITS, LONG, TEXT_TYPES = range(len(WORDINGS) + 1, len(WORDINGS) + 5)


@lru_cache(maxsize=4096)
def wording_of(text: str) -> int:
    """Its place in `WORDINGS` counted from one, or else zero."""
    match = _WORDING.match(text)
    return (match.lastindex or 0) if match else 0
