"""The one form in which every method sees a page.

`html_reader` makes a snapshot from a file and `extension/content/snapshot.js` from the live DOM.
Both follow the rules in `snapshot_rules`.
"""

from typing import NamedTuple

from msgspec import Struct

from pageglean.errors import UnreadablePageError
from pageglean.page.snapshot_rules import MOST_CHARACTERS, MOST_DEPTH, MOST_NODES

NO_PARENT = -1


class Node(Struct, array_like=True, gc=False):
    """An element, which has a `tag`, or a text node, which has none and holds `text`.

    Text is as the document has it, with its white space, so that offsets hold in the live page.
    Neighbouring text nodes may be pieces of one word.
    """

    parent: int
    tag: str
    text: str = ""
    attributes: dict[str, str] | None = None

    def get(self, name: str) -> str:
        """An attribute's value, or the empty string."""
        return self.attributes.get(name, "") if self.attributes else ""

    def has(self, name: str) -> bool:
        return self.attributes is not None and name in self.attributes


class Snapshot(Struct):
    """A page's shown elements and text in document order. Node 0 is the body."""

    nodes: list[Node]
    title: str = ""
    language: str = ""
    """What the page declares, which is often missing or wrong."""
    metadata: dict[str, str] = {}
    json_ld: list[str] = []
    """The text of each JSON-LD script, unparsed and possibly malformed."""
    truncated: bool = False
    """Whether the page went on past the limits of a snapshot."""
    version: int = 1
    """Of the rules that it was made by."""
    view: int = 0
    """How often, in this visit, the page has put another thing in place of the one it showed."""

    def check(self) -> None:
        """Raise unless the nodes are one tree in document order, as all later steps assume."""
        if not self.nodes or self.nodes[0].parent != NO_PARENT or not self.nodes[0].tag:
            raise UnreadablePageError("the snapshot does not begin with a root element")
        # Twice what a reader keeps, so that a later extension may keep more.
        if len(self.nodes) > 2 * MOST_NODES:
            raise UnreadablePageError(f"the snapshot has over {2 * MOST_NODES:,} nodes")
        if sum(len(node.text) for node in self.nodes) > 2 * MOST_CHARACTERS:
            raise UnreadablePageError(f"the snapshot has over {2 * MOST_CHARACTERS:,} characters")
        open_elements = [0]
        for index, node in enumerate(self.nodes[1:], 1):
            while open_elements and open_elements[-1] != node.parent:
                open_elements.pop()
            if not open_elements:
                raise UnreadablePageError(f"node {index} is not inside an open element")
            if node.tag:
                open_elements.append(index)
                if len(open_elements) > 2 * MOST_DEPTH:
                    raise UnreadablePageError(f"the snapshot is over {2 * MOST_DEPTH:,} deep")


class Span(NamedTuple):
    """`nodes[node].text[start:end]`, counted in code points."""

    node: int
    start: int
    end: int
