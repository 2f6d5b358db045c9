"""Blank the secrets in a page before it is read or stored."""

from collections.abc import Iterator
from operator import add

from pageglean.page.snapshot import Node, Snapshot
from pageglean.page.snapshot_rules import INLINE_TAGS
from pageglean_host.history.secret_text import LABEL, secrets_in

MASK = "•"
_CELLS = ("td", "th", "dd")
_ATTRIBUTES_WITH_TEXT = frozenset(("content", "aria-label", "title", "alt"))
_LONGEST_HEADING = 30


def redact_text(text: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(secrets_in(text)):
        if end > done:
            pieces += [text[done:start], MASK * (end - max(start, done))]
            done = end
    return "".join(pieces) + text[done:]


def redact(snapshot: Snapshot) -> None:
    """Mask secrets in place, also those split over several nodes. Every offset stays true."""
    snapshot.title = redact_text(snapshot.title)
    snapshot.json_ld = [redact_text(text) for text in snapshot.json_ld]
    snapshot.metadata = {name: redact_text(text) for name, text in snapshot.metadata.items()}
    pieces = list(_pieces(snapshot.nodes))
    whole = "".join(map(add, pieces, [node.text for node in snapshot.nodes]))
    if (masked := redact_text(whole)) != whole:
        end = 0
        for lead, node in zip(pieces, snapshot.nodes, strict=True):
            end += len(lead) + len(node.text)
            node.text = masked[end - len(node.text) : end]
    _redact_attributes(snapshot.nodes)


def _pieces(nodes: list[Node]) -> Iterator[str]:
    """What comes before each node's text, so that the page reads as lines and cells."""
    headings = _column_headings(nodes)
    block = 0
    for index, node in enumerate(nodes):
        if node.tag and node.tag not in INLINE_TAGS:
            block = index
            yield f"\n{headings[index]}\t" if index in headings else "\n\t"[node.tag in _CELLS]
        elif node.parent < block:
            block = node.parent
            yield "\n"
        else:
            yield ""


def _column_headings(nodes: list[Node]) -> dict[int, str]:
    """The cells under a heading such as "Password", each with that heading."""
    rows: dict[int, list[int]] = {}
    for index, node in enumerate(nodes):
        if node.tag in ("td", "th"):
            rows.setdefault(node.parent, []).append(index)
    labels: dict[int, dict[int, str]] = {}
    headings: dict[int, str] = {}
    for row, cells in rows.items():
        table = nodes[row].parent
        table = nodes[table].parent if nodes[table].tag in ("thead", "tfoot") else table
        if table in labels:
            headings |= {cells[at]: text for at, text in labels[table].items() if at < len(cells)}
            continue
        # Two cells are more often a label and its value, unless both are marked as headings.
        is_header = len(cells) > 2 or all(nodes[cell].tag == "th" for cell in cells)
        texts = enumerate(_first_text(nodes, cell) for cell in cells if is_header)
        labels[table] = {at: text for at, text in texts if LABEL.search(text.lower())}
    return headings


def _first_text(nodes: list[Node], cell: int) -> str:
    inside = (node for node in nodes[cell + 1 : cell + 6] if node.parent >= cell)
    text = next((node.text.strip() for node in inside if node.text.strip()), "")
    return text if len(text) <= _LONGEST_HEADING else ""


def _redact_attributes(nodes: list[Node]) -> None:
    for node in nodes:
        if (attributes := node.attributes) and not _ATTRIBUTES_WITH_TEXT.isdisjoint(attributes):
            for name in _ATTRIBUTES_WITH_TEXT.intersection(attributes):
                if len(attributes[name]) > 8:
                    attributes[name] = redact_text(attributes[name])
