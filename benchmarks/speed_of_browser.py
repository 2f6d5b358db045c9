"""What the user waits for, in headless Chromium with the real extension and host."""

import os
import sqlite3
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from generated_history import generate
from kept_stores import KeptStores
from support.browser import Browser, eventually
from support.pages import LAPTOP, page, table
from support.web import serve_web
from timing import Row

PAST_VISITS, PAST_PAGES = 50_000, 20_000
MICROSECONDS_FROM_1601 = 11_644_473_600_000_000
# Runs in each new document, and notes the end of the first frame that shows what is awaited.
STOPWATCH = """(function look() {
    const isShown = CSS.highlights.has('pageglean-value') || document.querySelector('.topic-card');
    if (isShown) setTimeout(() => { window.shownAt = performance.now(); });
    else if (!window.isLeftAlone) requestAnimationFrame(look);
})()"""
# The longest that the page's own timer is kept waiting, whatever keeps it.
HEARTBEAT = """let last = performance.now();
    window.longest = 0;
    setInterval(() => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    });"""


def measure(_: Path, stores: KeptStores, scratch: Path) -> Iterator[Row]:
    with serve_web() as web:
        browser = browser_in(scratch / "large", web)
        stores.copy("ordinary", 100_000, browser.data)
        os.sync()
        with running(browser):
            yield Row("History view opened, 100,000 stored", history_view(browser))
            yield Row("Longest wait of a page with 50,000 nodes", longest_wait(browser))
        browser = browser_in(scratch / "new", web)
        what = f"Import of {PAST_VISITS:,} visits to {PAST_PAGES:,} pages"
        yield Row(what, history_import(browser))


def browser_in(folder: Path, web: Any, python: Path = Path(sys.executable)) -> Any:
    folder.mkdir()
    return Browser("chromium", folder, web, python=python)


@contextmanager
def running(browser: Any) -> Iterator[None]:
    browser.start()
    try:
        stopwatch = {"source": STOPWATCH}
        browser.window("page").execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", stopwatch)
        yield
    finally:
        browser.quit()


def history_view(browser: Any) -> str:
    waits = []
    for _ in range(9):
        browser.open("about:blank")
        browser.open_view("history/history.html")
        waits.append(eventually(lambda: browser.run("return window.shownAt")))
    return f"{waits[0]:.0f} ms the first time, median {median(waits):.0f} ms"


def longest_wait(browser: Any) -> str:
    """The page is loaded and drawn while paused, so that all the work that follows is ours."""
    section = (
        f"<section><h2>Model</h2>{table(LAPTOP)}<p>It is <b>light</b> and quiet.</p></section>"
    )
    browser.ask("change_settings", changes={"paused": True})
    browser.open("http://large.example/", page(section * (50_000 // 31)))
    time.sleep(2)
    browser.run(HEARTBEAT)
    browser.ask("change_settings", changes={"paused": False})
    eventually(lambda: browser.state().get("phase"), "recorded")
    time.sleep(2)
    pairs = browser.ask("page", url="http://large.example/")["pairs"]
    return f"{browser.run('return longest'):.0f} ms, with {len(pairs):,} pairs"


def history_import(browser: Any) -> str:
    with running(browser):
        browser.ask("hello")
    write_history(browser.folder / "profile" / "Default" / "History")
    with running(browser):
        browser.open_view("welcome/welcome.html")
        started = time.monotonic()
        browser.click("button", "Import history")
        while not (report := "".join(browser.texts("#import-report"))):
            time.sleep(0.5)
        return f"{time.monotonic() - started:.0f} s ({report})"


def write_history(file: Path) -> None:
    """Chromium's interface cannot add a visit in the past, so this writes to its database."""
    pages = list(islice(generate(seed=2), PAST_PAGES))
    latest = round(time.time() * 1e6) + MICROSECONDS_FROM_1601
    visits = [(1000 + n % PAST_PAGES, latest - n * 100_000_000) for n in range(PAST_VISITS)]
    counts, clicked_link = Counter(number for number, _ in visits), 0x30000000
    with closing(sqlite3.connect(file)) as db, db:
        db.executemany(
            "INSERT INTO urls (id, url, title, visit_count, last_visit_time)"
            " VALUES (?, ?, ?, ?, ?)",
            [
                (number, each.visit.url, each.title, counts[number], at)
                for each, (number, at) in zip(pages, visits, strict=False)
            ],
        )
        db.executemany(
            f"INSERT INTO visits (url, visit_time, transition) VALUES (?, ?, {clicked_link})",
            visits,
        )
