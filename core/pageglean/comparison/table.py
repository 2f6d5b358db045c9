"""The comparison table: a column for each subject of each page, and a row for each attribute."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Generic, Literal

from msgspec import Struct

from pageglean.comparison.alignment import Aligned, align
from pageglean.comparison.facts import Fact, P, plain_value
from pageglean.comparison.kinds import deciding_rows
from pageglean.comparison.qualifiers import OPPOSITES
from pageglean.comparison.quantities import Quantity
from pageglean.comparison.subjects import facts_by_subject
from pageglean.comparison.units import Unit

State = Literal["differs", "same", "single"]
_STATES: tuple[State, ...] = ("differs", "same", "single")
_SIGNIFICANT_DIGITS = 6
_MOST_LEADING, _WEIGHTIEST, _SOME, _LONGEST_LEADING = 10, 2, 0.4, 120
# These always differ, and nobody decides by them.
_CODES = (
    "sku",
    "gtin",
    "isbn",
    "isbn10",
    "asin",
    "partnumber",
    "modelnumber",
    "name",
    "productname",
)
_DIGIT_RUNS = re.compile(r"([0-9]{1,15})")
_JAPANESE = re.compile("[ぁ-ヺ㐀-鿿]")
_LABEL_ORNAMENT = re.compile(r"^[\s•・■□◆●【\[]+|[\s:：】]+$|(?<=[ぁ-鿿])\s+(?=[ぁ-鿿])")


class Column(Struct, Generic[P]):
    page: int
    """Its page's place among those compared."""
    subject: str
    """Empty unless the page has several."""
    facts: list[Fact[P]]


class Cell(Struct, Generic[P], omit_defaults=True):
    pairs: list[P]
    """More than one if the page gives several values. The rest describes the first."""
    rank: int = 0
    """Its place when the row is sorted. Cells that agree share one."""
    group: int = 0
    """Cells of one group can be compared. Sorting downwards reverses the order inside each."""
    number: float | None = None
    """In the row's unit. A quantity that cannot be put in that unit has none."""
    upper: float | None = None
    """The top of a range."""
    date: str = ""
    qualifiers: list[str] = []
    converted: bool = False
    currency: str = ""
    """Where a row has several, the one that this cell's `$` or `kr` stands for."""
    needs_label: bool = False
    """Whether its own label has a unit or a qualifier, as `価格（税抜）` does."""


class Row(Struct, Generic[P]):
    name: str
    attribute: str
    state: State
    unit: str | None
    mixed: list[str]
    """Why its numbers are not like for like: `unit`, or a qualifier that only some have."""
    cells: list[Cell[P] | None]
    lead: int | None = None
    """Its place among the few rows that the table opens on, if it is one of them."""


def columns_of(pages: Sequence[Sequence[Fact[P]]]) -> list[Column[P]]:
    return [
        Column(page, subject, own)
        for page, facts in enumerate(pages)
        for subject, own in facts_by_subject(facts).items()
    ]


def rows_of(columns: Sequence[Column[P]], language: str = "") -> list[Row[P]]:
    """Differences first, and the fuller rows first. Labels are in `language` where a page's is."""
    aligned = align([[f for f in column.facts if not _is_heading(f)] for column in columns])
    rows = [_row(name, row, len(columns), language) for name, row in aligned.items()]
    rows.sort(key=lambda row: (_STATES.index(row.state), -len(aligned[row.name])))
    for place, row in enumerate(_leading(rows, aligned, len(columns))):
        row.lead = place
    return rows


def _leading(rows: list[Row[P]], aligned: dict[str, Aligned[P]], width: int) -> list[Row[P]]:
    """What matters for this kind of thing, and then the differences that most columns have."""
    by_name = {row.name: row for row in rows}
    counts = {name: len(row) for name, row in aligned.items()}
    deciding = deciding_rows(counts)
    # The weightiest facts are worth a row even with many gaps.
    names = [n for at, n in enumerate(deciding) if at < _WEIGHTIEST or counts[n] >= _SOME * width]
    for row in rows:
        facts = [cell[0] for cell in aligned[row.name].values()]
        is_telling = row.state != "same" and 2 * len(facts) > width and row.name not in _CODES
        is_short = all(len(f.pair.value) <= _LONGEST_LEADING and not f.part for f in facts)
        if is_telling and is_short and row.name not in names:
            names.append(row.name)
    return [by_name[name] for name in names[:_MOST_LEADING]]


def _is_heading(fact: Fact[P]) -> bool:
    """A name taken from the page's own heading heads the column, and a currency is in a price."""
    return fact.name in ("name", "currency") and fact.pair.origin in ("inferred", "markup")


