"""A page's JSON-LD, microdata and RDFa, as items of one form: JSON-LD without its indirections."""

import html
import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.snapshot import Node, Snapshot

Item = dict[str, Any]

# What these hold may be the page's subject. A list's elements and a product's relatives are not.
_HOLDERS = ("@graph", "mainEntity", "about", "itemOffered", "itemReviewed", "dataFeedElement")
_MOST_ITEMS = 200
_MOST_ELEMENTS = 2000
_MOST_VALUES = 100
_LONGEST_VALUE = 200
_OPENING = re.compile(r"[\[{](?=\s*[\"{])")
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_TAG = re.compile(r"</?[a-z][^<>]{0,200}>")
_PREFIX = re.compile(r".*[/:#]")


class Items:
    def __init__(self, snapshot: Snapshot, blocks: Blocks) -> None:
        self._by_id: dict[str, Item] = {}
        roots = [value for script in snapshot.json_ld for value in self._parse(script)]
        self.all = list(islice(_with_held(roots), _MOST_ITEMS))
        self.all += islice(_with_held(_in_attributes(snapshot.nodes, blocks)), _MOST_ITEMS)

    def values(self, item: Item, name: str) -> list[Any]:
        """A property's values, with `@id` followed and `@value` unwrapped."""
        value = item.get(name)
        found = []
        for each in value[:_MOST_VALUES] if isinstance(value, list) else [value]:
            if isinstance(each, dict) and isinstance(each.get("@id"), str):
                each = self._by_id.get(each["@id"], {}) | each
            if isinstance(each, dict) and "@value" in each:
                each = each["@value"]
            if each is not None:
                found.append(each)
        return found

    def parts(self, item: Item, name: str) -> list[Item]:
        return [value for value in self.values(item, name) if isinstance(value, dict)]

    def texts(self, item: Item, name: str) -> list[str]:
        """An item, such as an author, stands for its name."""
        plain = (
            next(iter(self.values(value, "name")), "") if isinstance(value, dict) else value
            for value in self.values(item, name)
        )
        return list(dict.fromkeys(filter(None, map(_as_text, plain))))

    def text(self, item: Item, *names: str) -> str:
        """The first text of the first of the properties that has one."""
        return next((text for name in names for text in self.texts(item, name)), "")

    def _parse(self, script: str) -> Iterator[object]:
        """Passes over what the JSON is wrapped in, such as CDATA or a comment."""
        decoder = json.JSONDecoder(strict=False, parse_float=str, object_hook=self._note)
        for is_mended in (False, True):
            text = _TRAILING_COMMA.sub("", script) if is_mended else script
            opening, count = _OPENING.search(text), 0
            try:
                while opening and count < _MOST_ITEMS:
                    value, end = decoder.raw_decode(text, opening.start())
                    yield value
                    opening, count = _OPENING.search(text, end), count + 1
            except (ValueError, RecursionError):
                if not count:
                    continue
            return

    def _note(self, item: Item) -> Item:
        if len(item) > 1 and isinstance(name := item.get("@id"), str):
            self._by_id[name] = item | self._by_id.get(name, {})
        return item


def types_of(item: Item) -> list[str]:
    """In lower case, without their vocabulary."""
    types = item.get("@type")
    listed = types if isinstance(types, list) else [types]
    names = (name for text in listed if isinstance(text, str) for name in text.split())
    return [_PREFIX.sub("", name.rstrip("/")).lower() for name in names]


def _with_held(roots: list[Any]) -> Iterator[Item]:
    waiting = roots[::-1]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value[::-1]
        elif isinstance(value, dict):
            yield value
            waiting += [value[key] for key in _HOLDERS if key in value]


def _in_attributes(nodes: list[Node], blocks: Blocks) -> list[Item]:
    """Microdata and RDFa. The first item takes the properties that are in no scope."""
    marked = np.flatnonzero(blocks.tree.hints & Hint.MARKED_UP.value)[:_MOST_ELEMENTS]
    roots: list[Item] = [{}]
    scopes = [(len(nodes), roots[0])]
    for index in marked.tolist():
        node = nodes[index]
        while scopes[-1][0] < index:
            scopes.pop()
        owner, names = scopes[-1][1], (node.get("itemprop") or node.get("property")).split()
        value: Item | str
        if node.has("itemscope") or node.has("itemtype") or node.has("typeof"):
            value = {"@type": node.get("itemtype") or node.get("typeof")}
            scopes.append((blocks.tree.last.item(index), value))
            if not names or owner is roots[0]:
                roots.append(value)
        else:
            value = node.get("content") or node.get("datetime") or _text_in(blocks, index)
        for name in names:
            owner.setdefault(_PREFIX.sub("", name), []).append(value)
    return roots if roots[0] else roots[1:]


def _text_in(blocks: Blocks, element: int) -> str:
    last = min(blocks.tree.last.item(element), element + _MOST_VALUES)
    return "".join(
        node.text[: 4 * _LONGEST_VALUE] for node in blocks.tree.nodes[element : last + 1]
    )


def _as_text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        return ""
    text = _TAG.sub(" ", html.unescape(str(value)[: 10 * _LONGEST_VALUE]))
    # JSON can spell a lone surrogate, which nothing can store.
    text = " ".join(text.encode(errors="replace").decode().split())
    return text if len(text) <= _LONGEST_VALUE else ""
