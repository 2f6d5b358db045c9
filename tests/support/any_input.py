"""What must hold for any input. The property tests and scripts/fuzz.py both call these."""

import io
from contextlib import suppress

import msgspec

from pageglean.attributes.extraction import extract
from pageglean.errors import UnreadablePageError
from pageglean.page import snapshot_rules
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean_host.attributes.pairs import ShownPair
from pageglean_host.messaging.highlights import highlights_of
from pageglean_host.messaging.server import serve
from pageglean_host.system.errors import HostError
from pageglean_host.system.framing import read_messages, write_message
from support.host_process import frame


def check_stream(data):
    """Each message is a coded error, or an object that can be sent back."""
    for message in read_messages(io.BytesIO(data)):
        if isinstance(message, HostError):
            assert message.code in ("malformed_message", "message_too_large")
        else:
            assert isinstance(message, dict)
            write_message(io.BytesIO(), message)


def check_file(data):
    with suppress(UnreadablePageError):
        check_html(decode_page(data))


def check_html(html):
    """The snapshot is a tree that can be stored, and each pair's ranges hold exactly its text."""
    snapshot = read_html(html)
    snapshot.check()
    assert len(snapshot.nodes) <= snapshot_rules.MOST_NODES
    assert "\ufdd0".encode() not in msgspec.json.encode([node.text for node in snapshot.nodes])
    msgspec.json.encode(snapshot)
    pairs = extract(snapshot).pairs
    shown = [ShownPair(n, "", "", "", pair.origin, 1, "") for n, pair in enumerate(pairs)]
    for highlight in highlights_of(snapshot, pairs, shown):
        pair = pairs[highlight.position]
        for text, ranges in [(pair.attribute, highlight.attribute), (pair.value, highlight.value)]:
            held = "".join(_as_the_dom_cuts(snapshot.nodes[n].text, *ends) for n, *ends in ranges)
            assert not ranges or _unspaced(held) == _unspaced(text)


def check_snapshot_message(snapshot):
    """Returns the result, if the host gives one and not a coded error. It uses $PAGEGLEAN_HOME."""
    visit = {"url": "https://a.example/", "visited_at": 1, "profile": "test", "snapshot": snapshot}
    replies = io.BytesIO()
    serve(io.BytesIO(frame({"protocol": 1, "id": 1, "type": "record", **visit})), replies)
    [reply] = read_messages(io.BytesIO(replies.getvalue()))
    if "error" in reply:
        assert reply["error"]["code"] in ("invalid_request", "unreadable_page"), reply
    return reply.get("result")


def _as_the_dom_cuts(text, start, end):
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


def _unspaced(text):
    return "".join(filter(str.isprintable, text)).replace(" ", "")
