"""Whether two readings of an address are about the same thing, and which of their pairs agree."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from pageglean.attributes.pair import Pair
from pageglean.comparison.facts import Named, plain_value
from pageglean.comparison.labels import read_label
from pageglean.page.snapshot_rules import names

Name = tuple[str, str]
"""A subject and an attribute."""

# Names, as `read_label` gives them, of what tells a product from its other variants.
_IDENTIFYING = names(
    "modelnumber partnumber sku gtin isbn asin model variant configuration edition format color"
    " size capacity storage ram style finish flavor 品番 サイズ 容量"
)
_NO_LETTER = re.compile(r"[\W_]+")
_MOST_SEARCHED_FOR_A_MATCH = 50


def squeezed(text: str) -> str:
    """Only its letters and digits, in one case and width."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKC", text).casefold())


def names_of(pairs: Sequence[Named]) -> list[Name]:
    """A lone subject is left out, since it changes with the title."""
    has_several = len({pair.subject for pair in pairs} - {""}) > 1
    return [(pair.subject if has_several else "", pair.attribute) for pair in pairs]


def is_other_variant(
    old: Iterable[tuple[Name, str]], new: Iterable[tuple[Name, str]], *, by_price: bool = False
) -> bool:
    """Whether a value that identifies the thing has given way to another."""
    before, after = _identifying_values(old, by_price), _identifying_values(new, by_price)
    return any(before[key] - after[key] and after[key] - before[key] for key in list(before))


def _identifying_values(
    values: Iterable[tuple[Name, str]], with_price: bool
) -> defaultdict[Name, set[str]]:
    found: defaultdict[Name, set[str]] = defaultdict(set)
    for (subject, attribute), value in values:
        name = read_label(attribute).name
        if name in _IDENTIFYING or (with_price and name == "price"):
            found[subject, name].add(plain_value(value))
    return found


def match_pairs(old: Sequence[Pair], new: Sequence[Pair]) -> dict[int, int]:
    """For two extractions from the same text: the place in `new` of each pair that is in both.

    A pair may have got another attribute or subject, or more or less of its value.
    """
    matches: dict[int, int] = {}

    def match_by(key: Callable[[Pair], Hashable], fits: Callable[[Pair, Pair], bool]) -> None:
        taken, free = set(matches.values()), defaultdict[Hashable, list[int]](list)
        for place in reversed(range(len(new))):
            if place not in taken:
                free[key(new[place])].append(place)
        for place, pair in enumerate(old):
            if place not in matches:
                others = free[key(pair)]
                nearest = others[: -_MOST_SEARCHED_FOR_A_MATCH - 1 : -1]
                if (found := next((n for n in nearest if fits(pair, new[n])), None)) is not None:
                    matches[place] = others.pop(-1 - nearest.index(found))

    match_by(lambda pair: (pair.subject, pair.attribute, pair.value), lambda *_: True)
    match_by(lambda pair: (pair.attribute, squeezed(pair.value)), lambda *_: True)
    match_by(lambda pair: squeezed(pair.value), _may_be_renamed)
    match_by(lambda pair: squeezed(pair.attribute), _values_overlap)
    return matches


def _may_be_renamed(old: Pair, new: Pair) -> bool:
    """Many attributes have the value `Yes` or `2`, so that alone proves nothing."""
    short, long = sorted((squeezed(old.attribute), squeezed(new.attribute)), key=len)
    is_named_by_us = old.origin != "page" or new.origin != "page"
    return short in long or is_named_by_us or len(squeezed(old.value)) > len("yes")


def _values_overlap(old: Pair, new: Pair) -> bool:
    short, long = sorted((old.value, new.value), key=len)
    return re.search(rf"(?<![\d.,]){re.escape(short)}(?![.,]?\d)", long) is not None
