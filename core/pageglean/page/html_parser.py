"""Parse HTML into the elements that a browser would make of it.

libxml2 reads tags and text as browsers do, but nests them by rules of its own: after an unclosed
`<font>`, the rest of a table lands in one cell. So end tags are disguised as comments, which it
passes on untouched, and the nesting is done here, by the main rules of the HTML standard. Left out
are the rules that carry unclosed formatting onwards and that move stray content out of a table.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Protocol

from lxml import etree

from pageglean.errors import UnreadablePageError
from pageglean.page.snapshot_rules import MOST_DEPTH, names

_MARK = "\ufdd0"  # A noncharacter.
# What these hold is text, so libxml2 must see where they end.
_RAW_TEXT = names("script style title textarea xmp iframe noembed noframes")
_RAW_NAMES = rb"(?:%s)[\s/>]" % "|".join(sorted(_RAW_TEXT)).encode()
_END_TAG = re.compile(rb"</(?=[A-Za-z])(?!(?i:%s))" % _RAW_NAMES)
_RAW_END_TAG = re.compile(rb"</(?i:%s)" % _RAW_NAMES)
_BODY_TAG = re.compile(rb"<(?i:body)(?=[\s/>])")
_TAG_NAME = re.compile(r"[^\s/]*", re.ASCII)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
# At the end tag of a script that never began, libxml2 searches all earlier tags. Only it can tell
# which those are, so the worst case is limited, to about 15 seconds.
_MOST_SEARCH_STEPS = 5_000_000_000

_IGNORED = names(f"head body body{_MARK} frameset")
_VOID = names("area base basefont br col embed frame hr html img input link meta param source")
_VOID |= names("track wbr")
_HEADINGS = names("h1 h2 h3 h4 h5 h6")
_CELLS = names("td th")
_ROW_GROUPS = names("tbody thead tfoot")
_TABLE_PARTS = _CELLS | _ROW_GROUPS | names("tr caption colgroup")
_INERT = names("template noscript")
_ITEMS = {"li": names("li"), "dt": names("dt dd"), "dd": names("dt dd")}
_RUBY_PARTS = names("rb rp rt")
_FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
_BLOCKS = _HEADINGS | names(
    "address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption"
    " figure footer form header hgroup hr li main menu nav ol p pre search section summary table ul"
)
# No end tag reaches past one of these, except a table's own.
_SCOPES = _CELLS | _INERT | names("table caption object marquee foreignobject")
# The end tag of an inline element does not reach past one of these.
_SPECIAL = _BLOCKS | _SCOPES | _TABLE_PARTS | names("button select")
_STOPS_ITEMS = _SPECIAL - names("address div p")
# In HTML, `<div/>` opens an element.
_NEVER_SELF_CLOSED = _BLOCKS | _TABLE_PARTS | _FORMATTING | {"span"}
_CLOSING_OTHERS = _TABLE_PARTS | _RUBY_PARTS | names("a button")
_STRUCTURES = names("table tr td th dl dt dd li")
# Unclosed tags that pile up this deep are closed, so that what follows them keeps its structure.
_PILED_UP, _KEPT_OF_PILE = MOST_DEPTH - 32, 64
# lxml's own stand-in is slow to search.
_NO_ATTRIBUTES: Mapping[str, str] = {}


class Target(Protocol):
    """Every `start` gets its `end`."""

    def start(self, tag: str, attributes: Mapping[str, str]) -> None: ...

    def end(self, tag: str) -> None: ...

    def text(self, text: str) -> None:
        """All the text between two tags or comments."""


def parse_html(html: str, target: Target) -> None:
    data, mark = _as_utf8(html.removeprefix("\ufeff").replace(_MARK, "\ufffd")), _MARK.encode()
    _check_search_steps(data)
    nester = _Nester(target, is_xml=data.startswith(b"<?xml"))
    # It also searches all earlier tags at each `<body>`.
    disguised = _BODY_TAG.sub(rb"\g<0>" + mark, _END_TAG.sub(b"</" + mark, data))
    # With a target, lxml builds no tree, and so has no depth at which it drops text silently.
    parser = etree.HTMLParser(target=nester, encoding="utf-8", huge_tree=True)  # type: ignore[call-overload]
    try:
        etree.fromstring(disguised or b" ", parser)
        nester.finish()
    finally:
        # The parser is a cycle, which would hold the whole page until the next full collection.
        vars(nester).clear()


def _check_search_steps(data: bytes) -> None:
    tags = data.count(b"<")
    most_ends = _MOST_SEARCH_STEPS // max(tags, 1)
    if tags > most_ends and len(_RAW_END_TAG.findall(data)) > most_ends:
        raise UnreadablePageError(
            f"the page has over {most_ends:,} scripts, styles or titles among {tags:,} tags"
        )


def _as_utf8(html: str) -> bytes:
    try:
        return html.encode().replace(b"\0", b"")
    except UnicodeEncodeError:
        return _as_utf8(_LONE_SURROGATE.sub("\ufffd", html))


class _Nester:
    """A parser target for lxml. Each question about the open elements takes constant time."""

    def __init__(self, target: Target, *, is_xml: bool) -> None:
        self._target = target
        self._is_xml = is_xml
        # Each open element, with the places of the nearest in _SCOPES, _SPECIAL and _STOPS_ITEMS.
        self._stack: list[tuple[str, int, int, int]] = [("", 0, 0, 0)]
        self._places: dict[str, list[int]] = defaultdict(lambda: [0])
        self._ended_early: set[int] = set()
        self._just_opened = False
        self._pieces: list[str] = []
        # lxml calls this for each piece of text, so it is spared a step through Python.
        self.data = self._pieces.append

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._just_opened = False
        if tag in _IGNORED:
            if tag.endswith(_MARK):
                self._close_from(self._nearest(_INERT))  # Left open in the head.
            return
        if tag in _BLOCKS:
            self._make_room_for_block(tag)
        elif tag in _CLOSING_OTHERS:
            self._make_room_for(tag)
        if len(self._stack) >= _PILED_UP:
            self._close_from(max(_KEPT_OF_PILE, self._nearest(_STRUCTURES) + 1))
        if not attributes:
            attributes = _NO_ATTRIBUTES
        elif "content" in attributes:
            attributes = {**attributes, "content": attributes["content"].replace(_MARK, "")}
        if tag in _VOID:
            self._add_empty(tag, attributes)
        else:
            self._open(tag, attributes)
            self._just_opened = self._is_xml or tag not in _NEVER_SELF_CLOSED

    def end(self, tag: str) -> None:
        """libxml2's own idea of an end counts only for raw text and for `<tag/>`."""
        is_self_closed = self._just_opened and not self._pieces
        if (is_self_closed or tag in _RAW_TEXT) and self._stack[-1][0] == tag:
            self._close_from(len(self._stack) - 1)
        self._just_opened = False

    def comment(self, text: str) -> None:
        self._just_opened = False
        tag = self._stack[-1][0]
        if text == _MARK + tag and not self._ended_early:  # As nearly always.
            if self._pieces:
                self._pass_text_on()
            self._stack.pop()
            self._places[tag].pop()
            self._target.end(tag)
        elif text.startswith(_MARK):
            self._end_tag(_TAG_NAME.findall(text[1:].lower())[0])
        elif self._is_xml and text.startswith("[CDATA["):
            self._pieces.append(text[7:].removesuffix("]]"))
        elif self._pieces:
            self._pass_text_on()

    def close(self) -> None:
        """lxml calls this even after an exception, when the target must hear no more."""

    def finish(self) -> None:
        self._close_from(1)
        if self._pieces:
            self._pass_text_on()

    def _pass_text_on(self) -> None:
        text = "".join(self._pieces).replace(_MARK, "")
        self._pieces.clear()
        self._target.text(text)

    def _close_from(self, place: int) -> None:
        """Close the element at `place` and all inside it. Place 0 stands for no element."""
        stack = self._stack
        while place and (len(stack) > place or len(stack) - 1 in self._ended_early):
            if self._pieces:
                self._pass_text_on()
            tag = stack.pop()[0]
            if len(stack) in self._ended_early:
                self._ended_early.remove(len(stack))
            else:
                self._places[tag].pop()
            self._target.end(tag)

    def _open(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._pieces:
            self._pass_text_on()
        place = len(self._stack)
        _, scope, special, stop = self._stack[-1]
        if tag in _SPECIAL:
            special = place
            scope = place if tag in _SCOPES else scope
            stop = place if tag in _STOPS_ITEMS else stop
        self._stack.append((tag, scope, special, stop))
        self._places[tag].append(place)
        self._target.start(tag, attributes)

    def _add_empty(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._pieces:
            self._pass_text_on()
        self._target.start(tag, attributes)
        self._target.end(tag)

    def _nearest(self, tags: frozenset[str]) -> int:
        return max([self._places[tag][-1] for tag in tags])

    def _make_room_for(self, tag: str) -> None:
        """Close the elements that `tag` cannot be inside."""
        if tag in _TABLE_PARTS:
            self._make_room_in_table(tag)
        elif tag in _RUBY_PARTS:
            if self._stack[-1][0] in _RUBY_PARTS:
                self._close_from(len(self._stack) - 1)
        elif self._places[tag][-1]:
            self._end_tag(tag)

    def _make_room_for_block(self, tag: str) -> None:
        places, stack = self._places, self._stack
        if places["svg"][-1] > stack[-1][1]:
            self._close_from(places["svg"][-1])
        _, scope, _, stop = stack[-1]
        if tag in _ITEMS and stack[stop][0] in _ITEMS[tag]:
            self._close_from(stop)
        elif tag == "table" and stack[scope][0] == "table":
            self._close_from(scope)
        if places["p"][-1] > scope and places["p"][-1] > places["button"][-1]:
            self._close_from(places["p"][-1])
        if tag in _HEADINGS and stack[-1][0] in _HEADINGS:
            self._close_from(len(stack) - 1)

    def _make_room_in_table(self, tag: str) -> None:
        table, row = self._places["table"][-1], self._places["tr"][-1]
        if self._nearest(_INERT) > table:
            return
        if tag in _CELLS and row > table:
            self._close_from(row + 1)
        elif not table:
            self._close_from(row)
        elif tag in _CELLS or tag == "tr":
            self._close_from(max(table, self._nearest(_ROW_GROUPS)) + 1)
            if tag in _CELLS:
                self._open("tr", {})
        else:
            self._close_from(table + 1)

    def _end_tag(self, tag: str) -> None:
        places = self._places
        place = self._nearest(_HEADINGS) if tag in _HEADINGS else places[tag][-1]
        _, limit, special, _ = self._stack[-1]
        if tag in _INERT:
            limit = 0
        elif tag in _TABLE_PARTS or tag == "table":
            limit = max(places["table"][-1], self._nearest(_INERT))
        elif tag == "li":
            limit = max(limit, places["ul"][-1], places["ol"][-1])
        elif tag not in _SPECIAL and tag not in _FORMATTING and tag != "svg":
            limit = special
        if not place or place < limit:
            if tag in ("br", "p"):
                self._add_empty(tag, {})
        elif place < special and (tag in _FORMATTING or tag == "form"):
            # In `<b><p></b>`, the paragraph goes on, and the bold ends with it.
            self._ended_early.add(places[tag].pop())
        else:
            self._close_from(place)
