"""What one real page costs in disk, in Japanese, and on a return visit."""

import os
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean

from apsw import Connection

from kept_stores import KeptStores
from pageglean.page.html_reader import read_html
from pageglean_host.history.recording import record_page
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import used_bytes
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from real_pages import RealPage, labelled_pages, modern_pages, web_pages
from timing import Row, cpu_milliseconds


def measure(data: Path, _: KeptStores, scratch: Path) -> Iterator[Row]:
    english, japanese = labelled_pages(data, "en", "no-pairs"), labelled_pages(data, "ja")
    # Models and dictionaries load on first use. Every page that is timed is seen only once.
    with fresh_store(scratch / "warming") as db:
        for page in (english.pop(), english.pop(), japanese.pop(), japanese.pop()):
            import_page(db, page)
    yield japanese_beside_english(japanese, english, scratch)
    for name, pages in (("`web`", web_pages(data)), ("modern", modern_pages(data))):
        with fresh_store(scratch / name) as db:
            first, again = (
                mean(cpu_milliseconds(partial(import_page, db, page)) for page in pages)
                for _ in range(2)
            )
            bring_topics_up_to_date(db)
            yield Row(
                f"Store size, {name} pages", f"{used_bytes(db) / len(pages) / 1000:.1f} KB a page"
            )
        what = f"CPU for an unchanged {name} page, its HTML parsed again"
        yield Row(what, f"{again:.1f} ms", f"{first:.1f} ms the first time", again / first)


def japanese_beside_english(
    japanese: list[RealPage], english: list[RealPage], scratch: Path
) -> Row:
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
    what = f"CPU for {len(japanese)} Japanese pages; the ratio is for each node"
    return Row(what, f"{costs[0]:.1f} ms", f"{costs[1]:.1f} ms for English ones as large", ratio)


def count_nodes(page: RealPage) -> int:
    return len(read_html(page.html).nodes)


def fresh_store(folder: Path) -> closing[Connection]:
    os.environ["PAGEGLEAN_HOME"] = str(folder)
    db = open_store()
    db.execute("PRAGMA synchronous = NORMAL")  # As `pageglean import` has it.
    return closing(db)


def import_page(db: Connection, page: RealPage) -> None:
    record_page(db, Visit(page.url, now()), read_html(page.html))
