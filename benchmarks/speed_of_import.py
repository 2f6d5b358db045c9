"""CPU time and disk for importing real pages, beside extracting their text with trafilatura."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import trafilatura
from apsw import Connection

from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import used_bytes
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from real_pages import RealPage, labelled_pages, modern_pages, web_pages
from timing import cpu_milliseconds

PEER_PROGRAM = """import gzip, json, sys, trafilatura
for line in gzip.open(sys.argv[1]):
    trafilatura.extract(json.loads(line)["html"])"""


def measure(data: Path, _: dict[int, Path], scratch: Path) -> Iterator[tuple[str, str]]:
    english, japanese = labelled_pages(data, "en", "no-pairs"), labelled_pages(data, "ja")
    # Models and dictionaries load on first use. Every page that is timed is seen only once.
    with fresh_store(scratch / "warming") as db:
        for page in (english.pop(), english.pop(), japanese.pop(), japanese.pop()):
            import_page(db, page)
            trafilatura.extract(page.html)
    yield from beside_peer("web", web_pages(data), scratch)
    yield "The same as whole programs, start-up included", whole_programs(data, scratch)
    yield from japanese_beside_english(japanese, english, scratch)
    yield from beside_peer("modern", modern_pages(data), scratch)


def beside_peer(name: str, pages: list[RealPage], scratch: Path) -> Iterator[tuple[str, str]]:
    ours = peers = 0.0
    with fresh_store(scratch / name) as db:
        for page in pages:
            ours += cpu_milliseconds(partial(import_page, db, page)) / len(pages)
            peers += cpu_milliseconds(partial(trafilatura.extract, page.html)) / len(pages)
        bring_topics_up_to_date(db)
        kilobytes = used_bytes(db) / len(pages) / 1000
    figure = f"{ours:.1f} ms, {ours / peers:.2f} times trafilatura's {peers:.1f} ms"
    yield f"CPU to import a page, {len(pages)} {name} pages", figure
    yield f"Store size, {name} pages", f"{kilobytes:.1f} KB a page"


def whole_programs(data: Path, scratch: Path) -> str:
    file = data / "topics" / "web.jsonl.gz"
    os.environ["PAGEGLEAN_HOME"] = str(scratch / "command")
    ours = program_seconds("-m", "pageglean_host.cli", "import", str(file))
    peers = program_seconds("-c", PEER_PROGRAM, str(file))
    return f"{ours:.2f} s, {ours / peers:.2f} times trafilatura's {peers:.2f} s"


def program_seconds(*arguments: str) -> float:
    before = os.times()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])


def japanese_beside_english(
    japanese: list[RealPage], english: list[RealPage], scratch: Path
) -> Iterator[tuple[str, str]]:
    """Each Japanese page is matched with the unused English one nearest to it in nodes."""
    unused = {page: count_nodes(page) for page in english}
    costs, nodes = [0.0, 0.0], [0, 0]
    with fresh_store(scratch / "languages") as db:
        for page in japanese:
            size = count_nodes(page)
            match = min(unused, key=lambda other: abs(unused[other] - size))
            for side, (each, count) in enumerate([(page, size), (match, unused.pop(match))]):
                costs[side] += cpu_milliseconds(partial(import_page, db, each)) / len(japanese)
                nodes[side] += count
    ratio = costs[0] / nodes[0] / (costs[1] / nodes[1])
    figure = f"{costs[0]:.1f} ms and {costs[1]:.1f} ms, {ratio:.2f} times for each node"
    yield f"CPU for {len(japanese)} Japanese pages, and English ones as large", figure


def count_nodes(page: RealPage) -> int:
    return len(read_html(page.html).nodes)


def fresh_store(folder: Path) -> closing[Connection]:
    os.environ["PAGEGLEAN_HOME"] = str(folder)
    db = open_store()
    db.execute("PRAGMA synchronous = NORMAL")  # As `pageglean import` has it.
    return closing(db)


def import_page(db: Connection, page: RealPage) -> None:
    record_page(db, Visit(page.url, now()), read_html(page.html))
