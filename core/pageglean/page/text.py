"""A snapshot as plain text, for searching and for reading a page whose link is dead."""

from pageglean.page.snapshot import Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS, KEEPS_LINES

_MENU_TAGS = frozenset({"nav", "footer"})
_MENU_ROLES = frozenset({"navigation", "contentinfo"})
_CELL_TAGS = frozenset({"td", "th"})


def plain_text(snapshot: Snapshot) -> str:
    """A line for each paragraph or table row, without the menus and footers marked as such."""
    nodes = snapshot.nodes
    # For each element, the block that its text flows in, or None inside a menu.
    blocks: dict[int, int | None] = {0: 0}
    pieces: list[str] = []
    current_block = 0
    for index, node in enumerate(nodes):
        block = blocks.get(node.parent)
        if block is None:
            continue
        if not node.tag:
            if block != current_block:
                pieces.append("\n")
                current_block = block
            text = node.text
            is_wrapped = "\n" in text and not nodes[node.parent].has(KEEPS_LINES)
            pieces.append(text.replace("\n", " ") if is_wrapped else text)
        elif node.tag in INLINE_TAGS:
            blocks[index] = block
        elif node.tag in _CELL_TAGS:
            blocks[index] = block
            pieces.append(" ")
        elif node.tag not in _MENU_TAGS and node.get("role") not in _MENU_ROLES:
            blocks[index] = current_block = index
            pieces.append("\n")
    lines = filter(None, "".join(pieces).split("\n"))
    return "\n".join(filter(None, map(" ".join, map(str.split, lines))))
