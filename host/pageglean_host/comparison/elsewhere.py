"""What other pages said: their values for this page's attributes, and the same thing elsewhere."""

from collections.abc import Iterable

import msgspec
from apsw import Connection

from pageglean.comparison.alignment import align
from pageglean.comparison.facts import Fact
from pageglean.comparison.identity import Identity, Proof, identity_of, proof_of_sameness
from pageglean.comparison.table import Cell, Column, columns_of, rows_of
from pageglean_host.attributes.pairs import ShownPair
from pageglean_host.comparison.fact_index import pages_with_marks
from pageglean_host.comparison.stored_facts import PageFacts, load_facts
from pageglean_host.comparison.tables import name_of
from pageglean_host.store.database import reading
from pageglean_host.store.pages import Page

_MOST_READ_FOR_A_MARK = 8
_MOST_MARKS = 6
# A listing among the similar pages may have hundreds of subjects.
_MOST_VALUES = 30


class Source(msgspec.Struct):
    page: Page
    name: str
    seen_at: int


class SameThing(msgspec.Struct):
    source: Source
    proof: Proof
    price: ShownPair | None


class OtherValue(msgspec.Struct):
    source: int
    cell: Cell[ShownPair]


class OtherValues(msgspec.Struct):
    own: list[Cell[ShownPair]]
    """This page's cells in the same row, one for each subject."""
    unit: str | None
    values: list[OtherValue]


class Elsewhere(msgspec.Struct):
    same: list[SameThing]
    sources: list[Source]
    attributes: list[OtherValues]


def values_elsewhere(db: Connection, page_id: int, similar: Iterable[int]) -> Elsewhere:
    with reading(db):
        own = load_facts(db, page_id)
        if not own.facts:
            return Elsewhere([], [], [])
        same = _same_things(db, own)
        others = dict.fromkeys([*(thing.source.page.id for thing in same), *similar])
        pages = [own, *(load_facts(db, other) for other in others if other != page_id)]
    columns = columns_of([page.facts for page in pages])
    ours = sum(column.page == 0 for column in columns)
    sources = [
        Source(page.page, name_of(column, page.page), page.seen_at)
        for column in columns[ours:]
        for page in [pages[column.page]]
    ]
    attributes = []
    for row in rows_of(columns):
        own_cells = [cell for cell in row.cells[:ours] if cell]
        values = [OtherValue(source, cell) for source, cell in enumerate(row.cells[ours:]) if cell]
        if own_cells and values:
            del values[_MOST_VALUES:]
            values.sort(key=lambda value: value.cell.rank)
            attributes.append(OtherValues(own_cells, row.unit, values))
    return Elsewhere(same, sources, attributes)


def _same_things(db: Connection, own: PageFacts) -> list[SameThing]:
    """Most recently seen first."""
    ours = [_identity(own, column.facts) for column in columns_of([own.facts])]
    marks = sorted({mark for identity in ours for mark in identity.marks})[:_MOST_MARKS]
    same = []
    for page_id in pages_with_marks(db, marks, _MOST_READ_FOR_A_MARK):
        if page_id == own.page.id:
            continue
        other = load_facts(db, page_id)
        for column in columns_of([other.facts]):
            theirs = _identity(other, column.facts)
            if proof := next(filter(None, (proof_of_sameness(our, theirs) for our in ours)), None):
                price = _price_in(column)
                source = Source(other.page, name_of(column, other.page), other.seen_at)
                same.append(SameThing(source, proof, price))
    return sorted(same, key=lambda thing: -thing.source.seen_at)


def _price_in(column: Column[ShownPair]) -> ShownPair | None:
    """The one that the table would show, and never one that the page has stopped showing."""
    shown = [f for f in column.facts if f.name == "price" and f.pair.last_shown is None]
    return align([shown])["price"][0][0].pair if shown else None


def _identity(page: PageFacts, facts: list[Fact[ShownPair]]) -> Identity:
    return identity_of(facts, page.page.site, page.page.title)
