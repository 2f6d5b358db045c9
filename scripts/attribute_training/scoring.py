"""Score pairs against a page's labels, with every site weighing the same."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Any

from pageglean.attributes.words import squeeze

Labels = Mapping[str, Any]
"""A line of `labels.jsonl`."""

_LEAST_OVERLAP = 0.7


@dataclass(frozen=True)
class Marks:
    """One page's attributes, each as `squeeze` gives it."""

    labels: Labels
    right: set[str]
    missed: set[str]
    wrong: set[str]
    excused: set[str]
    """Found, and neither right nor wrong."""


def values_agree(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether squeezed values say the same, however each side split them."""
    return _are_alike(ours, theirs) or _are_alike(["".join(ours)], ["".join(theirs)])


def _are_alike(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    numbers = [{n for value in side for n in re.findall(r"\d+", value)} for side in (ours, theirs)]
    if all(numbers) and numbers[0].isdisjoint(numbers[1]):
        return False
    one, other = ({b for value in side for b in pairwise(f"^{value}$")} for side in (ours, theirs))
    return 2 * len(one & other) / (len(one) + len(other)) >= _LEAST_OVERLAP


def _gathered(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for attribute, value in ((squeeze(a), squeeze(v)) for a, v in pairs):
        if attribute and value:
            values[attribute][value] = None
    return {attribute: list(distinct) for attribute, distinct in values.items()}


class AnswerKey:
    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._values = _gathered((p["attribute"] or "", p["value"]) for p in labels["pairs"])
        self._optional = {squeeze(text) for text in labels["optional"]} - {""}
        self._holders = self._optional.union(*self._values.values())

    def mark(self, pairs: Iterable[tuple[str, str]]) -> Marks:
        """All the values of one attribute are right or wrong together."""
        found, wanted = _gathered(pairs), self._values
        right = {a for a in wanted.keys() & found.keys() if values_agree(found[a], wanted[a])}
        wrong = {a for a in found.keys() - right if not self._is_excused(a, found[a])}
        return Marks(
            self._labels, right, wanted.keys() - right, wrong, found.keys() - right - wrong
        )

    def _is_excused(self, attribute: str, values: Sequence[str]) -> bool:
        """Borderline text, or a pair inside a labelled value."""
        return attribute not in self._values and (
            attribute in self._optional
            or self._optional.issuperset(values)
            or any(attribute in text and values[0] in text for text in self._holders)
        )


def _share_by_site(counts: Iterable[tuple[str, int, int]]) -> float:
    good: dict[str, int] = defaultdict(int)
    total: dict[str, int] = defaultdict(int)
    for site, hits, others in counts:
        good[site] += hits
        total[site] += hits + others
    return fmean([good[site] / total[site] for site in total if total[site]] or [0])


def accuracy(pages: Sequence[Marks]) -> dict[str, float]:
    """Precision counts only the pages whose every pair is labelled."""
    recall = _share_by_site((p.labels["site"], len(p.right), len(p.missed)) for p in pages)
    precision = _share_by_site(
        (p.labels["site"], len(p.right), len(p.wrong)) for p in pages if p.labels["complete"]
    )
    f1 = 2 * precision * recall / (precision + recall) if precision else 0
    return {"precision": precision, "recall": recall, "f1": f1}


def summarise(pages: Iterable[Marks]) -> dict[str, float]:
    """Figures for each set of pages, such as `en f1` and `no-pairs clean`."""
    sets: dict[str, list[Marks]] = defaultdict(list)
    for page in pages:
        sets[page.labels["set"]].append(page)
    figures: dict[str, float] = {}
    for name, members in sorted(sets.items()):
        if name.endswith("no-pairs"):
            figures[f"{name} clean"] = fmean(not page.wrong for page in members)
            figures[f"{name} blank"] = fmean(not page.wrong | page.excused for page in members)
        elif any(page.labels["complete"] for page in members):
            figures |= {f"{name} {kind}": value for kind, value in accuracy(members).items()}
        else:
            figures[f"{name} recall"] = accuracy(members)["recall"]
    return {name: round(value, 3) for name, value in figures.items()}
