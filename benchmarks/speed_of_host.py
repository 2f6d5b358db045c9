"""A real host process: how soon it answers, what a visit costs, and the memory that it holds."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

import msgspec

from generated_history import generate
from pageglean.page.html_reader import read_html
from pageglean_host.system.clock import now
from real_pages import RealPage, labelled_pages, modern_pages, web_pages
from support.host_process import HostProcess, frame

STARTS = 15
VISITS = 5000
IDLE_SECONDS = 30
# Longer than the host waits before it looks for chores.
SETTLING_SECONDS = 20


def measure(data: Path, stores: dict[int, Path], scratch: Path) -> Iterator[tuple[str, str]]:
    web, japanese = web_pages(data), labelled_pages(data, "ja")
    homes = {size: shutil.copytree(store, scratch / str(size)) for size, store in stores.items()}
    os.sync()
    for size, home in homes.items():
        for language, pages in (("English", web), ("Japanese", japanese)):
            greeted, annotated = zip(*(start(home, page) for page in pages[:STARTS]), strict=True)
            figure = f"{median(greeted):.0f} ms; {median(annotated):.0f} ms"
            yield f"Start to first reply; to first {language} page, {size:,} stored", figure

    with host_in(homes[1000]) as small, host_in(homes[100_000]) as large:
        costs = [[timed(host, record(page)) for host in (small, large)] for page in web[STARTS:]]
        few, many = (sum(side[1:]) / len(side[1:]) for side in zip(*costs, strict=True))
        figure = f"{few:.1f} ms and {many:.1f} ms, {many / few:.2f} times"
        yield "Recording a visit with 1,000 and 100,000 stored", figure
        yield "Wake-ups and CPU in half a minute of idleness", idleness(large)
        yield from memory(large, [*japanese, *modern_pages(data)])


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


def memory(host: Any, real: list[RealPage]) -> Iterator[tuple[str, str]]:
    """Each visit is followed by what an open sidebar asks."""
    generated = (RealPage(f"{each.visit.url}?again", each.html) for each in generate(seed=1))
    readings = []
    for count, page in enumerate([*real, *islice(generated, VISITS - len(real))], 1):
        timed(host, record(page))
        host.ask("similar", page_id=host.page_id(page.url))
        if count % 1000 == 0:
            readings.append(f"{status(host, 'RssAnon') / 1024:.0f}")
    yield "Private memory after each 1,000 visits, 100,000 stored", f"{', '.join(readings)} MB"
    yield "The same with mapped files", f"{status(host, 'VmRSS') / 1024:.0f} MB"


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


def status(host: Any, name: str) -> int:
    [kilobytes] = re.findall(rf"{name}:\s*(\d+)", (process_folder(host) / "status").read_text())
    return int(kilobytes)


def process_folder(host: Any) -> Path:
    return Path(f"/proc/{host.process.pid}")
