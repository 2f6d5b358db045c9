"""Take a query apart: words, quotations, and what says when, where and without what."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date
from typing import Literal, NamedTuple

from pageglean.search.periods import Period, find_period
from pageglean.search.words import phrase_words

LONGEST_QUERY = 1000

_QUOTATION_MARK = re.compile("[“”„‟«»＂〝〞〟]")
_PART = re.compile(r'"([^"]+)"|([^\s"]+)')
# One letter or two hyphens would be an option of some command, and a digit a negative number.
_OPERATOR = re.compile(
    r'(?<!\S)(?:(-?)site:(\S+)|-("[^"]+"|[^\W\d_][^\s"]+|[㐀-鿿]))|"[^"]+"', re.IGNORECASE
)


class Part(NamedTuple):
    text: str
    is_quoted: bool


class Restriction(NamedTuple):
    kind: Literal["period", "site", "not_site", "not_word"]
    text: str
    """As the query has it."""
    value: str
    rest: str
    """The query without it."""
    period: Period = Period(None, None)


def tidy(query: str) -> str:
    """With straight quotation marks, single spaces and ordinary widths."""
    query = unicodedata.normalize("NFKC", query.replace("™", " "))
    return " ".join(_QUOTATION_MARK.sub('"', query).split())


def query_parts(query: str) -> list[Part]:
    """The query's words and quotations. Those with nothing to look for are left out."""
    parts = (Part(quoted or word, bool(quoted)) for quoted, word in _PART.findall(tidy(query)))
    return [part for part in parts if phrase_words(part.text)]


def take_restrictions(
    query: str, today: date, is_a_title: Callable[[str], bool]
) -> tuple[str, list[Restriction]]:
    """What is left of the query, and its restrictions.

    `is_a_title` tells whether some page's title has a phrase: "Last Week Tonight" is no date.
    """
    query = tidy(query)
    found: list[Restriction] = []
    # Both keep the query's length. The second also hides quotations from the reader of dates.
    words = undated = query

    def take(start: int, end: int) -> tuple[str, str]:
        nonlocal words
        words = _blank(words, start, end, " ")
        return query[start:end], tidy(f"{query[:start]} {query[end:]}")

    for match in _OPERATOR.finditer(query):
        minus, site, word = match.groups()
        undated = _blank(undated, *match.span(), "_")
        if site or (word and phrase_words(word)):
            text, rest = take(*match.span())
            if site:
                found.append(Restriction("not_site" if minus else "site", text, site, rest))
            else:
                found.append(Restriction("not_word", text, word, rest))
    while dated := find_period(undated, today):
        start, end, period = dated
        undated = _blank(undated, start, end, "_")
        before, after = words[:start].split()[-1:], words[end:].split()[:1]
        space = " " * query[end:].startswith(" ")
        phrases = [f"{word} {query[start:end]}" for word in before]
        phrases += [f"{query[start:end]}{space}{word}" for word in after]
        if not any(map(is_a_title, phrases)):
            text, rest = take(start, end)
            found.append(Restriction("period", text, text, rest, period))
    return tidy(words), found


def _blank(text: str, start: int, end: int, filler: str) -> str:
    return text[:start] + filler * (end - start) + text[end:]
