"""The stretch of a page's text that shows best why a search found it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from pageglean.search.words import WORD, fold, is_unspaced

_BEFORE = 50
_LENGTH = 200
_MOST_PLACES = 40
# A line this long is prose, which tells more than a menu with the same words.
_PROSE_LINE = 80
_PROSE_BONUS = 1.15
_CLAUSE_REACH = 60
_CLAUSE_END = re.compile(r"[.!?;:,] |[\n。、！？「」（）()|]")
# A character, with the marks that folding joins to it.
_FOLDABLE = re.compile("[^\x00-\x7f][\u0300-\u036f\u3099\u309aﾞﾟ]*")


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
    sought: Sought


def best_passage(text: str, sought: Sequence[Sought]) -> Passage:
    folded = fold(text)
    places = sorted(place for each in sought for place in _places(folded, each))
    if not places:
        return Passage([_excerpt(text, _first_prose(text), [])[0]], [])
    starts = [place.start for place in places]
    windows = (
        places[n : bisect_left(starts, at + _LENGTH - _BEFORE)] for n, at in enumerate(starts)
    )
    window = max(windows, key=lambda each: _worth(folded, each))
    # From here on only these lines matter, whose offsets folding may have moved.
    first = folded.rfind("\n", 0, window[0].start) + 1
    lines = text.split("\n", folded.count("\n", 0, first))[-1]
    lines = lines[: 2 * (window[0].start - first + _LENGTH)]
    spans = _unfolded(lines, [(place.start - first, place.end - first) for place in window])
    strongest = max(range(len(window)), key=lambda n: window[n].sought.weight)
    return Passage(
        _excerpt(lines, max(0, spans[0][0] - _BEFORE), spans), _anchors(lines, *spans[strongest])
    )


def _places(folded: str, sought: Sought) -> list[_Place]:
    """Whole words, or failing those the parts of a longer one, as of getBatteryLevel."""
    whole: list[_Place] = []
    parts: list[_Place] = []
    for match in islice(_pattern(sought.text).finditer(folded), 10 * _MOST_PLACES):
        start, end = match.span()
        is_part = _is_within_word(folded, start) or _is_within_word(folded, end)
        (parts if is_part else whole).append(_Place(start, end, sought))
        if len(whole) == _MOST_PLACES:
            break
    return whole or parts[: len(sought.text) > 4]


@lru_cache(maxsize=256)
def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(r"[\W_]{0,4}".join(map(re.escape, WORD.findall(fold(text)))) or "(?!)")


def _is_within_word(text: str, at: int) -> bool:
    pair = text[at - 1 : at + 1] if at else ""
    return len(pair) == 2 and pair.isalnum() and not any(map(is_unspaced, pair))


def _worth(folded: str, window: list[_Place]) -> float:
    best: dict[int, float] = {}
    for _, _, (_, term, weight) in window:
        best[term] = max(weight, best.get(term, 0))
    start = window[0].start
    line_end = folded.find("\n", start, start + _PROSE_LINE)
    is_prose = line_end < 0 or folded.rfind("\n", max(0, line_end - _PROSE_LINE), start) < 0
    return sum(best.values()) * (_PROSE_BONUS if is_prose else 1)


def _unfolded(text: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Spans of `fold(text)` as spans of `text`."""
    if text.isascii():
        return spans
    origins = list(_origins(text))
    return [
        (origins[min(a, len(origins) - 1)], origins[min(b, len(origins) - 1)]) for a, b in spans
    ]


def _origins(text: str) -> Iterator[int]:
    at = 0
    for match in _FOLDABLE.finditer(text):
        yield from range(at, match.start())
        yield from [match.start()] * _folded_length(match[0])
        at = match.end()
    yield from range(at, len(text) + 1)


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
