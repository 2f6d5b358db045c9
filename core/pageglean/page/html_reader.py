"""Make a snapshot from HTML text."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from pageglean.page import snapshot_rules as rules
from pageglean.page.html_panels import Panels, is_set_aside
from pageglean.page.html_tree import is_xhtml, parse_html
from pageglean.page.snapshot import NO_PARENT, Node, Snapshot

# Empty and hidden elements make no nodes, but take time to pass over.
MOST_ELEMENTS = 1_000_000
# Where unclosed tags have piled up, the last levels are kept for the tables and lists that follow.
_PILED_UP = rules.MOST_DEPTH - 32
_STRUCTURES = rules.names("table tr td th dl dt dd li")
_HIDING_STYLE = re.compile(r"(?:^|[;\s])display\s*:\s*none", re.IGNORECASE)
_LINE_KEEPING_STYLE = re.compile(r"white-space\s*:\s*(?:pre|break-spaces)", re.IGNORECASE)
_STRIKING_STYLE = re.compile(r"text-decoration(?:-line)?\s*:[^;]*line-through", re.IGNORECASE)
_SPACES = re.compile(f"[{rules.HTML_SPACE}]+")
_SKIPPED_TAGS = rules.DROPPED_TAGS | {"iframe", "frame"}
_MARKUP = ", ".join(f"[{name}]" for name in sorted(rules.MARKUP_ATTRIBUTES))
_WORTH_KEEPING_EMPTY = rules.MARKUP_ATTRIBUTES | rules.LABEL_ATTRIBUTES

Attributes = dict[str, str | None]


def read_html(html: str) -> Snapshot:
    """Read any text as HTML. With no style sheets, only inline styles count."""
    document = parse_html(html)
    builder = _SnapshotBuilder(document, reads_cdata=is_xhtml(html))
    with suppress(_FullError):
        builder.walk()
    _note_declarations(document, builder.snapshot)
    return builder.snapshot


class _FullError(Exception):
    """The snapshot has reached a limit."""


class _Slots(Struct, gc=False):
    """The children of a shadow root's host, by the slot that each asks for."""

    assigned: dict[str, list[LexborNode]]
    outer: "_Slots | None"


class _Scope(Struct, gc=False):
    """Where the content of an open element goes."""

    children: Iterator[LexborNode]
    parent: int = 0
    depth: int = 0
    owns_parent: bool = False
    keeps_lines: bool = False
    is_undrawn: bool = False
    slots: _Slots | None = None


class _SnapshotBuilder:
    def __init__(self, document: LexborHTMLParser, *, reads_cdata: bool) -> None:
        self.snapshot = Snapshot([Node(NO_PARENT, "body")], version=rules.VERSION)
        self._nodes = self.snapshot.nodes
        self._scopes = [_Scope(iter([document.root] if document.root else []))]
        self._panels = Panels(document)
        self._reads_cdata = reads_cdata
        self._has_shadow_roots = document.css_first("template[shadowrootmode]") is not None
        self._characters = self._elements = self._undrawn = 0
        self._after_text = False

    def walk(self) -> None:
        while self._scopes:
            scope = self._scopes[-1]
            for child in scope.children:
                if child.is_element_node:
                    if inner := self._open(child, scope):
                        self._scopes.append(inner)
                        break
                elif scope.is_undrawn:
                    continue
                elif child.is_text_node:
                    self._add_text(child.text_content or "", scope)
                elif self._reads_cdata and (text := child.comment_content or "")[:7] == "[CDATA[":
                    self._add_text(text[7:].removesuffix("]]"), scope)
            else:
                self._close(self._scopes.pop())

    def _open(self, element: LexborNode, outer: _Scope) -> _Scope | None:
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            self._stop()
        tag = element.tag or ""
        if tag in _SKIPPED_TAGS:
            return None
        attributes = element.attributes
        if outer.is_undrawn:
            return self._open_undrawn(element, attributes, outer)
        is_unopened = tag == "details" and "open" not in attributes
        if _is_hidden(tag, attributes):
            if is_set_aside(element):
                return None
            if not self._panels.holds_facts(element):
                has_markup = element.css_first(_MARKUP)
                return self._open_undrawn(element, attributes, outer) if has_markup else None
            is_unopened = True

        inner = self._scope_inside(element, outer)
        most_depth = rules.MOST_DEPTH if tag in _STRUCTURES else _PILED_UP
        if tag in rules.TRANSPARENT_TAGS or outer.depth >= most_depth:
            return inner
        kept = _kept(tag, attributes) if attributes else {}
        style = attributes.get("style")
        if outer.keeps_lines or tag == "pre" or (style and _LINE_KEEPING_STYLE.search(style)):
            inner.keeps_lines = True
            kept[rules.KEEPS_LINES] = ""
        if style and tag not in rules.STRIKING_TAGS and _STRIKING_STYLE.search(style):
            kept[rules.STRUCK] = ""
        if is_unopened:
            kept[rules.UNOPENED] = ""
        self._add_element(tag, kept, inner)
        return None if _is_sealed(tag, attributes) else inner

    def _open_undrawn(
        self, element: LexborNode, attributes: Attributes, outer: _Scope
    ) -> _Scope | None:
        """Of a hidden element, only microdata and RDFa are kept."""
        is_full = self._undrawn >= rules.MOST_UNDRAWN or outer.depth >= _PILED_UP
        if is_full or _is_sealed(element.tag or "", attributes) or is_set_aside(element):
            return None
        inner = _Scope(element.iter(), outer.parent, outer.depth, is_undrawn=True)
        if rules.MARKUP_ATTRIBUTES.isdisjoint(attributes):
            return inner
        kept = _kept(element.tag or "", attributes) | {rules.UNDRAWN: ""}
        if "content" not in kept and not any(child.is_element_node for child in element.iter()):
            kept["content"] = _collapsed(element.text())[: rules.LONGEST_ATTRIBUTE]
        self._undrawn += 1
        self._add_element("meta", kept, inner)
        return inner

    def _scope_inside(self, element: LexborNode, outer: _Scope) -> _Scope:
        children, slots = element.iter(include_text=True), outer.slots
        if self._has_shadow_roots:
            children, slots = _rendered_children(element, slots)
        return _Scope(children, outer.parent, outer.depth, False, outer.keeps_lines, False, slots)

    def _add_element(self, tag: str, kept: dict[str, str], inner: _Scope) -> None:
        self._add(Node(inner.parent, tag, "", kept or None))
        if tag not in rules.INLINE_TAGS:
            self._after_text = False
        inner.parent, inner.owns_parent = len(self._nodes) - 1, True
        inner.depth += 1

    def _close(self, scope: _Scope) -> None:
        if not scope.owns_parent:
            return
        node = self._nodes[scope.parent]
        if node.tag not in rules.INLINE_TAGS:
            self._after_text = False
        is_empty = node is self._nodes[-1] and node.tag not in rules.KEPT_WHEN_EMPTY
        if is_empty and _WORTH_KEEPING_EMPTY.isdisjoint(node.attributes or ()):
            self._nodes.pop()

    def _add_text(self, text: str, scope: _Scope) -> None:
        if text.strip(rules.HTML_SPACE):
            self._after_text = True
        elif self._after_text and text:
            self._after_text = False
            text = "\n" if scope.keeps_lines and "\n" in text else " "
        else:
            return
        room = rules.MOST_CHARACTERS - self._characters
        self._characters += len(text)
        if room:
            self._add(Node(scope.parent, "", text[:room]))
        if len(text) > room:
            self._stop()

    def _add(self, node: Node) -> None:
        if len(self._nodes) >= rules.MOST_NODES:
            self._stop()
        self._nodes.append(node)

    def _stop(self) -> None:
        self.snapshot.truncated = True
        raise _FullError


