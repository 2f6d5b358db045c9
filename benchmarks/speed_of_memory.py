"""The memory that a real host process holds over a long run of visits, with a sidebar open."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from generated_history import generate
from kept_stores import KeptStores
from real_pages import RealPage, labelled_pages, modern_pages
from speed_of_host import host_in, process_folder, record, timed
from timing import Row

VISITS, BETWEEN_READINGS = 20_000, 2000
SIDEBAR_EVERY = 4


def measure(data: Path, stores: KeptStores, scratch: Path) -> Iterator[Row]:
    real = [*labelled_pages(data, "ja"), *modern_pages(data)]
    generated = (RealPage(f"{each.visit.url}?again", each.html) for each in generate(seed=1))
    readings = []
    with host_in(stores.copy("ordinary", 100_000, scratch).parent) as host:
        for count, page in enumerate(chain(real, islice(generated, VISITS - len(real))), 1):
            timed(host, record(page))
            if count % SIDEBAR_EVERY == 0:
                page_id = host.page_id(page.url)
                host.ask("similar", page_id=page_id)
                host.ask("elsewhere", page_id=page_id)
            if count % BETWEEN_READINGS == 0:
                readings.append(megabytes(host, "RssAnon"))
        mapped = megabytes(host, "VmRSS")
    what = f"Host's private memory after each {BETWEEN_READINGS:,} of {VISITS:,} visits"
    figures = ", ".join(f"{reading:.0f}" for reading in readings)
    yield Row(what, f"{figures} MB", f"{mapped:.0f} MB with mapped files")


def megabytes(host: Any, name: str) -> float:
    [kilobytes] = re.findall(rf"{name}:\s*(\d+)", (process_folder(host) / "status").read_text())
    return int(kilobytes) / 1024
