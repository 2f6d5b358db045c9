"""The words around a quantity that say how to take it: 約, 税込, 連結, per month, as of 2020."""

import re
from functools import lru_cache
from typing import NamedTuple

# Values on different sides of one of these are not like for like.
OPPOSITES = (("tax included", "tax excluded"), ("consolidated", "non-consolidated"))
# With one of these, the number is only one end of the value.
OR_MORE, OR_LESS = "or more", "or less"
BOUNDS = frozenset((OR_MORE, OR_LESS))

_TAX = r"\.? ?(?:of )?(?:vat|tax(?:es)?|gst|mwst|iva|tva|btw|moms)"
_MEANINGS = {
    "tax excluded": (
        rf"(?:消費)?税(?:抜き?|別)(?:価格)?|本体価格|\+ ?税|(?:ex|excl|excluding|plus|\+){_TAX}"
        rf"|(?:zzgl|exkl|sin|hors){_TAX}|ht|(?:tax|vat) excluded|未[税稅]"
    ),
    "tax included": (
        rf"(?:消費)?税込み?(?:価格)?|(?:inc|incl|including|inkl|con){_TAX}|ttc|含[税稅]"
        r"|(?:tax(?:es)?|vat|iva) inclu(?:ded|sa|[ií]do)"
    ),
    "non-consolidated": "単体|単独|non-?consolidated|unconsolidated",
    "consolidated": "連結|グループ(?:全体|合?計)|consolidated",
    "/hour": "時給|/ ?(?:hour|hr|h|時間?)|(?:per|an) hour|hourly",
    "/day": "日給|日額|/ ?(?:day|日)|(?:per|a) day|daily",
    "/week": "週給|/ ?(?:week|wk|週)|(?:per|a|every) week|weekly|pw|p/w",
    "/month": (
        "月給|月額|月収|月々|/ ?(?:month|mo|mth|月|mois|mes|mês|mese|monat|maand)"
        "|monthly|pcm|p/m"
        "|(?:per|a|every) (?:calendar )?month|par mois|al mese?|pro monat|per maand"
    ),
    "/night": "/ ?(?:night|泊)|(?:per|a) night",
    "/year": (
        "年収|年俸|年額|年間給与|/ ?(?:year|yr|年)|(?:per|a|every) (?:year|annum)|annually|yearly"
    ),
    OR_MORE: r"以上|at least|more than|(?:and|or) (?:more|over|up)|over ?$|^[>≥超]|^\+(?!\S)",
    OR_LESS: r"以[下内]|未満|at most|less than|(?:and|or) (?:less|under)|(?:under|within) ?$|^[<≤]",
    # These leave the number as it stands, and two values that differ only in them agree.
    "": (
        r"約|およそ|最大|最長|最小|最軽量時?|程度|前後|くらい|ほど|まで|から|より|合計|年商|金"
        r"|approx(?:imately)?|about|around|roughly|circa|ca?\.|est(?:imated|\.)|up ?to"
        r"|max(?:imum)?|minimum|typ(?:ical)?|(?:starting|starts) (?:at|from)|from|only|just|now"
        r"|old|total|since|in total|approximate|ab|dès|desde|vanaf|à partir de|a partir de"
    ),
}
_NAMES = list(_MEANINGS)
_ANY_MEANING = "|".join(f"({words})" for words in _MEANINGS.values())
_QUALIFIER = re.compile(rf"(?:(?<![a-z])|(?![a-z]))(?:{_ANY_MEANING})(?![a-z])")
TERMS = "|".join(words for name, words in _MEANINGS.items() if name.startswith(("tax", "/")))
"""The pattern of a tax note or a period, which a price must keep."""
_AS_OF = re.compile(
    r"(?:明治|大正|昭和|平成|令和)?[0-9元]{1,4} ?[年/.][0-9年月日末度/. ]{0,12}"
    r"(?:現在|時点|期|実績)(?:実績)?"
    r"|as (?:of|at) [a-z0-9 ,./-]{0,16}\d{4}"
)
# A sign that is more than punctuation, such as ° or ±, counts as a word.
_WORD = re.compile(r"[^\W_]+(?:[.-][0-9]+)*|[^\w\s.,;:~*+!†|()\[\]【】<>≈≤≥・、。®-]")


class Wording(NamedTuple):
    qualifiers: frozenset[str]
    words: tuple[str, ...]
    """What is left when qualifiers and punctuation are taken out."""


@lru_cache(maxsize=1024)
def read_wording(text: str) -> Wording:
    """Sort out the tidied text that stands beside a number."""
    qualifiers = set()

    def take(match: re.Match[str]) -> str:
        qualifiers.add(_NAMES[(match.lastindex or 0) - 1])
        return " "

    rest = _QUALIFIER.sub(take, _AS_OF.sub(" ", text.lower()))
    return Wording(frozenset(qualifiers - {""}), tuple(_WORD.findall(rest)))
