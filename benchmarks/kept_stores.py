"""The generated stores that the speed benchmarks share, and what regrouping one costs."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

MEDIAN_WORDS = {"ordinary": 600, "short": 60}
STORE = "store.sqlite3"
# Linux counts in kilobytes.
REGROUP = """
import pathlib, resource, sys, time
from pageglean_host.system.startup import prepare_process
prepare_process()
from pageglean_host.store.opening import open_store
from pageglean_host.topics import regrouping
getattr(regrouping, sys.argv[2])(open_store(pathlib.Path(sys.argv[1])))
print(time.process_time(), resource.getrusage(0).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:,.1f} s, {self.megabytes:,.0f} MB"


class KeptStores(NamedTuple):
    """Each is built and grouped when first asked for."""

    folder: Path

    def path(self, kind: str, pages: int) -> Path:
        home = self.folder / f"{kind}-{pages}"
        if not home.exists():
            script, words = Path(__file__).with_name("large_store.py"), str(MEDIAN_WORDS[kind])
            subprocess.run([sys.executable, script, home, str(pages), "--words", words], check=True)
        if not (note := home / "first-grouping.txt").exists():
            note.write_text(str(cost_of("regroup", home / STORE)), encoding="utf-8")
        return home / STORE

    def first_grouping(self, kind: str, pages: int) -> str:
        return self.path(kind, pages).with_name("first-grouping.txt").read_text(encoding="utf-8")

    def copy(self, kind: str, pages: int, home: Path) -> Path:
        home.mkdir(exist_ok=True)
        return Path(shutil.copy(self.path(kind, pages), home))


def cost_of(function: str, store: Path) -> Cost:
    """In a process of its own, as in use. Its start is counted."""
    printed = subprocess.check_output([sys.executable, "-c", REGROUP, store, function], text=True)
    return Cost(*map(float, printed.split()))
