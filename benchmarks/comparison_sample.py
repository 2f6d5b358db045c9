"""Draw aligned rows and parsed quantities at random from real pages, for someone to read.

uv run python benchmarks/comparison_sample.py DATA --seed 1

Pairs come from the shipped extractor. Each table compares up to five pages of one kind, each from
a different site. No row or quantity is drawn twice.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pageglean.attributes.extraction import extract
from pageglean.attributes.pair import Pair
from pageglean.comparison.facts import Fact, read_facts
from pageglean.comparison.labels import read_label
from pageglean.comparison.table import columns_of, rows_of
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html

TABLES_OF_A_KIND = 40
PAGES_IN_A_TABLE = 5
LONGEST_SHOWN = 45


class RealPage(NamedTuple):
    site: str
    kind: str
    facts: list[Fact[Pair]]


def real_pages(folder: Path) -> Iterator[RealPage]:
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        labels = json.loads(line)
        if labels["set"] != "no-pairs":
            snapshot = read_html(decode_page((folder / labels["file"]).read_bytes()))
            facts = read_facts(extract(snapshot).pairs, labels["site"])
            yield RealPage(labels["site"], labels["kind"], facts)


def aligned_rows(pages: list[RealPage], chance: random.Random) -> dict[frozenset[str], str]:
    """Rows that join different pages, by the labels that they join."""
    by_kind: dict[str, dict[str, list[RealPage]]] = defaultdict(lambda: defaultdict(list))
    for page in pages:
        by_kind[page.kind][page.site].append(page)
    rows = {}
    for sites in by_kind.values():
        for _ in range(TABLES_OF_A_KIND):
            chosen = chance.sample(sorted(sites), min(len(sites), PAGES_IN_A_TABLE))
            columns = columns_of([chance.choice(sites[site]).facts for site in chosen])
            for row in rows_of(columns):
                cells = zip(columns, row.cells, strict=True)
                pairs = {column.page: cell.pairs[0] for column, cell in cells if cell}.values()
                if len(pairs) > 1:
                    labels = frozenset(read_label(pair.attribute).key for pair in pairs)
                    rows[labels] = " | ".join(map(stated, pairs))
    return rows


def quantities(pages: list[RealPage]) -> list[str]:
    found = {}
    for fact in (fact for page in pages for fact in page.facts):
        if quantity := fact.quantity:
            upper = f" to {quantity.upper:.12g}" if quantity.is_range else ""
            amount = quantity.date or f"{quantity.number:.12g}{upper} {quantity.unit.symbol}"
            reading = " ".join((amount, *sorted(quantity.qualifiers)))
            found[fact.pair.attribute, fact.pair.value] = f"{stated(fact.pair, None)} → {reading}"
    return list(found.values())


def stated(pair: Pair, longest: int | None = LONGEST_SHOWN) -> str:
    return " ".join(f"{pair.attribute} = {pair.value[:longest]}".split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs/")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance, pages = random.Random(args.seed), list(real_pages(args.data / "pairs"))
    rows = aligned_rows(pages, chance)
    reworded = sum(len(labels) > 1 for labels in rows)
    print(f"{len(pages)} pages. {reworded} of the distinct rows join different labels.")
    for name, population, count in (
        ("rows", list(rows.values()), 100),
        ("quantities", quantities(pages), 200),
    ):
        print(f"\n{count} of {len(population)} distinct {name}")
        for number, line in enumerate(chance.sample(population, count), 1):
            print(number, line)


if __name__ == "__main__":
    main()
