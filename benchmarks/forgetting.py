"""Measure what forgetting one page costs in a large store. Needs Linux.

    python benchmarks/generated_history.py FOLDER --pages 100000
    python benchmarks/forgetting.py FOLDER

A real host records a page with a word of its own into a copy of the store, and later forgets it.
The same number of the store's old pages are forgotten too.
"""

import argparse
import os
import random
import re
import shutil
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from generated_history import generate
from support.host_process import HostProcess

PAGES = 10
MARK = "xqzwhortleberry"


def spent(host: HostProcess) -> tuple[float, float, float]:
    """Megabytes written, seconds of CPU, and seconds."""
    process = Path(f"/proc/{host.process.pid}")
    written = re.findall(r"wchar: (\d+)", (process / "io").read_text())[0]
    nanoseconds = (process / "schedstat").read_text().split()[0]
    return int(written) / 1e6, int(nanoseconds) / 1e9, time.monotonic()


def cost_of_forgetting(host: HostProcess, page_id: int) -> list[float]:
    before = spent(host)
    assert host.ask("forget", page_ids=[page_id]) == {"forgotten": 1, "erased": True}
    return [after - start for start, after in zip(before, spent(host), strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    store = parser.parse_args().folder / "store.sqlite3"
    with tempfile.TemporaryDirectory() as home:
        shutil.copy(store, home)
        os.environ["PAGEGLEAN_HOME"] = home
        with HostProcess() as host:
            stored = host.ask("settings")
            print(f"{stored['pages']:,} pages, {stored['bytes'] / 1e6:,.0f} MB")
            chosen = random.Random(0).sample(range(1, stored["pages"]), PAGES)
            for number, page in enumerate(islice(generate(seed=1), PAGES)):
                url = f"{page.visit.url}/{MARK}"
                host.record(url, page.html.replace("<h1>", f"<h1>{MARK}{number} "))
                chosen.append(host.page_id(url))
            costs = [cost_of_forgetting(host, page_id) for page_id in chosen]
        for unit, values in zip(
            ("MB written", "s of CPU", "s"), zip(*costs, strict=True), strict=True
        ):
            print(f"{unit:12}median {median(values):.2f}, most {max(values):.2f}")
        files = [file for file in Path(home).rglob("*") if file.is_file()]
        print("Traces:", sum(file.read_bytes().count(MARK[3:-2].encode()) for file in files))


if __name__ == "__main__":
    main()
