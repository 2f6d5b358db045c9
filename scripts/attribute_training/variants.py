"""More training pages from each labelled one, in its own real markup."""

import random
from collections.abc import Sequence
from typing import Any

import msgspec

from attribute_training.alignment import Truth
from attribute_training.layouts import Pairs
from pageglean.attributes.finding.found import Side
from pageglean.attributes.finding.page import Page
from pageglean.attributes.words import squeeze
from pageglean.page.snapshot import Snapshot, Span

Extent = tuple[int, int]
Variant = tuple[Snapshot, dict[str, Any]]
"""A page, and its labels as a line of `labels.jsonl` has them."""


def thinned(page: Page, truth: Truth, labels: dict[str, Any], chance: random.Random) -> Variant:
    """The page with all but a few neighbouring pairs taken out. Many real pages have so few."""
    places = _places(page, truth)
    first = chance.randrange(len(places))
    kept = {_text(page, label) for label, _ in places[first : first + chance.randint(1, 3)]}
    gone = [place for place in places if _text(page, place[0]) not in kept]
    names = {_text(page, label) for label, _ in gone}
    pairs = [pair for pair in labels["pairs"] if squeeze(pair["attribute"] or "") not in names]
    edits = [((min(a[0], b[0]), max(a[1], b[1])), "") for a, b in gone]
    return _rewritten(page, edits), labels | {"pairs": pairs}


def refilled(page: Page, truth: Truth, labels: dict[str, Any], pairs: Pairs) -> Variant:
    """The page with other labels and values in the places of its own."""
    places = _places(page, truth)
    old = list(dict.fromkeys(_text(page, label) for label, _ in places))
    new = dict(zip(old, pairs, strict=False))
    edits = [
        edit
        for place in places
        if _text(page, place[0]) in new
        for edit in zip(place, new[_text(page, place[0])], strict=True)
    ]
    listed = [pair for pair in labels["pairs"] if squeeze(pair["attribute"] or "") not in new]
    listed += [{"attribute": attribute, "value": value} for attribute, value in new.values()]
    return _rewritten(page, edits), labels | {"pairs": listed}


def _places(page: Page, truth: Truth) -> list[tuple[Extent, Extent]]:
    """Each label and the value beside it."""
    return [
        (
            (answer.first, last + 1),
            (last + 1, last + 1 + answer.length)
            if answer.side is Side.AFTER
            else (answer.first - answer.length, answer.first),
        )
        for last, answer in sorted(truth.answers.items())
        if answer.side in (Side.AFTER, Side.BEFORE)
    ]


def can_vary(page: Page, truth: Truth) -> bool:
    return truth.is_complete and len(truth.answers) == len(_places(page, truth)) >= 4


def _text(page: Page, extent: Extent) -> str:
    return squeeze("".join(page.blocks.texts[slice(*extent)]))


def _rewritten(page: Page, edits: Sequence[tuple[Extent, str]]) -> Snapshot:
    changes: list[tuple[Span, str]] = []
    for extent, text in edits:
        spans = page.blocks.spans(*page.blocks.extent(*extent))
        changes += [(span, "" if number else text) for number, span in enumerate(spans)]
    nodes = list(page.blocks.snapshot.nodes)
    for (index, start, end), text in sorted(changes, reverse=True):
        old = nodes[index].text
        nodes[index] = msgspec.structs.replace(nodes[index], text=old[:start] + text + old[end:])
    return msgspec.structs.replace(page.blocks.snapshot, nodes=nodes)
