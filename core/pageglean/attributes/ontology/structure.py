"""Where a table keeps its attributes, decided without labels.

Each layout says which cells are attributes. Its score is the sum of those cells' log-odds of being
one, so a layout table, which has none, scores zero. Expectation-maximisation learns the log-odds
from how all tables together use each string and each trait.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from pageglean.attributes.ontology.model import Usage
from pageglean.attributes.tables import Cell, Table
from pageglean.attributes.words import NUMBER, key_of
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_hints import Hint
from pageglean.page.blocks_separators import Kind

# A table must earn its attributes: this is the log-odds that it only lays out the page.
_LAYOUT_TABLE_PRIOR = 2.0
# The first guess, which also settles which of the two roles is called "attribute".
_FIRST_TRAITS = {"header": 2.0, "plain": -0.2, "digit": -1.0, "long": -2.0, "colon": 2.0}
_ROUNDS = 5
# Traits overlap, so their log-odds would overcount if simply added.
_TRAIT_WEIGHT = 0.6
_MOST_ODDS = 4.0
# Rows further down say nothing new about the layout.
_ROWS_JUDGED = 40
_BOLD, _LINK = Hint.BOLD.value, (Hint.LINK | Hint.CONTROL).value
_COLON = Kind.COLON.value


class Layout(Enum):
    NONE = 0
    FIRST_COLUMN = 1
    ALTERNATE_COLUMNS = 2
    FIRST_ROW = 3
    ALTERNATE_ROWS = 4

    @property
    def has_values_below(self) -> bool:
        return self in (Layout.FIRST_ROW, Layout.ALTERNATE_ROWS)


class Entry(NamedTuple):
    """An attribute with one value for each subject. `subjects` is empty if there is only one."""

    attribute: Cell
    values: list[Cell]
    subjects: Sequence[Cell | None] = ()


class Clue(NamedTuple):
    """What can be seen of a cell."""

    key: str
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Evidence:
    """A table's cells, by their first block, and which each layout takes for attributes."""

    clues: dict[int, Clue]
    attributes: dict[Layout, list[int]]


def entries(table: Table, layout: Layout) -> list[Entry]:
    """What the table says if it has this layout, which is nothing if it cannot have it."""
    if table.is_list and layout is not Layout.FIRST_COLUMN:
        return []
    found = _READERS[layout](table.rows)
    return [entry for entry in found if not entry.attribute.is_empty]


def _first_column(rows: list[list[Cell]]) -> Iterable[Entry]:
    heads: dict[int, Cell] = {}
    open_entry = None
    for row in rows:
        if len(row) == 1:
            # A further line of the value above, or else the title of a section.
            if row[0].column and open_entry and len(open_entry.values) == 1:
                value = open_entry.values[0]
                open_entry.values[0] = Cell(value.first, row[0].stop, False, value.column)
            continue
        if len(row) > 2 and not open_entry and (row[0].is_empty or row[-1].is_header):
            heads = {cell.column: cell for cell in row[1:] if not cell.is_empty}
            continue
        # A cell down the side of several rows names their group, and the next is the attribute.
        while len(row) > 2 and (row[0].height > 1 or row[0].is_empty or row[1].is_header):
            row = row[1:]
        subjects = [heads.get(cell.column) for cell in row[1:]] if len(heads) > 1 else []
        open_entry = Entry(row[0], row[1:], subjects)
        yield open_entry


def _alternate_columns(rows: list[list[Cell]]) -> Iterable[Entry]:
    if any(len(row) >= 4 for row in rows):
        for row in rows:
            if len(row) % 2 == 0:
                yield from (Entry(a, [v]) for a, v in zip(row[::2], row[1::2], strict=True))


def _first_row(rows: list[list[Cell]]) -> Iterable[Entry]:
    rows = [row for row in rows if len(row) > 1]
    # Above the attributes there may be a row that groups them.
    if len(rows) > 2 and len(rows[0]) < len(rows[1]) and all(cell.is_header for cell in rows[1]):
        rows = rows[1:]
    if len(rows) < 2:
        return
    below: dict[int, tuple[list[Cell], list[Cell | None]]] = defaultdict(lambda: ([], []))
    for row in rows[1:]:
        for cell in row:
            values, subjects = below[cell.column]
            values.append(cell)
            subjects.append(row[0])
    for head in rows[0]:
        if head.column in below:
            values, subjects = below[head.column]
            yield Entry(head, values, subjects if len(rows) > 2 else ())


def _alternate_rows(rows: list[list[Cell]]) -> Iterable[Entry]:
    if len(rows) >= 4 and len(rows) % 2 == 0:
        for heads, values in zip(rows[::2], rows[1::2], strict=True):
            if len(heads) == len(values):
                yield from (Entry(a, [v]) for a, v in zip(heads, values, strict=True))


_READERS = {
    Layout.NONE: lambda _: (),
    Layout.FIRST_COLUMN: _first_column,
    Layout.ALTERNATE_COLUMNS: _alternate_columns,
    Layout.FIRST_ROW: _first_row,
    Layout.ALTERNATE_ROWS: _alternate_rows,
}


