"""`pageglean import` as a whole program, beside trafilatura extracting the same pages."""

import gzip
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from kept_stores import KeptStores
from real_pages import pages_in_lines
from timing import Row

ROUNDS = 3
PEER_PROGRAM = """import gzip, json, sys, trafilatura
for line in gzip.open(sys.argv[1]):
    trafilatura.extract(json.loads(line)["html"])"""
OWN, PEER = ("-m", "pageglean_host.cli", "import"), ("-c", PEER_PROGRAM)


def measure(data: Path, _: KeptStores, scratch: Path) -> Iterator[Row]:
    one_core = {min(os.sched_getaffinity(0))}
    for name, file in (("`web`", "topics/web.jsonl.gz"), ("modern", "unlabelled.jsonl.gz")):
        # A program's start-up is what it takes for the file's first page alone.
        first, more = scratch / "first.jsonl.gz", len(pages_in_lines(data / file)) - 1
        with gzip.open(data / file) as lines:
            first.write_bytes(gzip.compress(lines.readline()))
        rounds = [
            [
                run(program, own, scratch, one_core)[0]
                for program in (OWN, PEER)
                for own in (data / file, first)
            ]
            for _ in range(ROUNDS)
        ]
        ours, our_start, peers, peers_start = map(median, zip(*rounds, strict=True))
        each, peers_each = (1000 * (ours - our_start) / more, 1000 * (peers - peers_start) / more)
        what = f"CPU to read, store and index a page of {more + 1} {name} pages"
        yield Row(what, f"{each:.1f} ms", f"{peers_each:.1f} ms for trafilatura", each / peers_each)
        yield Row("The same as whole programs", f"{ours:.1f} s", f"{peers:.1f} s", ours / peers)
    history, cores = data / "history" / "pages.jsonl.gz", os.sched_getaffinity(0)
    alone, shared = (run(OWN, history, scratch, own)[1] for own in (one_core, cores))
    what = f"Time to import the 999 pages of `history` on {len(cores)} cores"
    yield Row(what, f"{shared:.1f} s", f"{alone:.1f} s on one", shared / alone)


def run(
    program: tuple[str, ...], file: Path, scratch: Path, cores: set[int]
) -> tuple[float, float]:
    """Seconds of CPU and on the clock, with an empty store."""
    environment = os.environ | {"PAGEGLEAN_HOME": str(scratch / str(time.monotonic_ns()))}
    before = os.times()
    subprocess.run(
        [sys.executable, *program, file],
        env=environment,
        check=True,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, cores),
    )
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4]), after.elapsed - before.elapsed
