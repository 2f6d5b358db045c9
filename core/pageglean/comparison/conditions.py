"""Conditions in a search, such as `weight < 1.3 kg` and `資本金 1億円以上`, among plain words."""

import re
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from pageglean.comparison.currencies import meant_by
from pageglean.comparison.facts import Fact, P, plain_value, read_facts
from pageglean.comparison.labels import read_label
from pageglean.comparison.numerals import tidy
from pageglean.comparison.qualifiers import BOUNDS, OR_LESS, OR_MORE
from pageglean.comparison.quantities import TEXT, Hint, Quantity, read_quantity
from pageglean.comparison.units import COUNT, unit_named

Verdict = Literal["passes", "fails", "unknown"]

_OPERATORS = {
    "<=": ("<=", "=<", "≤", "≦", "以下", "以内", "以前", "at most"),
    ">=": (">=", "=>", "≥", "≧", "以上", "以降", "at least"),
    "<": ("<", "未満", "under", "below", "less than", "before"),
    ">": (">", "超", "over", "above", "more than", "after"),
    "=": ("==", "="),
}
_SYMBOL_OF = {spelling: symbol for symbol, names in _OPERATORS.items() for spelling in names}
_IN_JAPANESE = re.compile(
    r"[がは]? ?((?:明治|大正|昭和|平成|令和|[$¥])?\d[^\s\"<>=]*?) ?(以[上下内前降]|未満|超)"
    r"(?:かつ|[での、]|(?!\w))"
)
_IN_WORDS = "|".join(name for name in _SYMBOL_OF if name.isascii() and name[0].isalpha())
_TOKEN = re.compile(
    rf'(?<!\S)"[^"]+"|<=|=<|>=|=>|==|[<>=≤≥≦≧]|\b(?:{_IN_WORDS})\b|[^\s<>=≤≥≦≧]+', re.IGNORECASE
)
# Beside conditions, these join them and are not words to find.
_JOINING = ("and", "&", "&&", ",", "、", "with", "かつ", "で")
_MOST_WORDS = 5
_LONGEST_QUERY = 500


class Condition(NamedTuple):
    attribute: str
    name: str
    """As `Fact.name`."""
    operator: str
    value: str
    quantity: Quantity | None
    """None for a condition on text, such as `color = silver`."""

    def __str__(self) -> str:
        return f"{self.attribute} {self.operator} {self.value}"

    def holds_for(self, fact: Fact[P]) -> bool:
        if not self.can_judge(fact):
            return False
        if self.quantity is None:
            return plain_value(self.value) in plain_value(fact.pair.value)
        return fact.quantity is not None and self._admits(fact.quantity, self.quantity)

    def can_judge(self, fact: Fact[P]) -> bool:
        """Not a price in another currency, nor a weight that stayed text."""
        limit, found = self.quantity, fact.quantity
        if fact.name != self.name or limit is None:
            return fact.name == self.name
        if found is None or not limit.qualifiers <= found.qualifiers:
            return False
        # `給与 >= 30万円` names no period, and so takes any.
        return limit.measure in (found.measure, found.measure.partition("/")[0])

    def _admits(self, found: Quantity, limit: Quantity) -> bool:
        """A range passes only if all of it does, or for `=` if the limit lies in it."""
        # `$50 and over` is not known to be under $60.
        for bound, operator in ((OR_MORE, ">"), (OR_LESS, "<")):
            if bound in found.qualifiers and operator not in self.operator:
                return False
        if "=" in self.operator and found.equals(replace(limit, step=0)):
            return True
        (low, high), (least, most) = found.bounds(), limit.bounds()
        return {
            "<": high < least,
            "<=": high <= most,
            ">": low > most,
            ">=": low >= least,
            "=": least <= low <= high <= most or (found.is_range and low <= least <= most <= high),
        }[self.operator]


def judge(conditions: Sequence[Condition], facts: Sequence[Fact[P]]) -> Verdict:
    """A subject fails only by what it says, and not by what it leaves out."""
    unmet = [each for each in conditions if not any(map(each.holds_for, facts))]
    if any(any(map(each.can_judge, facts)) for each in unmet):
        return "fails"
    return "unknown" if unmet else "passes"


class _Typed(NamedTuple):
    """A condition's attribute and value, to be read as a page's are."""

    attribute: str
    value: str
    subject: str = ""
    origin: str = "user"
    concept: str = ""


class Query(NamedTuple):
    conditions: list[Condition]
    words: str


def read_query(text: str, usual_unit: Callable[[str], str | None]) -> Query:
    """`usual_unit` gives the unit that pages use for an attribute's name, or None if none has it.

    What does not read as a condition on a known attribute stays as words, and so does a quotation.
    """
    if len(text) > _LONGEST_QUERY:
        return Query([], text)
    tokens = _TOKEN.findall(_IN_JAPANESE.sub(_in_symbols, tidy(text)))
    conditions: list[Condition] = []
    words: list[str] = []
    while tokens:
        token = tokens.pop(0)
        operator = _SYMBOL_OF.get(token.lower())
        found = operator and _read_condition(words, operator, tokens, usual_unit)
        if found:
            conditions.append(found)
        else:
            words.append(token)
    if not conditions:
        return Query([], text)
    return Query(conditions, " ".join(word for word in words if word.lower() not in _JOINING))


def _in_symbols(match: re.Match[str]) -> str:
    return f" {_SYMBOL_OF[match[2]]} {match[1]} "


def _read_condition(
    before: list[str], operator: str, after: list[str], usual_unit: Callable[[str], str | None]
) -> Condition | None:
    """Takes the longest attribute from the end of `before`, and the value from `after`."""
    for length in range(min(len(before), _MOST_WORDS), 0, -1):
        attribute = " ".join(before[-length:]).strip('"')
        label = read_label(attribute)
        unit = usual_unit(label.name)
        if unit is None and not label.meaning and not label.possible:
            continue
        for taken in range(min(len(after), _MOST_WORDS), 0, -1):
            if condition := _on_quantity(
                attribute, operator, " ".join(after[:taken]).rstrip(",、"), unit
            ):
                del before[-length:], after[:taken]
                return condition
        if operator == "=" and after and label.meaning and label.meaning.kind == TEXT:
            del before[-length:]
            return Condition(attribute, label.name, operator, after.pop(0).strip('"'), None)
    return None


def _on_quantity(attribute: str, operator: str, value: str, unit: str | None) -> Condition | None:
    bare = read_quantity(value, Hint("count"))
    usual = unit_named(unit or "")
    if unit and bare and not bare.words and value[-1] in "0123456789千万億兆":
        # `$300` is in dollars whatever the pages use, but it may be in their dollars.
        is_their_sign = usual and usual.kind == "money" and meant_by(value[0], unit) == unit
        if bare.unit == COUNT or (is_their_sign and bare.unit.symbol != unit):
            value = f"{value} {unit}"
    [fact] = read_facts([_Typed(attribute, value)])
    quantity = fact.quantity
    is_all_value = quantity and not quantity.words and quantity.qualifiers.isdisjoint(BOUNDS)
    return Condition(attribute, fact.name, operator, value, quantity) if is_all_value else None
