"""A labelled pair, in the text that the page shows for it."""

import re

from pageglean.attributes.pair import Pair
from pageglean.attributes.readings import Reading
from pageglean.page.blocks import Blocks

_RAISED_DIGITS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_DIGITS = re.compile(r"\d\d+")


def shown_pair(blocks: Blocks, reading: Reading) -> Pair:
    label, value = blocks.extent(*reading.label), _trimmed(blocks, *blocks.extent(*reading.value))
    spans = blocks.spans(*value)
    return Pair(
        blocks.shown(*label),
        _with_raised_digits(blocks, *value) if len(spans) > 1 else blocks.shown(*value),
        "page",
        round(reading.confidence, 3),
        blocks.spans(*label),
        spans,
        reading.subject,
    )


def _trimmed(blocks: Blocks, start: int, end: int) -> tuple[int, int]:
    """Without the mark that ends an item of a list, or the remark that holds the pair."""
    text = blocks.text[start:end]
    is_in_remark = text[-1] in ")）" and "(" not in text and "（" not in text
    if is_in_remark or text[-1] in ",;、":
        return start, start + (len(text[:-1].rstrip()) or len(text))
    return start, end


def _with_raised_digits(blocks: Blocks, start: int, end: int) -> str:
    """`$329` with a footnote mark is not `$3291`."""
    nodes, pieces, at = blocks.tree.nodes, [], start
    for match in _DIGITS.finditer(blocks.text, start, end):
        last = blocks.spans(*match.span())[-1]
        raised = match.end() - (last.end - last.start)
        if raised > match.start() and nodes[nodes[last.node].parent].tag == "sup":
            pieces += [
                blocks.shown(at, raised),
                blocks.text[raised : match.end()].translate(_RAISED_DIGITS),
            ]
            at = match.end()
    return "".join([*pieces, blocks.shown(at, end)])
