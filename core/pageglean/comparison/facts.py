"""A pair, read for comparing: what its attribute means, and its value as a quantity."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from pageglean.comparison.kinds import settled_concepts
from pageglean.comparison.labels import Label, hint_for, read_label
from pageglean.comparison.number_conventions import (
    NumberConventions,
    conventions_of_page,
    with_currency_of_label,
)
from pageglean.comparison.numerals import tidy
from pageglean.comparison.quantities import Quantity, read_quantity
from pageglean.comparison.ratings import RATING
from pageglean.comparison.units import DATE

# Phone shops say "Memory" for storage, and nothing sold to a person has less of that or more RAM.
_MOST_PLAUSIBLE_RAM = 100e9
_STORAGE_WORDS = frozenset(("ssd", "hdd", "emmc", "flash", "storage", "rom", "internal", "microsd"))
_RAM_WORD = re.compile(r"ram|ddr|unified|dimm", re.IGNORECASE)
_NOISE = re.compile(r"(?<![0-9])[^\w+$£€¥%<>-]+|[^\w+$£€¥%<>-]+(?![0-9])|(?<=[^\W\d])-")


class Named(Protocol):
    @property
    def subject(self) -> str: ...
    @property
    def attribute(self) -> str: ...
    @property
    def value(self) -> str: ...


class Stated(Named, Protocol):
    """What comparing needs of a pair."""

    @property
    def origin(self) -> str: ...
    @property
    def concept(self) -> str: ...


P = TypeVar("P", bound=Stated)


class Fact(Struct, Generic[P]):
    pair: P
    label: Label
    name: str
    """The meaning's name if that is known, and otherwise the label's key."""
    is_known: bool
    quantity: Quantity | None
    is_settled: bool = False
    """Whether extraction chose this pair, among all that the page says, as stating the fact."""
    part: str = ""
    """What it is about, if that is a size, a part or a neighbour of its column's subject."""

    def agrees_with(self, other: "Fact[P]") -> bool:
        """Whether both say the same, as `2.8 lb` and `約1.27kg` do."""
        ours, theirs = self.quantity, other.quantity
        if ours and theirs:
            is_alike = (ours.qualifiers, ours.words) == (theirs.qualifiers, theirs.words)
            return is_alike and ours.equals(theirs)
        return plain_value(self.pair.value) == plain_value(other.pair.value)


@lru_cache(maxsize=256)
def plain_value(value: str) -> str:
    """Without the case, width, spaces and punctuation that do not change what a value says."""
    return _NOISE.sub("", tidy(value).casefold().replace("×", "x")) or value


def read_facts(pairs: Sequence[P], site: str = "") -> list[Fact[P]]:
    """The facts of one page."""
    conventions = conventions_of_page(site, (pair.value for pair in pairs))
    return [_read_fact(pair, conventions) for pair in pairs]


def usual_unit(facts: Sequence[Fact[P]], name: str) -> str | None:
    """What to write after a bare number for this attribute, or None if no fact gives it one."""
    units = Counter(fact.quantity.unit for fact in facts if fact.quantity and fact.name == name)
    if not units:
        return None
    unit = units.most_common(1)[0][0]
    return "" if unit == DATE else unit.symbol.partition("/")[0]


def _read_fact(pair: P, conventions: NumberConventions) -> Fact[P]:
    label = read_label(pair.attribute)
    conventions = with_currency_of_label(conventions, pair.attribute)
    if settled := settled_concepts().get(pair.concept):
        quantity = read_quantity(pair.value, hint_for(settled, label.hint), conventions)
        if quantity and quantity.unit.kind == settled.kind:
            return Fact(pair, label, settled.name, True, quantity, is_settled=True)
    for meaning in label.possible:
        # `Reviews: 3` counts them.
        if meaning.kind == RATING and pair.value.strip("() ").isdigit():
            continue
        quantity = read_quantity(pair.value, hint_for(meaning, label.hint), conventions)
        if quantity and quantity.unit.kind == meaning.kind:
            return Fact(pair, label, meaning.name, True, quantity)
    quantity = read_quantity(pair.value, label.hint, conventions)
    if label.meaning is None:
        return Fact(pair, label, label.key, False, quantity)
    if label.meaning.name == "ram" and _may_be_storage(pair, quantity):
        return Fact(pair, label, f"{label.key}?", True, quantity)
    return Fact(pair, label, label.meaning.name, True, quantity)


def _may_be_storage(pair: Stated, quantity: Quantity | None) -> bool:
    if quantity is None or _RAM_WORD.search(pair.attribute + tidy(pair.value)):
        return False
    return quantity.bounds()[0] > _MOST_PLAUSIBLE_RAM or bool(quantity.words & _STORAGE_WORDS)
