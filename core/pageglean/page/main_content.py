"""The passages that a page is about, without its menus, footers and lists of other pages."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from pageglean.page.snapshot import Node, Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS

_FURNITURE_TAGS = frozenset(("nav", "footer", "aside", "menu", "dialog", "button", "form"))
_FURNITURE_ROLES = frozenset(
    ("navigation", "contentinfo", "complementary", "banner", "dialog", "menu", "search")
)
_FURNITURE_NAME = re.compile(
    r"nav|menu|footer|sidebar|side-?col|breadcrumb|comment|related|recommend|share|social|promo"
    r"|newsletter|subscri|cookie|consent|modal|popup|popular|trending|ranking|advert|sponsor"
    r"|byline|author|pagination|masthead|outbrain|taboola|(?<![a-z])(?:ads?|rail|tags)(?![a-z])",
    re.IGNORECASE,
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


@dataclass(slots=True)
class Passage:
    """The text of one block, in runs that each lie within the same headings, links or emphasis."""

    element: int
    runs: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    size: int = 0
    linked: int = 0

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.runs)


def passages(snapshot: Snapshot) -> list[Passage]:
    """All of the page's text, in document order."""
    nodes = snapshot.nodes
    blocks = [0] * len(nodes)
    marks: list[tuple[str, ...]] = [()] * len(nodes)
    found: list[Passage] = []
    current: Passage | None = None
    for index, node in enumerate(nodes):
        if not index:
            continue
        tag, around = node.tag, marks[node.parent]
        if tag:
            marks[index] = (*around, tag) if tag in _MARKED_TAGS and tag not in around else around
            if tag in INLINE_TAGS:
                blocks[index] = blocks[node.parent]
            else:
                blocks[index], current = index, None
            continue
        if current is None or current.element != blocks[node.parent]:
            current = Passage(blocks[node.parent])
            found.append(current)
        size = len(node.text.strip().encode(errors="replace"))
        current.runs.append((node.text, around))
        current.size += size
        current.linked += size if "a" in around else 0
    return [passage for passage in found if passage.size]


def main_passages(snapshot: Snapshot, everything: list[Passage] | None = None) -> list[Passage]:
    """The main content, or as much of the page as it takes to have some.

    `everything` is `passages(snapshot)`, for a caller that has it at hand.
    """
    nodes = snapshot.nodes
    everything = passages(snapshot) if everything is None else everything
    is_furniture = _furniture(nodes, _prose_within(nodes, everything))
    content = [passage for passage in everything if not is_furniture[passage.element]]
    prose = _prose_within(nodes, content)
    if prose[0] < _LEAST_ARTICLE:
        unlinked = [passage for passage in content if not _is_link(passage)]
        has_own_text = sum(passage.size for passage in unlinked) >= _SHORTEST_PROSE * 3
        return unlinked if has_own_text else content or everything
    main = max(index for index, size in enumerate(prose) if size >= _PROSE_IN_MAIN * prose[0])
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


def _prose_within(nodes: list[Node], found: list[Passage]) -> list[int]:
    """For each node, the size of the prose in and under it."""
    prose = [0] * len(nodes)
    for passage in found:
        if passage.size >= _SHORTEST_PROSE and not _is_link(passage):
            prose[passage.element] += passage.size - passage.linked
    for index in range(len(nodes) - 1, 0, -1):
        if prose[index]:
            prose[nodes[index].parent] += prose[index]
    return prose


def _furniture(nodes: list[Node], prose: list[int]) -> list[bool]:
    most = _MOST_PROSE_IN_FURNITURE * prose[0]
    is_furniture = [False] * len(nodes)
    for index, node in enumerate(nodes):
        if index and node.tag:
            is_furniture[index] = is_furniture[node.parent] or (
                prose[index] <= most and _looks_like_furniture(node)
            )
    return is_furniture


def _looks_like_furniture(node: Node) -> bool:
    if node.tag in _FURNITURE_TAGS:
        return True
    if not (attributes := node.attributes):
        return False
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
    return attributes.get("role") in _FURNITURE_ROLES or _is_furniture_name(names)


@lru_cache(maxsize=4096)
def _is_furniture_name(names: str) -> bool:
    return _FURNITURE_NAME.search(names) is not None