def _row(name: str, aligned: Aligned[P], width: int, language: str) -> Row[P]:
    firsts = {column: aligned[column][0] for column in sorted(aligned)}
    quantities = [fact.quantity for fact in firsts.values() if fact.quantity]
    measures = [quantity.measure for quantity in quantities]
    groups = sorted(dict.fromkeys(measures), key=measures.count, reverse=True)
    unit = _usual_unit([q for q in quantities if q.measure == groups[0]]) if groups else None
    cells: list[Cell[P] | None] = [None] * width
    order = list(firsts)
    if len(order) > 1:
        order.sort(key=lambda column: _sort_key(firsts[column], groups))
    rank = 0
    for place, column in enumerate(order):
        if place and not _agree(aligned[order[place - 1]], aligned[column]):
            rank += 1
        cell = cells[column] = Cell([fact.pair for fact in aligned[column]], rank, len(groups))
        hint = firsts[column].label.hint
        cell.needs_label = bool(hint.unit or hint.qualifiers)
        if quantity := firsts[column].quantity:
            cell.group, cell.date = groups.index(quantity.measure), quantity.date
            cell.qualifiers = sorted(quantity.qualifiers)
            if len(groups) > 1 and quantity.unit.kind == "money":
                cell.currency = _unwritten_currency(firsts[column].pair.value, quantity)
            if unit and cell.group == 0:
                _measure(cell, quantity, unit)
    label = _heading([_label_of(fact) for fact in firsts.values()], language)
    symbol = unit.symbol if unit else None
    state: State = "single" if len(order) == 1 else "differs" if rank else "same"
    return Row(name, label, state, symbol, _mixed(quantities), cells)


def _label_of(fact: Fact[P]) -> str:
    """`Size` or `Now` may label a fact on its page, but would not explain a row."""
    if fact.part:
        return f"{bare_label(fact.pair.attribute)} · {fact.part}"
    is_vague = fact.is_settled and fact.label.name != fact.name
    return fact.pair.concept if is_vague else fact.pair.attribute


def _unwritten_currency(value: str, quantity: Quantity) -> str:
    code = quantity.unit.symbol.partition("/")[0]
    return code if code not in value and re.search(r"[$¥￥元]|kr|Rs", value) else ""


def _usual_unit(quantities: list[Quantity]) -> Unit:
    """The commonest, except that kilograms and gigabytes win wherever a page uses them."""
    units = [quantity.unit for quantity in quantities]
    return max(
        dict.fromkeys(units), key=lambda unit: (unit.symbol in ("kg", "GB"), units.count(unit))
    )


def _measure(cell: Cell[P], quantity: Quantity, unit: Unit) -> None:
    low, high = quantity.bounds(unit)
    cell.converted = quantity.unit != unit
    if cell.converted:
        low, high = (float(f"{end:.{_SIGNIFICANT_DIGITS}g}") for end in (low, high))
    cell.number, cell.upper = low, high if quantity.is_range else None


def _sort_key(fact: Fact[P], groups: list[str]) -> tuple[int, tuple[float | str, ...]]:
    if fact.quantity:
        wording = sorted(fact.quantity.qualifiers | fact.quantity.words)
        return groups.index(fact.quantity.measure), (*fact.quantity.bounds(), *wording)
    pieces = _DIGIT_RUNS.split(plain_value(fact.pair.value))
    return len(groups), tuple(int(p) if place % 2 else p for place, p in enumerate(pieces))


def _agree(one: list[Fact[P]], other: list[Fact[P]]) -> bool:
    return len(one) == len(other) and all(map(Fact.agrees_with, one, other))


def _mixed(quantities: list[Quantity]) -> list[str]:
    if len(quantities) < 2:
        return []
    mixed = ["unit"] if len({quantity.measure for quantity in quantities}) > 1 else []
    stated = {qualifier for quantity in quantities for qualifier in quantity.qualifiers}
    return mixed + [pair[0] for pair in OPPOSITES if stated.issuperset(pair)]


def _heading(labels: list[str], language: str) -> str:
    """The commonest label, then the shortest: `価格` suits a row better than `価格(税込)`."""
    if len(labels) == 1:
        return bare_label(labels[0])
    counts = Counter(map(bare_label, labels))
    wants_japanese = bool(_JAPANESE.search(labels[0])) if not language else language == "ja"

    def fitness(label: str) -> tuple[bool, bool, int, int]:
        is_shouted = len(label) > 4 and label.isupper()
        is_in_language = bool(_JAPANESE.search(label)) == wants_japanese
        return is_in_language, not is_shouted, counts[label], -len(label)

    return max(counts, key=fitness)


def bare_label(attribute: str) -> str:
    """`【資　本　金】` becomes `資本金`."""
    bare = _LABEL_ORNAMENT.sub("", attribute)
    return (bare.removesuffix("]") if "[" not in bare else bare) or attribute
