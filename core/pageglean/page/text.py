"""A snapshot as plain text, for searching and for reading a page whose link is dead."""

from pageglean.page.snapshot import Node, Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS, KEEPS_LINES

_MENU_TAGS = frozenset({"nav", "footer"})
_MENU_ROLES = frozenset({"navigation", "contentinfo"})
_CELL_TAGS = frozenset({"td", "th"})


def plain_text(snapshot: Snapshot) -> str:
    """A line for each paragraph or table row, without the menus and footers marked as such."""
    nodes = snapshot.nodes
    # For each element, the block that its text flows in, or None inside a menu.
    blocks: dict[int, int | None] = {0: 0}
    lines: list[list[str]] = [[]]
    current_block = 0
    for index, node in enumerate(nodes):
        block = blocks.get(node.parent)
        if block is None:
            continue
        if not node.tag:
            if block != current_block:
                lines.append([])
                current_block = block
            first, *rest = _own_lines(node, nodes[node.parent])
            lines[-1].append(first)
            lines.extend([line] for line in rest)
        elif node.tag in INLINE_TAGS:
            blocks[index] = block
        elif node.tag in _CELL_TAGS:
            blocks[index] = block
            lines[-1].append(" ")
        elif node.tag not in _MENU_TAGS and node.get("role") not in _MENU_ROLES:
            blocks[index] = current_block = index
            lines.append([])
    return "\n".join(filter(None, (" ".join("".join(line).split()) for line in lines)))


def _own_lines(text: Node, parent: Node) -> list[str]:
    return text.text.split("\n") if parent.has(KEEPS_LINES) else [text.text]
