"""Find a page's labelled pairs among its blocks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pageglean.attributes.finding.found import Side
from pageglean.attributes.finding.page import Page
from pageglean.attributes.words import squeeze

_MOST_LABEL_BLOCKS = 4
_MOST_VALUE_BLOCKS = 120
_MOST_PRECEDING_BLOCKS = 3
# The share of a stretch that must be labelled value, and of one value that it must hold.
_ENOUGH = 0.6


@dataclass(frozen=True)
class Answer:
    """A label, from block `first` to the block that it is filed under, and where its value is."""

    first: int
    side: Side
    length: int


@dataclass
class Truth:
    answers: dict[int, Answer] = field(default_factory=dict)
    unsure: set[int] = field(default_factory=set)
    """Blocks that are neither required nor wrong as labels."""
    is_complete: bool = True


def align(page: Page, labels: Mapping[str, Any]) -> Truth:
    """`labels` has `pairs`, `optional` and `complete`, as a line of `labels.jsonl` does."""
    texts = [squeeze(text) for text in page.blocks.texts]
    values: dict[str, list[str]] = defaultdict(list)
    for pair in labels["pairs"]:
        if attribute := squeeze(pair["attribute"] or ""):
            values[attribute].append(squeeze(pair["value"]))
    below = page.below
    truth = Truth(is_complete=labels["complete"])
    found, strays = set(), []
    for first, last, attribute in _occurrences(texts, values):
        wanted = values[attribute]
        column = [texts[b] for cell, _ in below.get(last, ()) for b in range(cell.first, cell.stop)]
        readings = {
            Side.AFTER: _best_run(texts[last + 1 : last + 1 + _MOST_VALUE_BLOCKS], wanted),
            Side.BEFORE: _best_run(
                texts[max(first - _MOST_PRECEDING_BLOCKS, 0) : first][::-1], wanted
            ),
            Side.BELOW: _best_run(column, wanted),
        }
        if (price := page.price_further_on(last)) and not any(s for s, _ in readings.values()):
            readings[Side.FURTHER] = _best_run(texts[slice(*price)], wanted)
        side = max(readings, key=lambda side: readings[side][0])
        if readings[side][0] > 0:
            truth.answers[last] = Answer(first, side, readings[side][1])
            found.add(attribute)
        else:
            strays.append((last, attribute))
    truth.unsure.update(block for block, attribute in strays if attribute not in found)
    truth.unsure.update(_optional_blocks(texts, {squeeze(text) for text in labels["optional"]}))
    truth.unsure.difference_update(truth.answers)
    return truth


def _occurrences(texts: Sequence[str], wanted: Mapping[str, Any]) -> Iterator[tuple[int, int, str]]:
    for last, text in enumerate(texts):
        for first in range(last, max(last - _MOST_LABEL_BLOCKS, -1), -1) if text else ():
            if (joined := "".join(texts[first : last + 1])) in wanted:
                yield first, last, joined
                break


def _best_run(texts: Iterable[str], values: Sequence[str]) -> tuple[float, int]:
    """How well the best opening stretch of `texts` matches the values, and its length."""
    left = "\0".join(dict.fromkeys(values))
    shortest = min(map(len, values))
    best, matched, other = (0.0, 0), 0, 0
    for length, text in enumerate(texts, 1):
        inside = [text] if text in left else [v for v in values if v and v in text and v in left]
        for part in inside:
            left = left.replace(part, "\0", 1) if part else left
        size = min(sum(map(len, inside)), len(text))
        matched, other = matched + size, other + len(text) - size
        is_enough = matched >= _ENOUGH * max(shortest, matched + other)
        if is_enough and matched - other > best[0]:
            best = (matched - other, length)
        if other > matched + 20:
            break
    return best


def _optional_blocks(texts: Sequence[str], optional: set[str]) -> Iterator[int]:
    optional.discard("")
    for block, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=False)):
        both = text + following
        if (
            text in optional
            or (text and any(both in longer for longer in optional))
            or following in optional
        ):
            yield block