def _rendered_children(
    element: LexborNode, slots: _Slots | None
) -> tuple[Iterator[LexborNode], _Slots | None]:
    """A declared shadow root takes the place of its host's children, which fill its slots."""
    if slots and element.tag == "slot":
        filling = slots.assigned.pop(element.attrs.sget("name"), None)
        if filling:
            return iter(filling), slots.outer
    children = list(element.iter(include_text=True))
    root = next(filter(_is_shadow_root, children), None)
    if root is None:
        return iter(children), slots
    assigned: dict[str, list[LexborNode]] = {}
    for child in children:
        if child is not root and not child.is_comment_node:
            name = child.attrs.sget("slot") if child.is_element_node else ""
            assigned.setdefault(name, []).append(child)
    return root.template_fragments()[0].iter(include_text=True), _Slots(assigned, slots)


def _is_shadow_root(node: LexborNode) -> bool:
    return node.tag == "template" and node.attrs.sget("shadowrootmode").lower() in (
        "open",
        "closed",
    )


def _note_declarations(document: LexborHTMLParser, snapshot: Snapshot) -> None:
    if title := document.css_first("title:not(svg *)"):
        snapshot.title = _collapsed(title.text())
    if document.root:
        snapshot.language = document.root.attrs.sget("lang")
    for meta in document.css("meta"):
        name = (meta.attrs.sget("property") or meta.attrs.sget("name")).lower()
        if name in rules.KEPT_METADATA:
            snapshot.metadata.setdefault(name, meta.attrs.sget("content"))
    snapshot.json_ld = [
        each.text() for each in document.css('script[type="application/ld+json" i]')
    ]


def _collapsed(text: str) -> str:
    return _SPACES.sub(" ", text).strip(" ")


def _is_hidden(tag: str, attributes: Attributes) -> bool:
    if tag == "dialog" and "open" not in attributes:
        return True
    # Pages hide their body until a script has run, and a file runs none.
    if not attributes or (tag in rules.TRANSPARENT_TAGS and tag != "tbody"):
        return False
    if "hidden" in attributes:
        # React streams the late parts of a page like this, and a script then moves them in.
        return not (attributes.get("id") or "").startswith("S:")
    if tag == "input" and attributes.get("type") == "hidden":
        return True
    return "style" in attributes and _HIDING_STYLE.search(attributes["style"] or "") is not None


def _is_sealed(tag: str, attributes: Attributes) -> bool:
    """It holds what the user typed or chose."""
    editable = attributes.get("contenteditable", "false") or ""
    return tag in rules.FIELD_TAGS or editable.lower() != "false"


def _kept(tag: str, attributes: Attributes) -> dict[str, str]:
    kept = {}
    if tag == "meta" and rules.PAGE_PROPERTY.match(attributes.get("property") or ""):
        attributes = {name: value for name, value in attributes.items() if name != "property"}
    for name, value in attributes.items():
        value = value or ""
        if name in rules.KEPT_ATTRIBUTES:
            kept[name] = value[: rules.LONGEST_ATTRIBUTE]
        elif name == "href":
            if tag == "a":
                kept[rules.LINK] = ""
            elif tag == "link" and rules.TERM_ADDRESS.match(value):
                kept["content"] = value[: rules.LONGEST_ATTRIBUTE]
        elif name in rules.LABEL_ATTRIBUTES and _is_rating(value):
            kept[name] = value
    return kept


def _is_rating(label: str) -> bool:
    return len(label) <= rules.LONGEST_LABEL and rules.RATING.search(label) is not None
