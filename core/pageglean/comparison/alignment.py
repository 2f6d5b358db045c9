"""Decide which facts of different pages belong in one row. When unsure, make two rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from pageglean.comparison.facts import Fact, P
from pageglean.comparison.labels import Label, keys_meaning, read_label
from pageglean.comparison.numerals import tidy
from pageglean.comparison.quantities import TEXT
from pageglean.comparison.units import COUNT
from pageglean.language.lexicon import look_up

Aligned = dict[int, list[Fact[P]]]
"""One row: the facts of each column that has any."""
_Test = Callable[[Aligned[P], Aligned[P]], bool]

_WORD = re.compile("[a-z]{3,}|[ァ-ー]{3,}|[㐀-鿿]{2}")
_SAY_NOTHING = frozenset(("and", "the", "for", "with", "yes", "not", "none"))


def align(columns: Sequence[Sequence[Fact[P]]]) -> dict[str, Aligned[P]]:
    """The rows by name, in the order in which the pages first give them."""
    named: dict[str, Aligned[P]] = defaultdict(dict)
    for column, facts in enumerate(columns):
        for name, cell in _cells_of(facts).items():
            named[name][column] = cell
    rows = dict(part for name, row in named.items() for part in _split_by_kind(name, row))
    _join_synonyms(rows)
    return rows


def _cells_of(facts: Sequence[Fact[P]]) -> dict[str, list[Fact[P]]]:
    """A page that gives different values for `Weight` and `Item Weight` means two things."""
    rivals: dict[str, list[Fact[P]]] = defaultdict(list)
    for fact in facts:
        rivals[fact.name].append(fact)
    cells: dict[str, list[Fact[P]]] = {}
    for name, group in rivals.items():
        first, *others = sorted(group, key=_doubt) if len(group) > 1 else group
        cells[name] = [first]
        for fact in others:
            if _gives_way(fact, first):
                continue
            own = _own_name(fact)
            cell = cells.setdefault(name if own == _own_name(first) else f"{own}:", [])
            if cell and _says_more(fact, cell[-1]):
                cell[-1] = fact
            elif not cell or not (fact.agrees_with(cell[-1]) or _says_more(cell[-1], fact)):
                cell.append(fact)
    return cells


def _says_more(fact: Fact[P], other: Fact[P]) -> bool:
    """`100円（税込）` says all that `100円` does."""
    ours, theirs = fact.quantity, other.quantity
    return bool(ours and theirs and ours.equals(theirs) and other.pair.value in fact.pair.value)


def _doubt(fact: Fact[P]) -> tuple[bool, bool, int, bool, bool]:
    origin = {"page": 0, "inferred": 1}.get(fact.pair.origin, 2)
    if fact.name == "ingredient" and "\n" in fact.pair.value:
        origin = -1
    if fact.is_settled or fact.pair.origin == "user":
        return fact.pair.origin != "user", False, 0, False, False
    return True, True, origin, fact.label.meaning is None, fact.label.key != fact.name


def _gives_way(fact: Fact[P], first: Fact[P]) -> bool:
    """A guess yields to what is labelled, and a longer text to the value that was found in it."""
    is_guess = fact.pair.origin in ("inferred", "markup") and fact.pair.origin != first.pair.origin
    holds_it = first.is_settled and not fact.quantity and first.pair.value in fact.pair.value
    return is_guess or holds_it or fact.agrees_with(first)


def _own_name(fact: Fact[P]) -> str:
    return " ".join((fact.label.key, *sorted(fact.label.hint.qualifiers)))


def _split_by_kind(name: str, row: Aligned[P]) -> Iterator[tuple[str, Aligned[P]]]:
    """The `Length` of a film is not that of a boat."""
    if len(row) == 1:
        yield name, row
        return
    kinds = {column: _kind(cell[0]) for column, cell in row.items()}
    counts = Counter(kind for kind in kinds.values() if kind not in (TEXT, "count"))
    if len(counts) < 2 or any(_takes_any_kind(cell[0]) for cell in row.values()):
        yield name, row
        return
    usual = counts.most_common(1)[0][0]
    parts: dict[str, Aligned[P]] = defaultdict(dict)
    for column, kind in kinds.items():
        parts[f"{name} {kind}" if kind in counts and kind != usual else name][column] = row[column]
    yield from parts.items()


def _kind(fact: Fact[P]) -> str:
    return fact.quantity.unit.kind if fact.quantity else TEXT


def _takes_any_kind(fact: Fact[P]) -> bool:
    return fact.label.meaning is not None and not fact.label.meaning.kind


def _join_synonyms(rows: dict[str, Aligned[P]]) -> None:
    """Join a row of unlisted labels to the one that an ontology or WordNet says it is."""
    holders = {name: name for name in rows}
    for name, row in list(rows.items()):
        fact = next(iter(row.values()))[0]
        if fact.is_known or fact.part or name != fact.name:
            continue
        for other, bears_out in _synonyms(row, rows):
            holder = holders.setdefault(other, name)
            if holder == name or holder not in rows:
                continue
            if _may_join(row, rows[holder], holder) and bears_out(row, rows[holder]):
                rows[holder] |= rows.pop(name)
                holders[name] = holder
                break


def _synonyms(row: Aligned[P], rows: dict[str, Aligned[P]]) -> Iterator[tuple[str, _Test[P]]]:
    """The names that this row may have elsewhere, each with the test that its values must pass."""
    facts = [cell[0] for cell in row.values()]
    concepts = {fact.pair.concept for fact in facts} - {""}
    if len(concepts) == 1:
        yield read_label(concepts.pop()).name, _have_like_values
    # WordNet is too loose to be trusted with a listed label: 監督 is not `management`.
    if len(facts[0].label.hint.words) == 1 and (word := look_up("concepts", facts[0].label.key)):
        label = read_label(word)
        if label.meaning is None and label.key in rows:
            yield label.key, _have_one_kind


def _may_join(row: Aligned[P], other: Aligned[P], other_name: str) -> bool:
    if not row.keys().isdisjoint(other):
        return False
    ours, theirs = ([cell[0] for cell in each.values()] for each in (row, other))
    keys = {other_name, *keys_meaning(other_name), *(fact.label.key for fact in theirs)}
    return not any(_differ_by_a_modifier(ours[0].label, key) for key in keys)


def _have_one_kind(row: Aligned[P], other: Aligned[P]) -> bool:
    ours, theirs = ({_kind(cell[0]) for cell in each.values()} for each in (row, other))
    return not ours.isdisjoint(theirs)


def _have_like_values(row: Aligned[P], other: Aligned[P]) -> bool:
    """An ontology's merges are learned without labels, and `Size` is not always `Dimensions`."""
    return not _traits(row).isdisjoint(_traits(other))


def _traits(row: Aligned[P]) -> set[str]:
    """The measures of its quantities, and the words of its texts."""
    traits = set()
    for fact, *_ in row.values():
        if fact.quantity is None:
            traits.update(_WORD.findall(tidy(fact.pair.value).casefold()))
        elif fact.quantity.unit != COUNT:
            traits.add(f"in {fact.quantity.unit.kind}")
    return traits - _SAY_NOTHING


def _differ_by_a_modifier(label: Label, key: str) -> bool:
    """That is a real difference more often than not: `gross weight`, or 消費期限 and 賞味期限."""
    last = label.hint.words[-1] if label.hint.words else ""
    return (
        label.key in key or key in label.key or key.endswith(last if last.isascii() else last[-2:])
    )
