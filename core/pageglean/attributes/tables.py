"""A page's tables and definition lists as rows of cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from msgspec import Struct

from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint

# Spans are followed this far across, so that absurd ones cost nothing.
_MOST_COLUMNS = 64
_HEADER = (Hint.HEADER_CELL | Hint.TERM).value
_CELL = (Hint.HEADER_CELL | Hint.DATA_CELL).value
_LIST_PART = (Hint.TERM | Hint.DEFINITION).value


class Cell(Struct, gc=False):
    """The blocks from `first` up to `stop`, which may be none."""

    first: int
    stop: int
    is_header: bool
    column: int = 0
    width: int = 1
    height: int = 1

    @property
    def is_empty(self) -> bool:
        return self.first == self.stop


@dataclass(frozen=True, slots=True)
class Table:
    """A cell that spans rows is listed in the first of them only."""

    rows: list[list[Cell]]
    is_list: bool = False


def read_tables(blocks: Blocks) -> list[Table]:
    """Every table, ARIA grid and `dl`. One inside another's cell is a table of its own."""
    return [*_grids(blocks), *_definition_lists(blocks)]


def cells_below(tables: list[Table]) -> dict[int, list[tuple[Cell, Cell]]]:
    """For the last block of each cell that may head a column: the cells under it, and the first
    cell of the row of each."""
    below: dict[int, list[tuple[Cell, Cell]]] = {}
    for table in tables:
        heads: dict[int, Cell] = {}
        for row in () if table.is_list else table.rows:
            if len(row) < 2:
                continue
            if not heads or all(cell.is_header or cell.is_empty for cell in row):
                heads = {cell.column: cell for cell in row if not cell.is_empty}
                continue
            for cell in row:
                if cell.column in heads and not cell.is_empty:
                    below.setdefault(heads[cell.column].stop - 1, []).append((cell, row[0]))
    return below


def _grids(blocks: Blocks) -> Iterator[Table]:
    tree = blocks.tree
    elements = np.flatnonzero(tree.hints & _CELL)
    if not len(elements):
        return
    rows = tree.parent[elements]
    owners = tree.nearest(~tree.has_tag(("thead", "tfoot", "form")))[tree.parent[rows]]
    order = np.lexsort((rows, owners))
    found = zip(
        owners[order].tolist(), rows[order].tolist(), _cells(blocks, elements[order]), strict=True
    )
    for _, in_table in groupby(found, lambda entry: entry[0]):
        table = [[cell for *_, cell in row] for _, row in groupby(in_table, lambda entry: entry[1])]
        _assign_columns(table)
        yield Table(table)


def _definition_lists(blocks: Blocks) -> Iterator[Table]:
    tree = blocks.tree
    elements = np.flatnonzero(tree.hints & _LIST_PART)
    if not len(elements):
        return
    lists: dict[int, list[list[Cell]]] = {}
    owners = tree.nearest(tree.has_tag(("dl",)))[elements].tolist()
    for owner, cell in zip(owners, _cells(blocks, elements), strict=True):
        rows = lists.setdefault(owner, [])
        if cell.is_header:
            rows.append([cell])
        elif rows and len(rows[-1]) == 1:
            rows[-1].append(Cell(cell.first, cell.stop, is_header=False, column=1))
        elif rows:
            rows[-1][1].stop = cell.stop
    yield from (Table(rows, is_list=True) for rows in lists.values() if rows)


def _cells(blocks: Blocks, elements: np.ndarray) -> Iterator[Cell]:
    nodes = blocks.tree.nodes
    for element, first, stop, is_header in zip(
        elements.tolist(),
        blocks.first_in[elements].tolist(),
        blocks.stop_in[elements].tolist(),
        (blocks.tree.hints[elements] & _HEADER > 0).tolist(),
        strict=True,
    ):
        cell = Cell(first, stop, is_header)
        if attributes := nodes[element].attributes:
            if "colspan" in attributes:
                cell.width = min(_span(attributes["colspan"]), _MOST_COLUMNS)
            if "rowspan" in attributes:
                cell.height = _span(attributes["rowspan"])
        yield cell


def _span(text: str) -> int:
    digits = text.strip()[:6]
    return max(int(digits), 1) if digits.isdecimal() else 1


def _assign_columns(rows: list[list[Cell]]) -> None:
    free_from_row: dict[int, int] = {}
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while free_from_row.get(column, 0) > number:
                column += 1
            cell.column = column
            column += cell.width
            if cell.height > 1:
                for covered in range(cell.column, min(column, _MOST_COLUMNS)):
                    free_from_row[covered] = number + cell.height
