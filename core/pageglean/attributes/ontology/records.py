"""Records: what one table says about one thing."""

from collections import defaultdict
from dataclasses import dataclass

from pageglean.attributes.ontology.model import Knowledge
from pageglean.attributes.ontology.structure import Layout, entries, layout_chances, observe
from pageglean.attributes.tables import Cell, Table, read_tables
from pageglean.attributes.words import key_of
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint

LONGEST_ATTRIBUTE = 60
# A long listing repeats one schema, and its first rows show it.
_MOST_SUBJECTS = 3
# Keeps the cost flat when a cell holds a whole page.
_BLOCKS_READ, _CHARACTERS_READ = 12, 2000
_SURE = 0.9
_NOT_CONTENT = (Hint.NAVIGATION | Hint.FOOTER | Hint.CODE).value


@dataclass(frozen=True, slots=True)
class Record:
    pairs: list[tuple[str, str]]
    source: str = ""
    """Where it is from, so that no one source outweighs the rest."""
    kind: str = ""
    """Used only to name the class that the record falls in."""


def table_records(blocks: Blocks, table: Table, layout: Layout) -> list[list[tuple[str, str]]]:
    """The attributes and values of each subject of a table."""
    by_subject: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for attribute, values, subjects in entries(table, layout):
        name = cell_text(blocks, attribute)
        if len(name) > LONGEST_ATTRIBUTE or not key_of(name).strip("0 "):
            continue
        if blocks.hints[attribute.first] & _NOT_CONTENT:
            continue
        cells = values if subjects else [Cell(values[0].first, values[-1].stop, is_header=False)]
        for subject, cell in enumerate(cells[:_MOST_SUBJECTS]):
            if not cell.is_empty:
                by_subject[subject].append((name, cell_text(blocks, cell)))
    return [pairs for pairs in by_subject.values() if len(pairs) > 1]


def page_records(blocks: Blocks, knowledge: Knowledge) -> list[list[tuple[str, str]]]:
    """The records of those tables on a page whose layout is beyond doubt."""
    records = []
    for table in read_tables(blocks):
        chances = layout_chances(observe(blocks, table), knowledge.strings, knowledge.traits)
        for layout, chance in chances.items():
            if chance >= _SURE:
                records += table_records(blocks, table, layout)
    return records


def cell_text(blocks: Blocks, cell: Cell) -> str:
    if cell.is_empty:
        return ""
    start, end = blocks.extent(cell.first, min(cell.stop, cell.first + _BLOCKS_READ))
    return blocks.shown(start, min(end, start + _CHARACTERS_READ)).rstrip()
