"""How soon highlights show on real pages, beside the first release in a browser of its own."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from kept_stores import KeptStores
from real_pages import RealPage, modern_pages
from speed_of_browser import browser_in, running
from support.browser import eventually
from support.web import serve_web
from timing import Row

RELEASE = "3dd2980"
SINCE_LOADED = """const [{domContentLoadedEventStart, loadEventStart}] =
    performance.getEntriesByType('navigation');
    return window.shownAt && [shownAt - loadEventStart, shownAt - domContentLoadedEventStart]"""


def measure(data: Path, stores: KeptStores, scratch: Path) -> Iterator[Row]:
    with serve_web() as web:
        ours = browser_in(scratch / "now", web)
        released = browser_in(scratch / "released", web, released_python(stores.folder))
        with running(ours), running(released):
            waits = []
            for page in modern_pages(data):
                # A page counts if both highlight it. The first one also waits for the models.
                if (own := wait_for(ours, page)) and (earlier := wait_for(released, page)):
                    waits.append([own, earlier])
    medians, highs = np.percentile(waits, [50, 95], axis=0)
    for at, event in enumerate(("load", "DOMContentLoaded")):
        own, earlier = (f"{medians[side, at]:.0f} ms, {highs[side, at]:.0f} ms" for side in (0, 1))
        what = f"From `{event}` to painted, {len(waits)} modern pages: median, 95th percentile"
        yield Row(what, own, f"{earlier} for 0.1.0", medians[0, at] / medians[1, at])


def released_python(folder: Path) -> Path:
    source, environment = folder / f"{RELEASE}.tar.gz", folder / RELEASE
    python = environment / "bin" / "python"
    if not python.with_name("pageglean").exists():
        folder.mkdir(parents=True, exist_ok=True)
        for command in (
            ["git", "archive", "--prefix=pageglean/", "--output", source, RELEASE],
            ["uv", "venv", "--quiet", "--clear", "--python", sys.executable, environment],
            ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", python, source],
        ):
            subprocess.run(command, cwd=Path(__file__).parents[1], check=True)
    return python


def wait_for(browser: Any, real: RealPage) -> list[float] | None:
    """Serve the page with nothing that it links to. None if it gets no highlights."""
    parts = urlsplit(real.url)
    # Browsers insist on HTTPS for some real names.
    url = f"http://{parts.hostname or 'page'}.example{parts.path or '/'}"
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    browser.open(url, real.html, Content_Security_Policy=policy)
    # Asking sooner would take the processor from what is being timed.
    time.sleep(0.3)
    eventually(lambda: browser.state().get("phase") in ("recorded", "skipped"))
    waits = eventually(lambda: browser.run(SINCE_LOADED)) if browser.highlighted() else None
    # Neither its frames nor its sidebar's questions may take time from the other browser.
    browser.run("window.isLeftAlone = true")
    time.sleep(0.2)
    return waits
