"""Seeded property tests: any input gives a result or a coded error."""

import io
import json
import struct

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from pageglean.page import snapshot_rules as rules
from pageglean.page.html_reader import read_html
from pageglean_host.system import framing
from support.any_input import check_file, check_html, check_snapshot_message, check_stream
from support.host_process import RefusedError, frame

seeded = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))

texts = st.text(st.characters() | st.sampled_from("\0\ud800\udc00\ufdd0🙂資\r\x1b"), max_size=12)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["piece", "last", "id", "type"]) | texts, inner, max_size=3
        )
    ),
    max_leaves=8,
)
tags = st.sampled_from(
    "table tr td th tbody caption dl dt dd ul li p div b a span br h1 pre form select svg script"  # noqa: SIM905
    " title textarea noscript template ruby rt body html".split()
)
attributes = st.sampled_from(
    ["", "/", " hidden", " colspan=99999999", " rowspan=-1", " itemprop=price content='</a>'"]
)
words = st.sampled_from(
    ["Weight", ": ", "1.2 kg", "資本金", "：", "1億円", "🙂", "\n", "<!--", "&#0;"]
)
markup = st.builds("<{}{}>".format, tags, attributes) | st.builds("</{}>".format, tags)
rows = st.builds("<tr><th>{}Weight<td>{}1.2 kg{}".format, words, texts, words)
pages = st.lists(markup | words | texts | rows, max_size=40).map("".join)


@seeded
@given(st.lists(values.map(frame) | st.binary(max_size=20).map(frame) | st.binary(max_size=6)))
def test_any_stream_gives_messages_or_coded_errors(frames):
    check_stream(b"".join(frames))


@seeded
@given(st.dictionaries(st.sampled_from("abc"), st.text()), st.integers(1, 9))
def test_a_message_arrives_the_same_however_it_is_cut(message, size):
    text = json.dumps(message, ensure_ascii=False)
    pieces = (
        {"piece": text[start : start + size], "last": start + size >= len(text)}
        for start in range(0, len(text), size)
    )
    stream = io.BytesIO(b"".join(map(frame, pieces)) + frame(message))
    assert list(framing.read_messages(stream)) == [message, message]


@pytest.mark.parametrize("character", ["a", "資", "🙂", "\x01", '"'])
def test_no_frame_of_a_large_reply_would_close_the_port(character):
    message, stream = {"result": character * 1_100_000}, io.BytesIO()
    framing.write_message(stream, message)
    stream.seek(0)
    while header := stream.read(4):
        assert len(stream.read(struct.unpack("=I", header)[0])) <= 1_048_576
    stream.seek(0)
    assert list(framing.read_messages(stream)) == [message]


@settings(seeded, max_examples=200)
@given(pages)
def test_any_html_gives_a_tree_whose_pairs_hold_their_text(html):
    check_html(html)


@seeded
@given(
    st.sampled_from([b"", b"\xff\xfe", b"MIME-Version: 1.0\n", b"<meta charset=idna>", b"\x1b$B"]),
    st.binary(),
)
def test_any_file_gives_a_tree_or_a_named_cause(start, rest):
    check_file(start + rest)


@settings(seeded, max_examples=60)
@given(pages, st.lists(st.tuples(st.integers(0, 50), st.integers(0, 3), values), max_size=2))
def test_any_snapshot_is_stored_or_refused_with_a_code(html, corruptions):
    snapshot = json.loads(msgspec.json.encode(read_html(html)))
    for node, field, value in corruptions:
        snapshot["nodes"][node % len(snapshot["nodes"])][field] = value
    assert check_snapshot_message(snapshot) or corruptions


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        (lambda: [[0, "br"]] * 2 * rules.MOST_NODES, "400,000 nodes"),
        (lambda: [[depth, "b"] for depth in range(2 * rules.MOST_DEPTH)], "1,024 deep"),
        (lambda: [[0, "", "ab" * rules.MOST_CHARACTERS + "c"]], "10,000,000 characters"),
    ],
    ids=["nodes", "depth", "text"],
)
def test_a_snapshot_past_a_limit_is_refused_by_name(nodes, cause, host):
    snapshot = {"nodes": [[-1, "body"], *nodes()]}
    with pytest.raises(RefusedError, match=f"unreadable_page.*{cause}"):
        host.ask("record", url="https://a.example/", visited_at=1, profile="p", snapshot=snapshot)


def test_a_message_past_the_limit_is_refused_and_the_next_is_read(monkeypatch):
    monkeypatch.setattr(framing, "LARGEST_MESSAGE", 100)
    pieces = [frame({"piece": " " * 60, "last": last}) for last in (False, False, True)]
    stream = io.BytesIO(frame(b" " * 101) + b"".join(pieces) + frame({"id": 1}))
    whole, cut, following = framing.read_messages(stream)
    assert whole.code == cut.code == "message_too_large"
    assert following == {"id": 1}
