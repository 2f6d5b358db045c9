"""Ranges are in UTF-16 units, as the DOM counts, and hold exactly their text."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.pair import Pair
from pageglean.page.snapshot import Node, Snapshot, Span
from pageglean_host.attributes.pairs import ShownPair
from pageglean_host.messaging.highlights import highlights_of

TEXTS = st.lists(st.text("ab 𠮷🙂é\n\x0b　", min_size=1), min_size=1, max_size=4)


def snapshot_of(texts):
    return Snapshot([Node(-1, "body"), *(Node(0, "", text) for text in texts)])


def as_the_dom_reads(snapshot, ranges):
    units = [node.text.encode("utf-16-le") for node in snapshot.nodes]
    return [units[node][2 * start : 2 * end].decode("utf-16-le") for node, start, end in ranges]


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.data())
def test_a_range_holds_the_text_of_its_span(texts, data):
    snapshot, spans = snapshot_of(texts), []
    for node in data.draw(st.lists(st.integers(1, len(texts)), min_size=1)):
        offsets = st.integers(0, len(texts[node - 1]))
        spans.append(Span(node, *sorted([data.draw(offsets), data.draw(offsets)])))
    pair = Pair("", "", "page", 1, value_spans=tuple(spans))

    [highlight] = highlights_of(snapshot, [pair], [ShownPair(0, "", "", "", "page", 1, "")])

    expected = [texts[node - 1][start:end] for node, start, end in spans]
    assert as_the_dom_reads(snapshot, highlight.value) == expected


@settings(derandomize=True, deadline=None)
@given(TEXTS, st.integers(0, 5), st.integers(1, 8))
def test_a_pair_that_the_user_added_is_found_across_nodes(texts, start, length):
    snapshot = snapshot_of([*texts, "endless"])
    value = "".join("".join(node.text for node in snapshot.nodes).split())[start : start + length]

    [highlight] = highlights_of(snapshot, [], [ShownPair(-1, "", "Absent", value, "user", 1, "")])

    assert "".join("".join(as_the_dom_reads(snapshot, highlight.value)).split()) == value
