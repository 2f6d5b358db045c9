"""Time similar pages, search, the history view and regrouping on generated histories.

    python benchmarks/topics_scale.py FOLDER [--pages 1000 10000 100000]

Each store is generated once, as FOLDER/store-PAGES, and measured on a copy. Times are CPU time. A
regrouping runs in a process of its own, as it does in use, and starts from no topics and no graph.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from apsw import Connection

from generated_history import fill, generate
from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page, record_title
from pageglean_host.history.searching import search_pages
from pageglean_host.search.filters import Filters
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import get_page
from pageglean_host.store.visits import Visit
from pageglean_host.topics.listing import get_topic, list_topics, topic_pages
from pageglean_host.topics.similar import similar_pages

QUERIES = 300
CARDS = 12
# Linux counts in kilobytes.
REGROUP = """
import resource, sys, time, pathlib
from pageglean_host.store.opening import open_store
from pageglean_host.topics.regrouping import regroup
regroup(open_store(pathlib.Path(sys.argv[1])))
print(f"{time.process_time():.1f} s, {resource.getrusage(0).ru_maxrss / 1024:.0f} MB")
"""
Item = TypeVar("Item")


def timed(action: Callable[[Item], object], items: Iterable[Item]) -> str:
    times = []
    for item in items:
        start = time.process_time()
        action(item)
        times.append(1000 * (time.process_time() - start))
    return "median {:.1f} ms, 95th percentile {:.1f} ms".format(*np.percentile(times, [50, 95]))


def open_view(db: Connection, parent: int | None) -> None:
    for card in list_topics(db, parent, 0, CARDS):
        get_topic(db, card.id)
        topic_pages(db, card.id, 0, 4)


def regroup(path: Path) -> str:
    with closing(open_store(path)) as db, transaction(db):
        db.execute("DELETE FROM topics")
        db.execute("DELETE FROM page_neighbours")
    return subprocess.check_output([sys.executable, "-c", REGROUP, path], text=True).strip()


def measure(db: Connection, pages: int) -> dict[str, str]:
    ids = np.random.default_rng(0).integers(1, pages + 1, QUERIES).tolist()
    searches = [" ".join(get_page(db, key).title.split()[: 1 + key % 3]) for key in ids]
    themes = [key for (key,) in db.execute("SELECT id FROM topics WHERE is_theme")]
    new = [
        (Visit(f"{page.visit.url}/new", page.visit.visited_at, "new"), read_html(page.html))
        for page in islice(generate(seed=1), QUERIES)
    ]
    query = "SELECT sum(is_theme), sum(NOT is_theme) FROM topics"
    return {
        "groups": "{} themes, {} topics".format(*db.execute(query).fetchone()),
        "similar pages": timed(lambda key: similar_pages(db, key, 8), ids),
        "search": timed(lambda text: search_pages(db, text, Filters(), 0, 20), searches),
        "history view": timed(lambda parent: open_view(db, parent), [None] * 5 + themes),
        "recording": timed(lambda page: record_page(db, *page), new),
    }


def time_titles(db: Connection, count: int) -> str:
    """As a browser's history arrives. Each generated title is used again with another's start."""
    pages = list(islice(generate(), 2000))
    start = time.process_time()
    for first in range(0, count, 500):
        with transaction(db):
            for number in range(first, first + 500):
                visit, title, *_ = pages[number % len(pages)]
                word = pages[number * 7 // 11 % len(pages)].title.split()[0][:12]
                url = f"{visit.url}/{number}"
                record_title(db, Visit(url, visit.visited_at + number, "old"), f"{word} {title}")
    return f"{time.process_time() - start:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, nargs="*", default=[1000, 10_000, 100_000])
    parser.add_argument("--titles", type=int, default=50_000, help="titles to record; 0 for none")
    args = parser.parse_args()
    for pages in args.pages:
        kept = args.folder / f"store-{pages}" / "store.sqlite3"
        with closing(open_store(kept)) as db:
            fill(db, pages)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(shutil.copy(kept, folder))
            print(f"{pages:,} pages\n  regrouping: {regroup(path)}", flush=True)
            with closing(open_store(path)) as db:
                for name, figures in measure(db, pages).items():
                    print(f"  {name}: {figures}", flush=True)
    if args.titles:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "store.sqlite3")
            with closing(open_store(path)) as db:
                print(f"{args.titles:,} titles\n  recording: {time_titles(db, args.titles)}")
            print(f"  regrouping: {regroup(path)}")


if __name__ == "__main__":
    main()
