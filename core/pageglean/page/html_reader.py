"""Make a snapshot from HTML text."""

import re
from collections.abc import Mapping
from contextlib import suppress

from pageglean.page import snapshot_rules as rules
from pageglean.page.html_parser import parse_html
from pageglean.page.snapshot import NO_PARENT, Node, Snapshot

# Empty and hidden elements make no nodes, but take time to pass over.
MOST_ELEMENTS = 1_000_000
_HIDING_STYLE = re.compile(r"(?:^|[;\s])display\s*:\s*none", re.IGNORECASE)
_LINE_KEEPING_STYLE = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
# Few elements have one of these tags or attributes, and the others are spared every question.
_TELLING_TAGS = (
    rules.DROPPED_TAGS
    | rules.FIELD_TAGS
    | rules.TRANSPARENT_TAGS
    | rules.names("dialog iframe meta pre")
)
_TELLING_ATTRIBUTES = rules.names("contenteditable hidden style")
_JSON_LD = "application/ld+json"
_SPACES = re.compile(f"[{rules.HTML_SPACE}]+")


def read_html(html: str) -> Snapshot:
    """Read any text as HTML. With no style sheets, only inline styles count."""
    builder = _SnapshotBuilder()
    with suppress(_FullError):
        parse_html(html, builder)
    return builder.snapshot


class _FullError(Exception):
    """The snapshot has reached a limit, so the rest of the page need not be parsed."""


class _SnapshotBuilder:
    def __init__(self) -> None:
        self.snapshot = Snapshot([Node(NO_PARENT, "body")])
        self._nodes = self.snapshot.nodes
        # For each open element: the node that its content goes to, that node's depth, whether it
        # keeps line breaks, and whether it is the element's own. Named tuples are slow to make.
        self._scopes = [(0, 0, False, False)]
        self._skipped: list[str] = []
        self._characters = 0
        self._elements = 0
        self._after_text = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            self._stop()
        is_telling = tag in _TELLING_TAGS or not _TELLING_ATTRIBUTES.isdisjoint(attributes)
        if (is_telling or self._skipped) and self._skip(tag, attributes):
            return
        parent, depth, keeps_lines, _ = self._scopes[-1]
        if tag in rules.TRANSPARENT_TAGS or depth >= rules.MOST_DEPTH:
            self._scopes.append((parent, depth, keeps_lines, False))
            return
        index = len(self._nodes)
        if index >= rules.MOST_NODES:
            self._stop()
        keeps_lines = keeps_lines or (is_telling and _keeps_lines(tag, attributes))
        kept = _kept(tag, attributes, keeps_lines) if attributes or keeps_lines else None
        self._nodes.append(Node(parent, tag, "", kept))
        if tag not in rules.INLINE_TAGS:
            self._after_text = False
        if is_telling and (tag in rules.FIELD_TAGS or _is_editable(attributes)):
            self._skipped.append(tag)
        else:
            self._scopes.append((index, depth + 1, keeps_lines, True))

    def end(self, tag: str) -> None:
        if self._skipped:
            self._skipped.pop()
            return
        index, _, _, is_own = self._scopes.pop()
        if not is_own:
            return
        if tag not in rules.INLINE_TAGS:
            self._after_text = False
        is_empty = index == len(self._nodes) - 1
        if is_empty and tag not in rules.KEPT_WHEN_EMPTY and not self._nodes[-1].has("itemprop"):
            self._nodes.pop()

    def text(self, text: str) -> None:
        if self._skipped:
            self._note_skipped_text(text)
            return
        if text.strip(rules.HTML_SPACE):
            self._after_text = True
        elif self._after_text:
            self._after_text = False
            text = "\n" if self._scopes[-1][2] and "\n" in text else " "
        else:
            return
        if len(self._nodes) >= rules.MOST_NODES:
            self._stop()
        self._nodes.append(Node(self._scopes[-1][0], "", text))
        self._characters += len(text)
        if self._characters > rules.MOST_CHARACTERS:
            self._drop_excess_text()
            self._stop()

    def _skip(self, tag: str, attributes: Mapping[str, str]) -> bool:
        """Pass over the element if it is not shown, noting what it says about the page."""
        if tag == "script" and attributes.get("type", "").lower() == _JSON_LD:
            self._skipped.append(_JSON_LD)
            return True
        if tag in ("html", "meta"):
            self._note_page_facts(tag, attributes)
        if self._skipped or tag in rules.DROPPED_TAGS or _is_hidden(tag, attributes):
            self._skipped.append(tag)
            return True
        return False

    def _note_page_facts(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag == "html":
            self.snapshot.language = attributes.get("lang", "")
        else:
            name = (attributes.get("property") or attributes.get("name", "")).lower()
            if name in rules.KEPT_METADATA:
                self.snapshot.metadata.setdefault(name, attributes.get("content", ""))

    def _note_skipped_text(self, text: str) -> None:
        if self._skipped[-1] == _JSON_LD:
            self.snapshot.json_ld.append(text)
        elif self._skipped == ["title"] and not self.snapshot.title:
            self.snapshot.title = _SPACES.sub(" ", text).strip(" ")

    def _drop_excess_text(self) -> None:
        last = self._nodes[-1]
        last.text = last.text[: rules.MOST_CHARACTERS - self._characters]
        if not last.text:
            self._nodes.pop()

    def _stop(self) -> None:
        self.snapshot.truncated = True
        raise _FullError


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    # Pages hide their body until a script has run, and a file runs none.
    if tag in rules.TRANSPARENT_TAGS and tag != "tbody":
        return False
    if tag == "iframe" or (tag == "dialog" and "open" not in attributes):
        return True
    if "hidden" in attributes:
        # React streams the late parts of a page like this, and a script then moves them in.
        return not attributes.get("id", "").startswith("S:")
    if tag == "input" and attributes.get("type") == "hidden":
        return True
    return "style" in attributes and _HIDING_STYLE.search(attributes["style"]) is not None


def _is_editable(attributes: Mapping[str, str]) -> bool:
    return "contenteditable" in attributes and attributes["contenteditable"].lower() != "false"


def _keeps_lines(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag == "pre":
        return True
    return "style" in attributes and _LINE_KEEPING_STYLE.search(attributes["style"]) is not None


def _kept(tag: str, attributes: Mapping[str, str], keeps_lines: bool) -> dict[str, str] | None:
    kept = {}
    for name in attributes:
        if name in rules.KEPT_ATTRIBUTES:
            kept[name] = attributes[name][: rules.LONGEST_ATTRIBUTE]
    if tag == "a" and "href" in attributes:
        kept[rules.LINK] = ""
    if keeps_lines:
        kept[rules.KEEPS_LINES] = ""
    return kept or None
