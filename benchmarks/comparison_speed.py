"""How long comparing and searching by fact take in a large store, and what recording pays for it.

uv run python benchmarks/comparison_speed.py DATA [--store FOLDER]

The real pages are recorded once, and their rows are then copied until there are 100,000.
With --store, they are added to a copy of a history from generated_history.py instead.
"""

import argparse
import os
import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec
from apsw import Connection

from pageglean.comparison.labels import read_label
from pageglean.page.html_reader import read_html
from pageglean_host.comparison.elsewhere import values_elsewhere
from pageglean_host.comparison.fact_index import index_facts
from pageglean_host.comparison.tables import compare_pages
from pageglean_host.history.recording import record_page
from pageglean_host.history.searching import search_pages
from pageglean_host.search.filters import Filters
from pageglean_host.store.database import transaction, used_bytes
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import count_pages
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from pageglean_host.system.startup import prepare_process
from real_pages import labelled_pages

PAGES = 100_000
QUERIES = (
    "weight < 1.3 kg",
    "資本金 >= 1億円",
    "the price < $50",
    "price > $900000000",
    "price > $1 and weight > 900 t",
    "color = black",
)
COPIED = ("pages", "pairs", "facts", "snapshots")
CHANGED = {
    "id": "id + :shift",
    "page_id": "page_id + :shift",
    "key": "key || :shift",
    "data": "x''",
}


def record_real_pages(db: Connection, data: Path) -> list[int]:
    pages = labelled_pages(data, "en", "ja", "swde", "no-pairs")
    with transaction(db):
        return [
            record_page(db, Visit(f"https://site{n}.example/", now()), read_html(page.html)).page_id
            for n, page in enumerate(pages)
        ]


def fill(db: Connection, real: int) -> None:
    """The copies have no text, so a search with words finds only the real pages."""
    with transaction(db):
        for table in COPIED:
            names = [
                name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))
            ]
            columns = ", ".join(CHANGED.get(name, name) for name in names)
            key = "id" if table == "pages" else "page_id"
            query = f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} <= :real"
            for shift in range(real, PAGES, real):
                db.execute(query, {"shift": shift, "real": real})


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


def measure_indexing(db: Connection, real: list[int]) -> None:
    with transaction(db):
        before = used_bytes(db)
        db.execute("DELETE FROM facts WHERE page_id >= ?", (real[0],))
        print(f"the index takes {(before - used_bytes(db)) / len(real):.0f} bytes a page")
        report("indexing a page", [partial(index_facts, db, page) for page in real])


def measure_use(db: Connection, real: list[int]) -> None:
    """Only real pages and their copies are compared."""
    query = "SELECT page_id, count(*) FROM pairs WHERE page_id >= ? GROUP BY 1 HAVING count(*) >= 5"
    sizes = dict(db.execute(query, (real[0],)))
    pages, chance = list(sizes), random.Random(1)
    mean = statistics.mean(sizes.values())
    print(f"of {count_pages(db):,} pages, {len(pages):,} real ones have 5+ pairs, {mean:.0f} each")
    tables = [partial(compare_pages, db, chance.sample(pages, 20)) for _ in range(50)]
    report("comparing 20 of those", tables)
    largest = sorted(sizes.keys() & real, key=sizes.__getitem__)[-20:]
    name = f"comparing the 20 largest ({sum(sizes[page] for page in largest):,} pairs)"
    report(name, [partial(compare_pages, db, largest)] * 5)
    asked = (chance.sample(pages, 13) for _ in range(50))
    report("the sidebar's other values", [partial(values_elsewhere, db, a, b) for a, *b in asked])
    for text in QUERIES:
        report(f"searching {text}", [partial(search_pages, db, text, Filters(), 0, 20)] * 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs/")
    parser.add_argument("--store", type=Path, help="a generated history, which is left untouched")
    args = parser.parse_args()
    prepare_process()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAGEGLEAN_HOME"] = home
        if args.store:
            shutil.copytree(args.store, home, dirs_exist_ok=True)
        with closing(open_store()) as db:
            real = record_real_pages(db, args.data)
            measure_indexing(db, real)
            if not args.store:
                fill(db, len(real))
            measure_use(db, real)


if __name__ == "__main__":
    main()
