"""From a snapshot to its attributes and values."""

from pageglean.attributes.pair import Extraction, Method, Pair
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import Kind
from pageglean.page.snapshot import Snapshot

_NEVER = Hint.CODE | Hint.NAVIGATION | Hint.FOOTER | Hint.LINK | Hint.TITLE


def extract(snapshot: Snapshot, method: Method = "full") -> Extraction:
    """The pairs on a page, in page order: header cells, terms and labels before a colon."""
    blocks = Blocks(snapshot)
    pairs = []
    for label in range(len(blocks) - 1):
        hints = int(blocks.inherited[blocks.node[label]])
        following = int(blocks.inherited[blocks.node[label + 1]])
        is_marked = int(blocks.after[label]) & (Kind.COLON | Kind.CLOSING) or (
            hints & (Hint.HEADER_CELL | Hint.TERM)
            and following & (Hint.DATA_CELL | Hint.DEFINITION)
        )
        is_short = len(blocks.texts[label]) <= 30
        if is_marked and is_short and blocks.opens_line[label] and not hints & _NEVER:
            stop = int(blocks.line_starts[blocks.line[label + 1] + 1])
            name, value = blocks.extent(label, label + 1), blocks.extent(label + 1, stop)
            texts = blocks.shown(*name), blocks.shown(*value)
            pairs.append(Pair(*texts, "page", 0.7, blocks.spans(*name), blocks.spans(*value)))
    return Extraction(pairs)
