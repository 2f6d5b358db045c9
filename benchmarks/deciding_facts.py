"""How many deciding facts of real pages reach their row of the table, and how many are wrong.

uv run python benchmarks/deciding_facts.py DATA [--errors]
"""

import argparse
import gzip
import json
import math
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pageglean.attributes.extraction import extract
from pageglean.comparison.alignment import align
from pageglean.comparison.facts import read_facts
from pageglean.comparison.labels import read_label
from pageglean.comparison.quantities import Quantity
from pageglean.comparison.ratings import SCALES
from pageglean.comparison.table import columns_of
from pageglean.comparison.units import unit_named
from pageglean.page.html_reader import read_html
from pageglean.page.sites import owners_labels

TOLERANCE = 0.005


def is_right(found: Quantity, label: dict[str, Any] | None) -> bool:
    if label is None:
        return False
    if label["unit"] == "year":
        return bool(math.floor(found.number) == label["number"])
    scales = {scale.symbol: scale for scale in SCALES.values()}
    unit = scales.get(label["unit"]) or unit_named(label["unit"], "money") or unit_named("people")
    is_comparable = unit == found.unit or (unit and unit.kind == found.unit.kind != "money")
    return bool(is_comparable) and math.isclose(
        found.bounds(unit)[0], label["number"], rel_tol=TOLERANCE
    )


def name_of_site(url: str) -> str:
    return owners_labels(urlsplit(url).hostname or "")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds facts/ and pairs-test/")
    parser.add_argument("--errors", action="store_true", help="list them, but for sealed sites")
    args = parser.parse_args()
    labels = (args.data / "pairs-test" / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    sealed = {name_of_site(json.loads(line)["url"]) for line in labels}
    with gzip.open(args.data / "facts" / "pages.jsonl.gz", "rt", encoding="utf-8") as lines:
        pages = [json.loads(line) for line in lines]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    start = time.process_time()
    for page in pages:
        pairs = extract(read_html(page["html"])).pairs
        columns = columns_of([read_facts(pairs, urlsplit(page["url"]).hostname or "")])
        rows, is_sealed = align([columns[0].facts]), name_of_site(page["url"]) in sealed
        tally = Counter({"pages": 1, "with one column": len(columns) == 1})
        for fact, label in page["facts"].items():
            row = rows.get(read_label("release date" if fact == "year" else fact).name)
            found = row[0][0].quantity if row else None
            outcome = "right" if found and is_right(found, label) else "wrong"
            outcome = outcome if found and not found.is_range else "missing" if label else ""
            tally.update({"labelled": label is not None, outcome: bool(outcome)})
            if args.errors and outcome in ("wrong", "missing") and not is_sealed:
                print(page["url"], fact, label, row and row[0][0].pair.value)
        for group in (page["kind"], "all", *["sealed sites"] * is_sealed):
            counts[group] += tally
    for group, tally in sorted(counts.items()):
        print(f"{group:14}", ", ".join(f"{count} {name}" for name, count in tally.items()))
    print(f"{1000 * (time.process_time() - start) / len(pages):.0f} ms a page, with its parsing")


if __name__ == "__main__":
    main()
