"""The stretch of a page's text that shows best why a search found it."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pageglean.search.words import WORD, fold, is_unspaced

_BEFORE = 50
_LENGTH = 200
_REACH = 110
_MOST_TRIED = 8
_SHORTEST_PART = 5
# A line this long is prose, which tells more than a menu with the same words.
_PROSE_LINE = 80
_PROSE_BONUS = 1.15
_CLAUSE_REACH = 60
_CLAUSE_END = re.compile(r"[.!?;:,] |[\n。、！？「」（）()|]")
# A character that folding may change, with the marks that it joins to it.
_FOLDABLE = re.compile("[ぁ-ヿ][\u3099\u309a]|[^\x00-\x7fぁ-ゖァ-ー㐀-鿿][\u0300-\u036fﾞﾟ]*")


class Sought(NamedTuple):
    text: str
    term: int
    """Which of the query's words it stands for. A passage counts each of those once."""
    weight: float = 1


class Passage(NamedTuple):
    pieces: list[str]
    """They alternate between plain and matching, beginning with a plain one."""
    anchors: list[str]
    """Text to scroll to, just as the page has it. The first that is found is the best."""


class _Place(NamedTuple):
    start: int
    end: int


def best_passage(text: str, sought: Sequence[Sought]) -> Passage:
    sought = sorted(sought, key=lambda each: -each.weight)
    # Lower case is much quicker than folding, and nearly always enough.
    folded = text.lower()
    present = [each for each in sought if _start_of(each.text) in folded]
    is_lower = len(folded) == len(text) and _terms(present) == _terms(sought)
    if not is_lower:
        folded = fold(text)
        present = [each for each in sought if _start_of(each.text) in folded]
    if not (window := _best_window(folded, present)):
        return Passage(_excerpt(text, _first_prose(text), []), [])
    # From here on only these lines matter, whose offsets folding may have moved.
    first = folded.rfind("\n", 0, min(window).start) + 1
    lines = text[first:] if is_lower else text.split("\n", folded.count("\n", 0, first))[-1]
    lines = lines[: 2 * (min(window).start - first + _LENGTH)]
    spans = [(place.start - first, place.end - first) for place in window]
    centre, *_ = spans = spans if is_lower else _unfolded(lines, spans)
    start = max(0, min(spans)[0] - _BEFORE, centre[0] - _REACH)
    return Passage(_excerpt(lines, start, sorted(spans)), _anchors(lines, *centre))


def _terms(sought: Sequence[Sought]) -> set[int]:
    return {each.term for each in sought}


def _best_window(folded: str, sought: list[Sought]) -> list[_Place]:
    """A place of one of the weightiest words, which come first, and then the places around it."""
    most = _worth(sought) * _PROSE_BONUS
    best: tuple[float, _Place, list[Sought]] | None = None
    for centre in islice((p for each in sought for p in _places(folded, each)), _MOST_TRIED):
        around = folded[max(0, centre.start - _REACH) : centre.end + _REACH]
        near = [each for each in sought if _start_of(each.text) in around]
        worth = _worth(near) * (_PROSE_BONUS if _is_prose(folded, centre.start) else 1)
        if best is None or worth > best[0]:
            best = (worth, centre, near)
        if worth == most:
            break
    if best is None:
        return []
    _, centre, near = best
    reach = (max(0, centre.start - _REACH), centre.end + _REACH)
    return [centre, *(place for each in near for place in _places(folded, each, *reach))]


def _worth(sought: list[Sought]) -> float:
    """Each term counts once, by the first that stands for it."""
    return sum({each.term: each.weight for each in reversed(sought)}.values())


def _is_prose(text: str, at: int) -> bool:
    line_end = text.find("\n", at, at + _PROSE_LINE)
    return line_end < 0 or text.rfind("\n", max(0, line_end - _PROSE_LINE), at) < 0


def _places(
    folded: str, sought: Sought, start: int = 0, end: int = sys.maxsize
) -> Iterator[_Place]:
    """Whole words, or failing those the part of a longer one, as of getBatteryLevel."""
    match = None
    for match in _pattern(sought.text).finditer(folded, start, end):
        yield _Place(*match.span())
    if match is None and len(sought.text) >= _SHORTEST_PART:
        at = folded.find(sought.text, start, end)
        yield from [_Place(at, at + len(sought.text))] * (at >= 0)


@lru_cache(maxsize=256)
def _start_of(text: str) -> str:
    return next(iter(WORD.findall(fold(text))), "\0")


@lru_cache(maxsize=256)
def _pattern(text: str) -> re.Pattern[str]:
    words = WORD.findall(fold(text)) or ["\0"]
    first, *rest = map(re.escape, words)
    # A pattern that begins with plain letters is found many times faster.
    start = first if is_unspaced(words[0]) else f"{first}(?<![a-z0-9]{first})"
    end = "" if is_unspaced(words[-1]) else "(?![a-z0-9])"
    return re.compile(r"[\W_]{0,4}".join([start, *rest]) + end)


def _unfolded(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Spans of `fold(text)` as spans of `text`."""
    # Where each change of length ends in the folded text, and how far the text is then ahead.
    ends, shifts = [0], [0]
    for match in () if text.isascii() else _FOLDABLE.finditer(text):
        if (length := _folded_length(match[0])) != len(match[0]):
            ends.append(match.start() - shifts[-1] + length)
            shifts.append(match.end() - ends[-1])
    return [
        (start + shifts[bisect_right(ends, start) - 1], end + shifts[bisect_right(ends, end) - 1])
        for start, end in spans
    ]


@lru_cache(maxsize=4096)
def _folded_length(character: str) -> int:
    return len(fold(character))


def _first_prose(text: str) -> int:
    found = re.search(f"^.{{{_PROSE_LINE}}}", text, re.MULTILINE)
    return found.start() if found else 0


def _excerpt(text: str, start: int, spans: list[tuple[int, int]]) -> list[str]:
    """Cut at spaces where there are any nearby."""
    is_cut = start > 0 and text[start - 1] != "\n"
    if is_cut and (space := text.find(" ", start, start + _BEFORE // 2)) > 0:
        start = space + 1
    end = start + _LENGTH
    if end < len(text) and (space := text.rfind(" ", end - _BEFORE // 2, end + 1)) > 0:
        end = space
    pieces: list[str] = []
    at = start
    for first, last in spans:
        if first >= at:
            pieces += (text[at:first], text[first:last])
            at = last
        elif last > at and pieces:
            pieces[-1] += text[at:last]
            at = last
    pieces.append(text[at:end] + "…" * (end < len(text)))
    pieces[0] = "…" * is_cut + pieces[0]
    return [piece.replace("\n", " ") for piece in pieces]


def _anchors(text: str, start: int, end: int) -> list[str]:
    """The clause around a match. Browsers look for whole words within one block."""
    least, most = max(0, start - _CLAUSE_REACH), end + _CLAUSE_REACH
    before = [each.end() for each in _CLAUSE_END.finditer(text, least, start)]
    first = before[-1] if before else least and (text.find(" ", least, start) + 1 or start)
    if after := _CLAUSE_END.search(text, end, most):
        last = after.start()
    else:
        last = len(text) if most >= len(text) else max(end, text.rfind(" ", end, most))
    clause = text[first:last].partition("\n")[0].strip()
    line = text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
    # What is no sentence may be a table's row, whose cells are blocks of their own.
    is_sentence = any(mark in line + " " for mark in (". ", "。"))
    anchors = [clause] if is_sentence else [clause, text[start:end].partition("\n")[0]]
    return list(dict.fromkeys(filter(None, anchors)))
