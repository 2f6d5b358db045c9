"""How long comparing and searching by fact take in a large store, and what recording pays for it.

uv run python benchmarks/comparison_speed.py DATA/pairs [--pages 100000]

The real pages are recorded once, and their rows are then copied until the store is full.
"""

import argparse
import json
import os
import random
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from pageglean.comparison.labels import read_label
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean_host.comparison.elsewhere import values_elsewhere
from pageglean_host.comparison.fact_index import index_facts
from pageglean_host.comparison.tables import compare_pages
from pageglean_host.recording import record_page
from pageglean_host.searching import search_pages
from pageglean_host.store.database import open_store, transaction, used_bytes
from pageglean_host.store.search import Filters
from pageglean_host.store.visits import Visit

QUERIES = ("weight < 1.3 kg", "資本金 >= 1億円", "price > $900000000", "the price < $50")
COPIED = {
    "pages": "id + :shift, key || :shift, url, site, title, kind, first_seen, last_seen",
    "pairs": "page_id + :shift, position, subject, attribute, value, origin, confidence, concept",
    "facts": "term, page_id + :shift, ordinal, measure, low, high",
    "snapshots": "page_id + :shift, taken_at, x''",
}


def record_real_pages(db: sqlite3.Connection, folder: Path) -> int:
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    with transaction(db):
        for number, labels in enumerate(map(json.loads, lines)):
            snapshot = read_html(decode_page((folder / labels["file"]).read_bytes()))
            record_page(db, Visit(f"https://{labels['site']}/{number}", 1), snapshot)
    return len(lines)


def fill(db: sqlite3.Connection, real: int, wanted: int) -> None:
    with transaction(db):
        for shift in range(real, wanted, real):
            for table, columns in COPIED.items():
                key = "id" if table == "pages" else "page_id"
                query = f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} <= :real"
                db.execute(query, {"shift": shift, "real": real})
        query = "INSERT INTO search (rowid, title) SELECT id, title FROM pages WHERE id > ?"
        db.execute(query, (real,))


def report(name: str, runs: Sequence[Callable[[], object]]) -> None:
    """Processor time, with the reply encoded and no label remembered from an earlier run."""
    times = []
    for run in runs:
        read_label.cache_clear()
        start = time.process_time()
        msgspec.json.encode(run())
        times.append((time.process_time() - start) * 1000)
    middle, mean, most = statistics.median(times), statistics.mean(times), max(times)
    print(f"{name:44} median {middle:6.1f} ms  mean {mean:6.1f} ms  most {most:6.1f} ms")


def measure(db: sqlite3.Connection, folder: Path, size: int) -> None:
    real = record_real_pages(db, folder)
    with transaction(db):
        before = used_bytes(db)
        db.execute("DELETE FROM facts")
        print(f"the index takes {(before - used_bytes(db)) / real:.0f} bytes a page")
        report("indexing a page", [partial(index_facts, db, n + 1) for n in range(real)])
    fill(db, real, size)
    query = "SELECT page_id, count(*) FROM pairs GROUP BY 1 HAVING count(*) >= 5"
    sizes = dict(db.execute(query))
    pages, chance = list(sizes), random.Random(1)
    print(
        f"{len(pages):,} pages have five pairs or more, {statistics.mean(sizes.values()):.0f} each"
    )
    tables = [partial(compare_pages, db, chance.sample(pages, 20)) for _ in range(50)]
    report("comparing 20 of those", tables)
    largest = sorted((page for page in pages if page <= real), key=sizes.__getitem__)[-20:]
    name = f"comparing the 20 largest ({sum(sizes[page] for page in largest):,} pairs)"
    report(name, [partial(compare_pages, db, largest)] * 5)
    asked = (chance.sample(pages, 13) for _ in range(50))
    report("the sidebar's other values", [partial(values_elsewhere, db, a, b) for a, *b in asked])
    for text in QUERIES:
        report(f"searching {text}", [partial(search_pages, db, text, Filters(), 0, 20)] * 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds labels.jsonl and pages/")
    parser.add_argument("--pages", type=int, default=100_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAGEGLEAN_HOME"] = home
        with closing(open_store()) as db:
            measure(db, args.folder, args.pages)


if __name__ == "__main__":
    main()
