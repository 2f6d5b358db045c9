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
_DIGIT = re.compile("[0-9]")
_SKIPPED_TAGS = rules.DROPPED_TAGS | {"iframe", "frame"}
# Only with one of these can an element be hidden, sealed, transparent or styled.
_UNUSUAL_TAGS = rules.names("details dialog pre") | rules.FIELD_TAGS | rules.TRANSPARENT_TAGS
_UNUSUAL_ATTRIBUTES = rules.names("hidden style contenteditable")
_MARKUP = ", ".join(f"[{name}]" for name in sorted(rules.MARKUP_ATTRIBUTES))
_WORTH_KEEPING_EMPTY = rules.MARKUP_ATTRIBUTES | rules.LABEL_ATTRIBUTES
# The children of a field or an editor, which stays although it then seems empty.
_SEALED: Iterator[LexborNode] = iter(())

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
    slots: _Slots | None = None


class _SnapshotBuilder:
    def __init__(self, document: LexborHTMLParser, *, reads_cdata: bool) -> None:
        self.snapshot = Snapshot([Node(NO_PARENT, "body")], version=rules.VERSION)
        self._nodes = self.snapshot.nodes
        self._document = document
        self._panels = Panels(document)
        self._reads_cdata = reads_cdata
        self._has_shadow_roots = document.css_first("template[shadowrootmode]") is not None
        self._elements = self._undrawn = 0

    def walk(self) -> None:
        """Every node passes through this loop, so the ordinary element costs no call."""
        nodes, root = self._nodes, self._document.root
        scopes = [_Scope(iter([root] if root else []))]
        room, after_text = rules.MOST_CHARACTERS, False
        while scopes:
            scope = scopes[-1]
            for child in scope.children:
                if child.is_element_node:
                    self._elements += 1
                    if self._elements > MOST_ELEMENTS:
                        self._stop()
                    tag = child.tag or ""
                    if tag in _SKIPPED_TAGS:
                        continue
                    attributes, count = child.attributes, len(nodes)
                    if (
                        tag in _UNUSUAL_TAGS
                        or self._has_shadow_roots
                        or scope.keeps_lines
                        or scope.depth >= _PILED_UP
                        or count >= rules.MOST_NODES
                        or not _UNUSUAL_ATTRIBUTES.isdisjoint(attributes)
                    ):
                        inner = self._open(child, tag, attributes, scope)
                        if inner is None:
                            continue
                    else:
                        kept = _kept(tag, attributes) if attributes else None
                        nodes.append(Node(scope.parent, tag, "", kept or None))
                        inner = _Scope(child.iter(True), count, scope.depth + 1, True)
                    if after_text and inner.owns_parent and tag not in rules.INLINE_TAGS:
                        after_text = False
                    scopes.append(inner)
                    break
                text = child.text_content if child.is_text_node else self._cdata(child)
                if not text:
                    continue
                if text.strip(rules.HTML_SPACE):
                    after_text = True
                elif after_text:
                    after_text = False
                    text = "\n" if scope.keeps_lines and "\n" in text else " "
                else:
                    continue
                if len(text) > room or len(nodes) >= rules.MOST_NODES:
                    self._end_with(text[:room], scope)
                room -= len(text)
                nodes.append(Node(scope.parent, "", text))
            else:
                if scopes.pop().owns_parent:
                    node = nodes[scope.parent]
                    if after_text and node.tag not in rules.INLINE_TAGS:
                        after_text = False
                    if node is nodes[-1] and scope.children is not _SEALED:
                        self._drop_if_empty(node)

    def _open(
        self, element: LexborNode, tag: str, attributes: Attributes, outer: _Scope
    ) -> _Scope | None:
        is_unopened = tag == "details" and "open" not in attributes
        if _is_hidden(tag, attributes):
            if is_set_aside(element):
                return None
            if not self._panels.holds_facts(element):
                if element.css_first(_MARKUP):
                    self._add_undrawn(element, outer)
                return None
            is_unopened = True

        children, slots = self._children_of(element, outer.slots)
        inner = _Scope(children, outer.parent, outer.depth, False, outer.keeps_lines, slots)
        most_depth = rules.MOST_DEPTH if tag in _STRUCTURES else _PILED_UP
        if tag in rules.TRANSPARENT_TAGS or outer.depth >= most_depth:
            return inner
        kept = _kept(tag, attributes)
        style = attributes.get("style")
        if outer.keeps_lines or tag == "pre" or (style and _LINE_KEEPING_STYLE.search(style)):
            inner.keeps_lines = True
            kept[rules.KEEPS_LINES] = ""
        if style and tag not in rules.STRIKING_TAGS and _STRIKING_STYLE.search(style):
            kept[rules.STRUCK] = ""
        if is_unopened:
            kept[rules.UNOPENED] = ""
        if _is_sealed(tag, attributes):
            inner.children = _SEALED
        self._add_element(tag, kept, inner)
        return inner

    def _children_of(
        self, element: LexborNode, slots: _Slots | None
    ) -> tuple[Iterator[LexborNode], _Slots | None]:
        if self._has_shadow_roots:
            return _rendered_children(element, slots)
        return element.iter(include_text=True), slots

    def _add_undrawn(self, hidden: LexborNode, outer: _Scope) -> None:
        """Of a hidden element, only microdata and RDFa are kept."""
        scopes = [_Scope(iter([hidden]), outer.parent, outer.depth)]
        while scopes and self._undrawn < rules.MOST_UNDRAWN:
            scope = scopes[-1]
            if (element := next(scope.children, None)) is None:
                if scopes.pop().owns_parent:
                    self._drop_if_empty(self._nodes[scope.parent])
                continue
            tag, attributes = element.tag or "", element.attributes
            is_passed = (
                not element.is_element_node or tag in _SKIPPED_TAGS or scope.depth >= _PILED_UP
            )
            if is_passed or _is_sealed(tag, attributes) or is_set_aside(element):
                continue
            scopes.append(_Scope(element.iter(), scope.parent, scope.depth))
            if not rules.MARKUP_ATTRIBUTES.isdisjoint(attributes):
                kept = _kept(tag, attributes) | {rules.UNDRAWN: ""}
                if "content" not in kept and not any(c.is_element_node for c in element.iter()):
                    kept["content"] = _collapsed(element.text())[: rules.LONGEST_ATTRIBUTE]
                self._undrawn += 1
                self._add_element("meta", kept, scopes[-1])

    def _add_element(self, tag: str, kept: dict[str, str], inner: _Scope) -> None:
        if len(self._nodes) >= rules.MOST_NODES:
            self._stop()
        self._nodes.append(Node(inner.parent, tag, "", kept or None))
        inner.parent, inner.owns_parent = len(self._nodes) - 1, True
        inner.depth += 1

    def _drop_if_empty(self, node: Node) -> None:
        is_empty = node is self._nodes[-1] and node.tag not in rules.KEPT_WHEN_EMPTY
        if is_empty and _WORTH_KEEPING_EMPTY.isdisjoint(node.attributes or ()):
            self._nodes.pop()

    def _cdata(self, node: LexborNode) -> str:
        text = (node.comment_content or "") if self._reads_cdata else ""
        return text[7:].removesuffix("]]") if text.startswith("[CDATA[") else ""

    def _end_with(self, text: str, scope: _Scope) -> None:
        if text and len(self._nodes) < rules.MOST_NODES:
            self._nodes.append(Node(scope.parent, "", text))
        self._stop()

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
        if name in rules.KEPT_ATTRIBUTES:
            kept[name] = value[: rules.LONGEST_ATTRIBUTE] if value else ""
        elif name == "href":
            if tag == "a":
                kept[rules.LINK] = ""
            elif tag == "link" and value and rules.TERM_ADDRESS.match(value):
                kept["content"] = value[: rules.LONGEST_ATTRIBUTE]
        elif name in rules.LABEL_ATTRIBUTES and value and _is_rating(value):
            kept[name] = value
    return kept


def _is_rating(label: str) -> bool:
    # The digit rules out most labels far sooner than the whole pattern does.
    may_be = len(label) <= rules.LONGEST_LABEL and _DIGIT.search(label)
    return bool(may_be and rules.RATING.search(label))
