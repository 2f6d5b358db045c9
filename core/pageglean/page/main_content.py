"""The passages that a page is about, without its menus, footers and lists of other pages."""

import re
from functools import cached_property, lru_cache
from itertools import islice

from msgspec import Struct

from pageglean.page.snapshot import Node, Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS

_FURNITURE_TAGS = frozenset(("nav", "footer", "aside", "menu", "dialog", "button", "form"))
_FURNITURE_ROLES = frozenset(
    ("navigation", "contentinfo", "complementary", "banner", "dialog", "menu", "search")
)
_FURNITURE_NAME = re.compile(
    r"nav|menu|footer|sidebar|side-?col|breadcrumb|comment|related|recommend|share|social|promo"
    r"|newsletter|subscri|cookie|consent|modal|popup|popular|trending|ranking|advert|sponsor"
    r"|byline|author|pagination|masthead|outbrain|taboola|(?<![a-z])(?:ads?|rail|tags)(?![a-z])"
)
_MARKED_TAGS = frozenset(
    ("h1", "h2", "h3", "h4", "h5", "h6", "a", "b", "strong", "i", "em", "th", "dt")
)
# A passage shorter than this, in UTF-8 bytes so that Japanese counts in full, is not prose.
_SHORTEST_PROSE = 60
# Wrappers have names such as "has-sidebar", so an element with this much of the prose stays.
_MOST_PROSE_IN_FURNITURE = 0.5
# The main content is the deepest element with this much of the prose.
_PROSE_IN_MAIN = 0.75
# With less prose than this a page is a product, a profile or a listing, and all of it counts.
_LEAST_ARTICLE = 600
_MOST_LINKED = 0.6


class Passage(Struct, gc=False):
    """The text of one block, in runs that each lie within the same headings, links or emphasis."""

    element: int
    runs: list[tuple[str, tuple[str, ...]]]
    size: int = 0
    linked: int = 0
    text: str = ""


class Passages:
    """A page's passages, for several readers that would each walk it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @cached_property
    def everything(self) -> list[Passage]:
        return passages(self.snapshot)

    @cached_property
    def main(self) -> list[Passage]:
        return main_passages(self.snapshot, self.everything)


def passages(snapshot: Snapshot) -> list[Passage]:
    """All of the page's text, in document order."""
    nodes = snapshot.nodes
    blocks = [0] * len(nodes)
    marks: list[tuple[str, ...]] = [()] * len(nodes)
    found: list[Passage] = []
    current, block = Passage(0, []), -1
    for index, node in enumerate(islice(nodes, 1, None), 1):
        tag, parent = node.tag, node.parent
        around = marks[parent]
        if tag:
            marks[index] = (*around, tag) if tag in _MARKED_TAGS and tag not in around else around
            if tag in INLINE_TAGS:
                blocks[index] = blocks[parent]
            else:
                blocks[index], block = index, -1
            continue
        if block != blocks[parent]:
            block = blocks[parent]
            found.append(current := Passage(block, []))
        current.runs.append((node.text, around))
        if shown := node.text.strip():
            size = len(shown) if shown.isascii() else len(shown.encode(errors="replace"))
            current.size += size
            if around and "a" in around:
                current.linked += size
    found = [passage for passage in found if passage.size]
    for passage in found:
        runs = passage.runs
        passage.text = runs[0][0] if len(runs) == 1 else "".join([text for text, _ in runs])
    return found


def main_passages(snapshot: Snapshot, everything: list[Passage] | None = None) -> list[Passage]:
    """The main content, or as much of the page as it takes to have some.

    `everything` is `passages(snapshot)`, for a caller that has it at hand.
    """
    nodes = snapshot.nodes
    everything = passages(snapshot) if everything is None else everything
    content = _without_furniture(nodes, everything)
    prose = _prose_within(nodes, content)
    if prose[0] < _LEAST_ARTICLE:
        unlinked = [passage for passage in content if not _is_link(passage)]
        has_own_text = sum(passage.size for passage in unlinked) >= _SHORTEST_PROSE * 3
        return unlinked if has_own_text else content or everything
    main = max(index for index, size in prose.items() if size >= _PROSE_IN_MAIN * prose[0])
    if nodes[main].tag == "p":
        main = nodes[main].parent
    end = next((i for i in range(main + 1, len(nodes)) if nodes[i].parent < main), len(nodes))
    return [
        passage
        for passage in content
        if (main <= passage.element < end and not _is_link(passage))
        or nodes[passage.element].tag == "h1"
    ]


def _is_link(passage: Passage) -> bool:
    return passage.linked > _MOST_LINKED * passage.size


def _prose_within(nodes: list[Node], found: list[Passage]) -> dict[int, int]:
    """For the root and each node that has any, the size of the prose in and under it."""
    prose = {0: 0}
    for passage in found:
        if passage.size >= _SHORTEST_PROSE and not _is_link(passage):
            at = passage.element
            prose[at] = prose.get(at, 0) + passage.size - passage.linked
            while at and (at := nodes[at].parent) not in prose:
                prose[at] = 0
    for index in sorted(prose, reverse=True)[:-1]:
        prose[nodes[index].parent] += prose[index]
    return prose


def _without_furniture(nodes: list[Node], found: list[Passage]) -> list[Passage]:
    """Only the elements around a passage are looked at, and none within furniture."""
    prose = _prose_within(nodes, found)
    most = _MOST_PROSE_IN_FURNITURE * prose[0]
    is_furniture = {0: False}
    for passage in found:
        path, at = [], passage.element
        while at not in is_furniture:
            path.append(at)
            at = nodes[at].parent
        is_inside = is_furniture[at]
        for at in reversed(path):
            is_inside = is_inside or (prose.get(at, 0) <= most and _looks_like_furniture(nodes[at]))
            is_furniture[at] = is_inside
    return [passage for passage in found if not is_furniture[passage.element]]


def _looks_like_furniture(node: Node) -> bool:
    if node.tag in _FURNITURE_TAGS:
        return True
    if not (attributes := node.attributes):
        return False
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
    return attributes.get("role") in _FURNITURE_ROLES or _is_furniture_name(names)


@lru_cache(maxsize=4096)
def _is_furniture_name(names: str) -> bool:
    return _FURNITURE_NAME.search(names.lower()) is not None