def observe(blocks: Blocks, table: Table, *, with_values: bool = False) -> Evidence:
    """Values are needed for learning only, and skipping them saves most of the work."""
    top = Table(table.rows[:_ROWS_JUDGED], table.is_list)
    attributes = {layout: [e.attribute for e in entries(top, layout)] for layout in Layout}
    groups = top.rows if with_values else attributes.values()
    cells = {cell.first: cell for group in groups for cell in group if not cell.is_empty}
    return Evidence(
        {first: _clue(blocks, cell) for first, cell in cells.items()},
        {
            layout: [cell.first for cell in found]
            for layout, found in attributes.items()
            if found or layout is Layout.NONE
        },
    )


def _clue(blocks: Blocks, cell: Cell) -> Clue:
    if cell.stop - cell.first > 3:
        return Clue("", ("header" if cell.is_header else "plain", "long", "many blocks"))
    key = key_of(" ".join(blocks.texts[cell.first : cell.stop]))
    hints = int(blocks.hints[cell.first])
    size = len(key) if key.isascii() else 2 * len(key)
    traits = [
        "header" if cell.is_header else "bold" if hints & _BOLD else "plain",
        "short" if size <= 20 else "medium" if size <= 40 else "long",
        "digit" if NUMBER in key else "no digit",
    ]
    if hints & _LINK:
        traits.append("link")
    if blocks.after[cell.stop - 1] & _COLON:
        traits.append("colon")
    return Clue(key, tuple(traits))


def layout_chances(
    evidence: Evidence,
    strings: Mapping[str, Usage],
    traits: Mapping[str, float],
    own: Mapping[int, float] | None = None,
) -> dict[Layout, float]:
    """`own` is the table's part in `strings`, taken out so that it cannot vouch for itself."""
    odds = {}
    for first, (key, cell_traits) in evidence.clues.items():
        total = sum(traits.get(trait, 0) for trait in cell_traits)
        if usage := strings.get(key):
            as_attribute, as_value = usage.as_attribute, usage.as_value
            if own is not None:
                as_attribute, as_value = as_attribute - own[first], as_value - (1 - own[first])
            total += math.log((max(as_attribute, 0) + 1) / (max(as_value, 0) + 1))
        odds[first] = max(-_MOST_ODDS, min(total, _MOST_ODDS))
    scores = {
        layout: sum(odds[first] for first in cells) if cells else _LAYOUT_TABLE_PRIOR
        for layout, cells in evidence.attributes.items()
    }
    best = max(scores.values())
    weights = {layout: math.exp(score - best) for layout, score in scores.items()}
    total = sum(weights.values())
    return {layout: weight / total for layout, weight in weights.items()}


def learn_layouts(
    tables: Sequence[Evidence], known: Mapping[str, Usage], traits: Mapping[str, float]
) -> tuple[list[Layout], dict[str, float]]:
    """Each table's layout, and the traits' log-odds. `known` is usage counted elsewhere."""
    strings, traits = known, dict(traits or _FIRST_TRAITS)
    shares: list[dict[int, float] | None] = [None] * len(tables)
    chances: list[dict[Layout, float]] = []
    for _ in range(_ROUNDS):
        chances = [
            layout_chances(table, strings, traits, own)
            for table, own in zip(tables, shares, strict=True)
        ]
        expected = [_attribute_shares(*both) for both in zip(tables, chances, strict=True)]
        strings, traits = _count_usage(tables, expected, known, traits)
        shares = list(expected)
    return [max(chance, key=chance.__getitem__) for chance in chances], traits


def _attribute_shares(table: Evidence, chances: Mapping[Layout, float]) -> dict[int, float]:
    shares = dict.fromkeys(table.clues, 0.0)
    for layout, cells in table.attributes.items():
        for first in cells:
            shares[first] += chances[layout]
    return shares


def _count_usage(
    tables: Sequence[Evidence],
    shares: Sequence[Mapping[int, float]],
    known: Mapping[str, Usage],
    earlier_traits: Mapping[str, float],
) -> tuple[dict[str, Usage], dict[str, float]]:
    strings: dict[str, Usage] = defaultdict(Usage)
    strings.update((key, Usage(u.as_attribute, u.as_value)) for key, u in known.items())
    by_trait: dict[str, Usage] = defaultdict(Usage)
    everything = Usage(1, 1)
    for table, share in zip(tables, shares, strict=True):
        for first, (key, traits) in table.clues.items():
            for usage in (strings[key], everything, *(by_trait[trait] for trait in traits)):
                usage.as_attribute += share[first]
                usage.as_value += 1 - share[first]
    traits_odds = dict(earlier_traits)
    for trait, usage in by_trait.items():
        seen = usage.as_attribute + usage.as_value
        odds = _TRAIT_WEIGHT * math.log(
            (usage.as_attribute + 1)
            / (usage.as_value + 1)
            * (everything.as_value / everything.as_attribute)
        )
        # A trait seen in few cells stays near what was believed of it.
        trust = seen / (seen + 200)
        traits_odds[trait] = round(trust * odds + (1 - trust) * earlier_traits.get(trait, 0), 2)
    return dict(strings), traits_odds
