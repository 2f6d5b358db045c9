"""One place where a page seems to state a deciding fact, and the choice among such places."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pageglean.attributes.deciding.compact_text import Stretch
from pageglean.attributes.readings import Reading
from pageglean.comparison.labels import hint_for, read_label
from pageglean.comparison.quantities import Quantity, read_quantity

# A label that the page shows outweighs the markup, which outweighs a value with no word beside it.
LABELLED, NAMED, MARKED_UP, BARE = 1.0, 0.9, 0.7, 0.6
_LEAST_WEIGHT = 0.45
_FOR_EACH_REPEAT, _MOST_REPEATS = 0.2, 2
_SAME = 0.01
_MOST_CLAIMS = 50
# In counts, square metres and seconds.
_PLAUSIBLE = {
    "Bedrooms": (1, 40),
    "Bathrooms": (0.5, 40),
    "Floor area": (8, 20_000),
    "Pages": (4, 20_000),
    "Running time": (60, 400_000),
    "Servings": (0.5, 300),
}
_FINEST = {"Bathrooms": 0.25, "Servings": 0.5}


@dataclass(slots=True)
class Claim:
    fact: str
    text: str
    quantity: Quantity
    weight: float
    value: Stretch | None = None
    """None if only the markup makes it."""
    label: Stretch | None = None
    reading: Reading | None = None
    """The labelled pair that makes it, if the finder saw one."""


def read_as(fact: str, value: str, label: str = "") -> Quantity | None:
    """The value as a quantity of the fact's kind. Its own label may hold its unit."""
    meaning = read_label(fact).meaning
    quantity = read_quantity(value, hint_for(meaning, read_label(label or fact).hint))
    is_fit = meaning and quantity and quantity.unit.kind == meaning.kind and quantity.upper > 0
    return quantity if quantity and is_fit and _is_plausible(fact, quantity) else None


def _is_plausible(fact: str, quantity: Quantity) -> bool:
    """Under the heading `Bathroom`, 2.46 is the length of a wall."""
    (low, high), (least, most) = quantity.bounds(), _PLAUSIBLE.get(fact, (0, math.inf))
    is_whole = quantity.unit.kind != "count" or quantity.number % _FINEST.get(fact, 1) == 0
    return is_whole and least <= low and high <= most


def choose(claims: Sequence[Claim]) -> Claim | None:
    """The value with the most support, from the claim that shows it best."""
    groups: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda claim: -claim.weight)[:_MOST_CLAIMS]:
        group = next((group for group in groups if _agree(group[0], claim)), None)
        if group is None:
            groups.append(group := [])
        group.append(claim)
    best = max(groups, key=_support, default=None)
    if best is None or _support(best) < _LEAST_WEIGHT:
        return None
    return min(
        best, key=lambda claim: (not claim.reading, not claim.value, -len(claim.quantity.date))
    )


def _support(group: Sequence[Claim]) -> float:
    shown = [claim.weight for claim in group if claim.value]
    marked_up = max((claim.weight for claim in group if not claim.value), default=0)
    repeats = _FOR_EACH_REPEAT * sum(shown[1 : 1 + _MOST_REPEATS])
    return marked_up + sum(shown[:1]) + repeats


def _agree(one: Claim, other: Claim) -> bool:
    if one.quantity.date:
        return one.quantity.date[:4] == other.quantity.date[:4]
    ours, theirs = one.quantity.bounds(), other.quantity.bounds()
    return all(abs(a - b) <= _SAME * abs(a) for a, b in zip(ours, theirs, strict=True))
