"""Make a snapshot from HTML text."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from pageglean.page import snapshot_rules as rules
from pageglean.page.html_parser import parse_html
from pageglean.page.snapshot import NO_PARENT, Node, Snapshot

# Empty and hidden elements make no nodes, but take time to pass over.
MOST_ELEMENTS = 1_000_000
_HIDING_STYLE = re.compile(r"(?:^|[;\s])display\s*:\s*none", re.IGNORECASE)
_LINE_KEEPING_STYLE = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
_SPACES = re.compile(f"[{rules.HTML_SPACE}]+")


def read_html(html: str) -> Snapshot:
    """Read any text as HTML. With no style sheets, only inline styles count."""
    builder = _SnapshotBuilder()
    with suppress(_FullError):
        parse_html(html, builder)
        builder.finish()
    return builder.snapshot


class _FullError(Exception):
    """The snapshot has reached a limit, so the rest of the page need not be parsed."""


class _Scope(NamedTuple):
    """Where the content of an open element goes."""

    parent: int
    depth: int
    keeps_lines: bool
    owns_parent: bool


class _SnapshotBuilder:
    def __init__(self) -> None:
        self.snapshot = Snapshot([Node(NO_PARENT, "body")])
        self._nodes = self.snapshot.nodes
        self._scopes = [_Scope(0, 0, keeps_lines=False, owns_parent=False)]
        self._skipped: list[str] = []
        self._pieces: list[str] = []
        self._characters = 0
        self._elements = 0
        self._after_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self._pieces:
            self._flush_text()
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            self._stop()
        # lxml's stand-in for no attributes is slow to search.
        attributes = attributes or {}
        if tag == "script" and attributes.get("type", "").lower() == "application/ld+json":
            self._skipped.append("json-ld")
            return
        if tag in ("html", "meta"):
            self._note_page_facts(tag, attributes)
        if self._skipped or tag in rules.DROPPED_TAGS or _is_hidden(tag, attributes):
            self._skipped.append(tag)
            return
        outer = self._scopes[-1]
        if tag in rules.TRANSPARENT_TAGS or outer.depth >= rules.MOST_DEPTH:
            self._scopes.append(outer._replace(owns_parent=False))
            return
        self._check_room()
        keeps_lines = outer.keeps_lines or _keeps_lines(tag, attributes)
        self._nodes.append(Node(outer.parent, tag, "", _kept(tag, attributes, keeps_lines)))
        if tag not in rules.INLINE_TAGS:
            self._after_text = False
        if tag in rules.FIELD_TAGS or _is_editable(attributes):
            self._skipped.append(tag)
        else:
            self._scopes.append(_Scope(len(self._nodes) - 1, outer.depth + 1, keeps_lines, True))

    def end(self, tag: str) -> None:
        if self._pieces:
            self._flush_text()
        if self._skipped:
            self._skipped.pop()
            return
        scope = self._scopes.pop()
        if not scope.owns_parent:
            return
        if tag not in rules.INLINE_TAGS:
            self._after_text = False
        is_empty = scope.parent == len(self._nodes) - 1
        if is_empty and tag not in rules.KEPT_WHEN_EMPTY and not self._nodes[-1].has("itemprop"):
            self._nodes.pop()

    def data(self, text: str) -> None:
        self._pieces.append(text)

    def comment(self) -> None:
        if self._pieces:
            self._flush_text()

    def finish(self) -> None:
        if self._pieces:
            self._flush_text()

    def _note_page_facts(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "html":
            self.snapshot.language = attributes.get("lang", "")
        else:
            name = (attributes.get("property") or attributes.get("name", "")).lower()
            if name in rules.KEPT_METADATA:
                self.snapshot.metadata.setdefault(name, attributes.get("content", ""))

    def _flush_text(self) -> None:
        text = "".join(self._pieces)
        self._pieces.clear()
        if not self._skipped:
            self._add_text(text)
        elif self._skipped[-1] == "json-ld":
            self.snapshot.json_ld.append(text)
        elif self._skipped == ["title"] and not self.snapshot.title:
            self.snapshot.title = _SPACES.sub(" ", text).strip(" ")

    def _add_text(self, text: str) -> None:
        scope = self._scopes[-1]
        if text.strip(rules.HTML_SPACE):
            self._after_text = True
        elif not self._after_text:
            return
        else:
            self._after_text = False
            text = "\n" if scope.keeps_lines and "\n" in text else " "
        self._check_room()
        room = rules.MOST_CHARACTERS - self._characters
        self.snapshot.truncated |= len(text) > room
        self._characters += len(text)
        self._nodes.append(Node(scope.parent, "", text[:room]))

    def _check_room(self) -> None:
        if len(self._nodes) >= rules.MOST_NODES or self._characters >= rules.MOST_CHARACTERS:
            self._stop()

    def _stop(self) -> None:
        self.snapshot.truncated = True
        raise _FullError


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    # Pages hide their body until a script has run, and a file runs none.
    if tag in rules.TRANSPARENT_TAGS and tag != "tbody":
        return False
    if tag == "iframe" or (tag == "dialog" and "open" not in attributes):
        return True
    if not attributes:
        return False
    if "hidden" in attributes or (tag == "input" and attributes.get("type") == "hidden"):
        return True
    return "style" in attributes and _HIDING_STYLE.search(attributes["style"]) is not None


def _is_editable(attributes: Mapping[str, str]) -> bool:
    return "contenteditable" in attributes and attributes["contenteditable"].lower() != "false"


def _keeps_lines(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag == "pre":
        return True
    return "style" in attributes and _LINE_KEEPING_STYLE.search(attributes["style"]) is not None


def _kept(tag: str, attributes: Mapping[str, str], keeps_lines: bool) -> dict[str, str] | None:
    kept = {
        name: value[: rules.LONGEST_ATTRIBUTE]
        for name, value in attributes.items()
        if name in rules.KEPT_ATTRIBUTES
    }
    if tag == "a" and "href" in attributes:
        kept[rules.LINK] = ""
    if keeps_lines:
        kept[rules.KEEPS_LINES] = ""
    return kept or None
