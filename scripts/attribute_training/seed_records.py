"""The model-written seeds, and the records made from them."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

_SEEDS = Path(__file__).with_name("seeds")
_HEADING = re.compile(r"\[(.+?)\] (.+)")


@dataclass
class SeedClass:
    kind: str
    titles: list[str]
    attributes: list[tuple[list[str], list[str]]] = field(default_factory=list)
    """The names and the values of each attribute, commonest first."""

    def record(self, chance: random.Random) -> list[tuple[str, str]]:
        return [
            (names[0] if chance.random() < 0.3 else chance.choice(names), chance.choice(values))
            for rank, (names, values) in enumerate(self.attributes)
            if chance.random() < max(0.2, 0.9 * 0.94**rank)
        ]


def _lines(name: str) -> Iterator[str]:
    lines = (_SEEDS / name).read_text(encoding="utf-8").splitlines()
    return (line for line in lines if line and not line.startswith("#"))


@cache
def seed_classes(language: str) -> list[SeedClass]:
    classes: list[SeedClass] = []
    for line in _lines(f"{language}.txt"):
        if heading := _HEADING.fullmatch(line):
            classes.append(SeedClass(heading[1], heading[2].split(" ; ")))
        else:
            names, values = line.replace(" ¶ ", "\n").split(" = ", 1)
            classes[-1].attributes.append((names.split("|"), values.split(" ; ")))
    return classes


@cache
def headed_lines(name: str) -> list[tuple[str, str]]:
    """Each line of the form `[heading] text`."""
    return [(found[1], found[2]) for line in _lines(name) if (found := _HEADING.fullmatch(line))]


@cache
def phrases(language: str, group: str) -> list[str]:
    """Text of one kind, such as `menu` or `label`."""
    lines = (text for name, text in headed_lines("phrases.txt") if name == f"{language} {group}")
    return [item for line in lines for item in line.split(" ; ")]


def seed_records(language: str, each: int) -> Iterator[dict[str, object]]:
    """Lines for `pageglean learn`."""
    chance = random.Random(0)
    for seed in seed_classes(language):
        for _ in range(each):
            pairs = [{"attribute": a, "value": v} for a, v in seed.record(chance)]
            yield {"pairs": pairs, "kind": seed.kind, "source": "seeds"}
