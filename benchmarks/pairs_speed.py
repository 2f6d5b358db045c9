"""CPU time from snapshot to pairs, beside `trafilatura.extract`, and on outsized pages.

uv run --group research python benchmarks/pairs_speed.py PAGES.jsonl.gz...
"""

import argparse
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import trafilatura

from pageglean.attributes.extraction import extract
from pageglean.attributes.finding.finder import shipped_finder
from pageglean.attributes.ontology.model import LANGUAGES, starter_knowledge
from pageglean.page.html_reader import read_html
from real_pages import pages_in_lines
from timing import cpu_milliseconds

# Each makes a page of about `n` nodes, or 25 times as many characters.
_OUTSIZED: dict[str, Callable[[int], str]] = {
    "one table of pairs": lambda n: "<table>" + "<tr><th>Weight<td>2 kg" * (n // 5),
    "one list of pairs": lambda n: "<ul>" + "".join(f"<li>Size {i:x}: 2 kg" for i in range(n // 2)),
    "one wide row": lambda n: "<table><tr>" + "<th colspan=99 rowspan=99>Size" * (n // 2),
    "a huge first cell": lambda n: (
        "<table><tr>" + "<th>Size" * (n // 5) + "<tr><td>" + "a" * 20 * n + "<td>M" * (n // 5)
    ),
    "many tables": lambda n: "<table><tr><th>Size<td>M<tr><th>Color<td>red</table>" * (n // 11),
    "one long value": lambda n: "<dl><dt>Color<dd>red<dt>Size<dd>" + "<li>item" * (n // 2),
    "unbroken text": lambda n: "a" * (25 * n),
    "unbroken Japanese": lambda n: "ア" * (25 * n),
    "one line of pairs": lambda n: "Weight of it: 2 kg or so," * n,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="gzipped JSON Lines with `html`")
    parser.add_argument("--outsized", action="store_true", help="also time the outsized pages")
    args = parser.parse_args()
    load = cpu_milliseconds(lambda: [shipped_finder(), *map(starter_knowledge, LANGUAGES)])
    print(f"loading all models: {load:.0f} ms")
    for file in args.files:
        ours, theirs = [], []
        for _, html in pages_in_lines(file):
            ours.append(cpu_milliseconds(partial(extract, read_html(html))))
            theirs.append(cpu_milliseconds(partial(trafilatura.extract, html)))
        for name, times in (("pageglean", ours), ("trafilatura", theirs)):
            print(
                f"{file.name} {name}: mean {mean(times):.1f} ms, median {median(times):.1f},"
                f" 95th percentile {quantiles(times, n=20)[-1]:.1f}"
            )
        print(f"{file.name} ratio of means: {mean(ours) / mean(theirs):.2f}")
    for name, make in _OUTSIZED.items() if args.outsized else ():
        times = [cpu_milliseconds(partial(extract, read_html(make(n)))) for n in (20_000, 200_000)]
        print(f"{name}: {times[0]:.0f} ms at a tenth of the limit, {times[1]:.0f} ms at the limit")


if __name__ == "__main__":
    main()
