"""The stretch of a page's text that shows why a search found it."""

import re
import unicodedata

_BEFORE = 50
_LENGTH = 200
_MOST_CANDIDATES = 60
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|es|s|ed|ing|e|y)$")


def snippet(text: str, parts: list[str]) -> list[str]:
    """Pieces of `text` that alternate between plain and matching, beginning with a plain one."""
    text = unicodedata.normalize("NFKC", text).replace("\n", " ")
    if not parts:
        return [text[:_LENGTH]]
    words = [_pattern(part) for part in sorted(parts, key=len, reverse=True)]
    matcher = re.compile(f"({'|'.join(words)})", re.IGNORECASE)
    start = max(0, _best_place(text, parts, matcher) - _BEFORE)
    if start and (space := text.find(" ", start, start + _BEFORE // 2)) > 0:
        start = space + 1
    end = start + _LENGTH
    if end < len(text) and (space := text.rfind(" ", end - _BEFORE // 2, end + 1)) > 0:
        end = space
    excerpt = ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")
    return matcher.split(excerpt)


def _pattern(part: str) -> str:
    """The index ignores punctuation and English endings, so the snippet does too."""
    words = re.findall(r"[^\W_]+", _ENDING.sub("", part))
    pattern = r"\W{0,3}".join(map(re.escape, words))
    return rf"(?<![a-z]){pattern}[a-z]{{0,4}}" if part.isascii() else pattern


def _best_place(text: str, parts: list[str], matcher: re.Pattern[str]) -> int:
    if (whole := text.lower().find(" ".join(parts))) >= 0:
        return whole
    matches = matcher.finditer(text)
    places = [match.start() for match, _ in zip(matches, range(_MOST_CANDIDATES), strict=False)]

    def variety(place: int) -> int:
        return len({word.lower() for word in matcher.findall(text, place, place + _LENGTH)})

    return max(places, key=variety, default=0)
