"""Turn pairs into the ranges that the page paints. Offsets become UTF-16 units here alone."""

from collections.abc import Iterable, Sequence

import msgspec

from pageglean.attributes.pair import Pair
from pageglean.page.snapshot import Snapshot, Span
from pageglean_host.attributes.pairs import ShownPair

Range = tuple[int, int, int]


class Highlight(msgspec.Struct):
    position: int
    attribute: list[Range]
    value: list[Range]


def highlights_of(
    snapshot: Snapshot, extracted: Sequence[Pair], shown: Iterable[ShownPair] | None = None
) -> list[Highlight]:
    """Of the pairs that are `shown`, or by default of all that were extracted."""
    places = {at: (pair.attribute_spans, pair.value_spans) for at, pair in enumerate(extracted)}
    if shown is not None:
        places = {
            pair.position: _locate(snapshot, pair)
            if pair.origin == "user"
            else places.get(pair.position, ((), ()))
            for pair in shown
        }
    offsets = _Utf16Offsets(snapshot)
    return [
        Highlight(position, offsets.ranges(attribute), offsets.ranges(value))
        for position, (attribute, value) in places.items()
        if value
    ]


class _Utf16Offsets:
    """Counts on from the last offset in each node, so that many spans in one stay linear."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._nodes = snapshot.nodes
        self._last: dict[int, tuple[int, int]] = {}

    def ranges(self, spans: Iterable[Span]) -> list[Range]:
        return [(n, self._offset(n, start), self._offset(n, end)) for n, start, end in spans]

    def _offset(self, node: int, offset: int) -> int:
        known, units = self._last.get(node, (0, 0))
        between = self._nodes[node].text[min(known, offset) : max(known, offset)]
        distance = len(between.encode("utf-16-le")) // 2
        units += distance if offset >= known else -distance
        self._last[node] = offset, units
        return units


def _locate(snapshot: Snapshot, pair: ShownPair) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """Where a pair that the user added stands: its value, after its attribute if that shows."""
    attribute = _find(snapshot, pair.attribute, Span(0, 0, 0))
    if attribute and (value := _find(snapshot, pair.value, attribute[-1])):
        return attribute, value
    return (), _find(snapshot, pair.value, Span(0, 0, 0))


def _find(snapshot: Snapshot, text: str, after: Span) -> tuple[Span, ...]:
    """The first place after `after` that reads `text`, white space aside."""
    nodes, wanted = snapshot.nodes, "".join(text.split())
    rests = [nodes[after.node].text[after.end :], *(n.text for n in nodes[after.node + 1 :])]
    squeezed = ["".join(rest.split()) for rest in rests]
    start = "".join(squeezed).find(wanted)
    if start < 0:
        return ()
    spans, end = [], start + len(wanted)
    for step, (rest, letters) in enumerate(zip(rests, squeezed, strict=True)):
        if letters and start < len(letters) and end > 0:
            shift = 0 if step else after.end
            places = [shift + i for i, character in enumerate(rest) if not character.isspace()]
            inside = places[max(0, start) : end]
            spans.append(Span(after.node + step, inside[0], inside[-1] + 1))
        start, end = start - len(letters), end - len(letters)
    return tuple(spans)
