"""A real host process: how soon it answers, and what a visit costs."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from kept_stores import KeptStores
from pageglean.page.html_reader import read_html
from pageglean_host.system.clock import now
from real_pages import RealPage, labelled_pages, web_pages
from support.host_process import HostProcess, frame
from timing import Row

STARTS = 15
IDLE_SECONDS = 30
# Longer than the host waits before it looks for chores.
SETTLING_SECONDS = 20


def measure(data: Path, stores: KeptStores, scratch: Path) -> Iterator[Row]:
    web, japanese = web_pages(data), labelled_pages(data, "ja")
    homes = {
        size: stores.copy("ordinary", size, scratch / str(size)).parent for size in (1000, 100_000)
    }
    os.sync()
    for language, pages in (("English", web), ("Japanese", japanese)):
        few, many = (
            np.median([start(home, page) for page in pages[:STARTS]], axis=0)
            for home in homes.values()
        )
        what = f"Start to first reply; to first {language} page, with 100,000 stored"
        yield Row(
            what,
            "{:.0f} ms; {:.0f} ms".format(*many),
            "{:.0f} ms; {:.0f} ms with 1,000".format(*few),
        )

    with host_in(homes[1000]) as small, host_in(homes[100_000]) as large:
        costs = [[timed(host, record(page)) for host in (small, large)] for page in web[STARTS:]]
        few, many = np.mean(costs[1:], axis=0)
        what = "Recording a visit, flushed to the disk, with 100,000 stored"
        yield Row(what, f"{many:.1f} ms", f"{few:.1f} ms with 1,000", many / few)
        yield Row("Wake-ups and CPU in half a minute of idleness", idleness(large))


def host_in(home: Path) -> Any:
    return HostProcess(env=os.environ | {"PAGEGLEAN_HOME": str(home)})


def record(page: RealPage) -> bytes:
    visit = {"url": page.url, "visited_at": now(), "profile": "benchmark"}
    snapshot = msgspec.to_builtins(read_html(page.html))
    return frame({"protocol": 1, "id": 1, "type": "record", "snapshot": snapshot, **visit})


def timed(host: Any, request: bytes) -> float:
    started = time.perf_counter()
    reply = host.exchange(request)
    if "error" in reply:
        raise RuntimeError(reply["error"])
    return 1000 * (time.perf_counter() - started)


def start(home: Path, page: RealPage) -> tuple[float, float]:
    """Milliseconds until the greeting, and until the page's highlights."""
    request = record(page)
    started = time.perf_counter()
    with host_in(home) as host:
        host.ask("hello")
        greeted = 1000 * (time.perf_counter() - started)
        return greeted, greeted + timed(host, request)


def idleness(host: Any) -> str:
    time.sleep(SETTLING_SECONDS)
    while any(file.read_text() for file in process_folder(host).glob("task/*/children")):
        time.sleep(SETTLING_SECONDS)
    before = running(host)
    time.sleep(IDLE_SECONDS)
    nanoseconds, wakings = (after - at for after, at in zip(running(host), before, strict=True))
    return f"{wakings} and {nanoseconds / 1e6:.1f} ms"


def running(host: Any) -> tuple[int, int]:
    """Nanoseconds on a processor and the times it was put there, over all threads."""
    threads = [file.read_text().split() for file in process_folder(host).glob("task/*/schedstat")]
    return sum(int(each[0]) for each in threads), sum(int(each[2]) for each in threads)


def process_folder(host: Any) -> Path:
    return Path(f"/proc/{host.process.pid}")
