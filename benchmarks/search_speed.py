"""How long a search takes, and how much private memory, in a store of 100,000 real pages.

    python benchmarks/search_speed.py DATA FOLDER [--pages 100000]

The pages of DATA/history are stored over and over, each copy with invented words of its own, in a
store that is kept in FOLDER and serves for timing searches only. So every word is on as large a
share of the pages as in the real history, and even a rare one is on a hundred. Times are CPU time.
"""

import argparse
import gzip
import html
import json
import random
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from string import ascii_lowercase

import numpy as np
from apsw import Connection

from pageglean.page.html_reader import read_html
from pageglean.page.role import page_role
from pageglean.page.snapshot import Snapshot
from pageglean.search.contents import page_words
from pageglean_host.history.searching import find_pages
from pageglean_host.search import entries, vocabulary
from pageglean_host.search.filters import Filters
from pageglean_host.store import pages
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import Visit, add_visit
from pageglean_host.system.clock import now
from timing import cpu_milliseconds

INVENTED_WORDS = 8
BETWEEN_VISITS = 900_000
HITS = 20
OUTSIZED = {"16 common words": "best new time free home page people work day way use help good "
            "great year world", "1,000 characters": "the of and to in " * 58}  # fmt: skip


def store_originals(db: Connection, history: Path, start: int) -> None:
    with gzip.open(history / "pages.jsonl.gz") as lines, transaction(db):
        for number, page in enumerate(map(json.loads, lines)):
            url, snapshot = page["url"], read_html(page["html"])
            if pages.find_page(db, url) is None:
                page_id = pages.add_page(db, url, snapshot.title, start + number * BETWEEN_VISITS)
                add_visit(db, page_id, Visit(url, start + number * BETWEEN_VISITS))
                pages.describe(db, page_id, snapshot.title, page_role(snapshot, url))
                entries.index_page(db, page_id, page_words(url, snapshot))


def store_copies(db: Connection, count: int, start: int) -> None:
    """Straight into the tables, which is several times faster than indexing each."""
    originals = list(range(1, pages.count_pages(db) + 1))
    texts = [
        [str(column[:-1].tolist()) for column in np.split(tokens, np.flatnonzero(tokens == 0) + 1)]
        for *_, tokens in entries.read_entries(db, originals, 0)
    ]
    words = [word for (word,) in db.execute("SELECT word FROM search_words") if word.isascii()]
    chance = random.Random(0)
    for first in range(len(originals), count, len(originals)):
        with transaction(db):
            for old, (*columns, body, _) in zip(originals[: count - first], texts, strict=False):
                ids = {"old": old, "new": first + old, "at": start + (first + old) * BETWEEN_VISITS}
                db.execute(
                    "INSERT INTO pages (id, key, url, site, title, role, first_seen, last_seen)"
                    " SELECT :new, key || :new, url, site, title, role, :at, :at"
                    " FROM pages WHERE id = :old;"
                    "INSERT INTO visits (page_id, visited_at, profile) VALUES (:new, :at, '');"
                    "INSERT INTO search_pages"
                    " SELECT :new, length, vector FROM search_pages WHERE page_id = :old;"
                    "INSERT INTO search_contents"
                    " SELECT :new, tokens, text FROM search_contents WHERE page_id = :old",
                    ids,
                )
                invented = [
                    word[:6] + "".join(chance.choices(ascii_lowercase, k=3))
                    for word in chance.choices(words, k=INVENTED_WORDS)
                ]
                numbers = vocabulary.add_words(db, set(invented)).values()
                body += str([number * entries.ZONES for number in numbers])
                db.execute(
                    f"INSERT INTO search_index (rowid, {', '.join(entries.COLUMNS)})"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (ids["new"], *columns, body),
                )
        print(f"{pages.count_pages(db):,} pages", end="\r", file=sys.stderr)


def private_megabytes() -> float:
    """Linux only."""
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(status.partition("RssAnon:")[2].split()[0]) / 1024


def measure(db: Connection, queries: list[dict[str, str]]) -> None:
    def timed(text: str, is_exact: bool = False) -> float:
        return cpu_milliseconds(
            partial(find_pages, db, text, Filters(), 0, HITS, is_exact=is_exact)
        )

    memory = [private_megabytes()]
    print(f"the first searches: {timed('tea'):.0f} ms, and in Japanese {timed('お茶'):.0f} ms")
    times = defaultdict(list)
    for query in queries:
        times["forgiving"].append(taken := timed(query["query"]))
        times[f"  {query['kind']}"].append(taken)
        memory.append(private_megabytes())
    for text in (query["query"] for query in queries):
        times["exact"].append(timed(text, is_exact=True))
        times["first word alone"].append(timed(text.split()[0]))
        times["last month"].append(timed(f"{text} last month"))
        times["one site"].append(timed(f"{text} site:github.com"))
    for name, text in OUTSIZED.items():
        times[name] += [timed(text), timed(text, is_exact=True)]
    report(times)
    print(f"private memory: {memory[0]:.1f} MB before, at most {max(memory):.1f} MB after")


def measure_changes(db: Connection) -> None:
    """All is rolled back, so these times leave out the disk's."""
    times = defaultdict(list)
    for page_id in range(1, 1000, 25):
        snapshot = read_html(html.escape(entries.read_text(db, page_id) or "").replace("\n", "<p>"))
        db.execute("BEGIN")
        times["removing a page"].append(
            cpu_milliseconds(partial(entries.unindex_pages, db, [page_id]))
        )
        times["indexing a page"].append(cpu_milliseconds(partial(index, db, page_id, snapshot)))
        db.execute("ROLLBACK")
    report(times)


def index(db: Connection, page_id: int, snapshot: Snapshot) -> None:
    entries.index_page(db, page_id, page_words(pages.get_page(db, page_id).url, snapshot))
    db.execute("SAVEPOINT flushed; RELEASE flushed")


def report(times: dict[str, list[float]]) -> None:
    for name, each in times.items():
        median, high = np.percentile(each, [50, 95])
        print(f"{name:28} median {median:.0f} ms, 95th percentile {high:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pages", type=int, default=100_000)
    args = parser.parse_args()
    history = args.data / "history"
    with closing(open_store(args.folder / "store.sqlite3")) as db:
        if pages.count_pages(db):
            lines = (history / "queries.jsonl").read_text(encoding="utf-8").splitlines()
            measure(db, list(map(json.loads, lines)))
            measure_changes(db)
            return
        db.pragma("cache_size", -500_000)
        db.pragma("synchronous", "OFF")
        start = now() - args.pages * BETWEEN_VISITS
        store_originals(db, history, start)
        store_copies(db, args.pages, start)
    # In a new process, whose caches are empty.
    subprocess.run([sys.executable, *sys.argv], check=True)


if __name__ == "__main__":
    main()
