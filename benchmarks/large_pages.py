"""Whether time and memory grow in step with a page: each shape is measured at 1 and 10 times.

uv run python benchmarks/large_pages.py [SHAPE...]

A page is parsed, then sent through the host as a browser would send it, and searched for.
"""

import argparse
import io
import os
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from typing import NamedTuple

from pageglean.page.html_reader import read_html
from pageglean_host.messaging.server import serve
from pageglean_host.system.framing import read_messages, write_message
from pageglean_host.trial.samples import sample_html, sample_pages

KANJI_AND_KANA = "東京都株式会社設立資本金のにはをがでとしてアイウエオ"


def run_of(alphabet: str, length: int) -> str:
    return "<p>" + "".join(random.Random(0).choices(alphabet, k=length))


def mixed_page(count: int) -> str:
    return "".join(islice(cycle([sample_html(page, 80) for page in sample_pages()]), count))


def table(rows: int, columns: int, cell: str = "<td>") -> str:
    return "<table>" + "".join(
        f"<tr><th>Weight {row}" + "".join(f"{cell}{row + n} kg" for n in range(1, columns))
        for row in range(rows)
    )


# At ten times, each is near the limit on nodes or on text.
SHAPES: dict[str, Callable[[int], str]] = {
    "mixed": lambda times: mixed_page(120 * times),
    "long-table": lambda times: table(3900 * times, 2),
    "wide-table": lambda times: table(3, 3200 * times),
    "spanning-table": lambda times: table(2700 * times, 3, "<td colspan=999 rowspan=99999>"),
    "labelled-lines": lambda times: "<pre>" + "Weight: 1.2 kg\n" * 32_000 * times,
    "unclosed-tags": lambda times: "<div><font>word " * 6500 * times,
    "prose": lambda times: run_of("etaoinshrdlu   ", 490_000 * times),
    "unbroken-letters": lambda times: run_of("etaoinshrdlu", 490_000 * times),
    "unbroken-digits": lambda times: run_of("0123456789", 490_000 * times),
    "unbroken-japanese": lambda times: run_of(KANJI_AND_KANA, 490_000 * times),
}


class Cost(NamedTuple):
    nodes: int
    characters: int
    seconds: float
    megabytes: float


def record_and_search(html: str, url: str) -> tuple[int, int]:
    snapshot = read_html(f"<title>Findable</title>{html}")
    if snapshot.truncated:
        raise ValueError("the page is past a limit, so not all of it would be measured")
    requests, replies = io.BytesIO(), io.BytesIO()
    for request in (
        {"type": "record", "url": url, "visited_at": 1, "profile": "p", "snapshot": snapshot},
        {"type": "search", "query": "findable"},
    ):
        write_message(requests, {"protocol": 1, "id": 1} | request)
    serve(io.BytesIO(requests.getvalue()), replies)
    for reply in read_messages(io.BytesIO(replies.getvalue())):
        if not isinstance(reply, dict) or "error" in reply:
            raise ValueError(reply)
    return len(snapshot.nodes), sum(len(node.text) for node in snapshot.nodes)


def peak_megabytes() -> float:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def measure(html: str) -> Cost:
    """Call this in a new process, since a peak of memory is never lowered."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAGEGLEAN_HOME"] = folder
        for number, page in enumerate(sample_pages()[::6]):  # This loads both languages' models.
            record_and_search(sample_html(page, 80), f"https://small.example/{number}")
        memory, started = peak_megabytes(), time.process_time()
        size = record_and_search(html, "https://large.example/")
        return Cost(*size, time.process_time() - started, peak_megabytes() - memory)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    shapes = parser.parse_args().shapes or list(SHAPES)
    if unknown := set(shapes) - set(SHAPES):
        parser.error(f"no shape is called {min(unknown)}")
    print("| Shape | Nodes at 10× | Characters at 10× | CPU s, 1× | 10× | Ratio | MB, 1× | 10× |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for shape in shapes:
            one, ten = (fresh.submit(measure, SHAPES[shape](times)).result() for times in (1, 10))
            print(
                f"| {shape} | {ten.nodes:,} | {ten.characters:,} | {one.seconds:.2f}"
                f" | {ten.seconds:.2f} | {ten.seconds / one.seconds:.1f}"
                f" | {one.megabytes:.0f} | {ten.megabytes:.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
