"""What masking costs on ordinary pages, and how long a visit waits while a history is imported.

uv run benchmarks/masking_and_import.py PAGES.jsonl.gz
"""

import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from pageglean.page.html_reader import read_html
from pageglean.page.text import plain_text
from pageglean_host.history.redaction import redact
from pageglean_host.store.addresses import without_secrets
from real_pages import pages_in_lines

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.host_process import HostProcess

PAST_VISITS, PAST_PAGES = 45_000, 15_000


def measure_masking(file: Path) -> None:
    pages, times, changed = pages_in_lines(file), [], 0
    for page in pages:
        snapshot = read_html(page.html)
        before, started = plain_text(snapshot), time.process_time()
        redact(snapshot)
        times.append(1000 * (time.process_time() - started))
        changed += plain_text(snapshot) != before
    shortened = sum(without_secrets(page.url) != page.url for page in pages)
    print(f"Of {len(pages)} pages, {changed} had text masked and {shortened} a shortened address")
    print(
        f"CPU: {median(times):.1f} ms at the median, {quantiles(times, n=20)[18]:.1f} at the 95th"
    )


def measure_import() -> None:
    first = round(time.time() * 1000) - 60_000 * PAST_VISITS
    visits = [
        {"url": f"https://site{page % 500}.example/{page}", "title": f"Notes on harbour {page}"}
        | {"visited_at": first + 60_000 * number}
        for number in range(PAST_VISITS)
        for page in [number % PAST_PAGES]
    ]
    with HostProcess() as importer, HostProcess() as other, ThreadPoolExecutor() as pool:
        other.record("https://first.example/", "<p>Loads the models.")
        started, waits = time.monotonic(), []
        importing = pool.submit(importer.ask, "import_history", profile="p", visits=visits)
        while not importing.done():
            asked = time.monotonic()
            other.record(f"https://new.example/{len(waits)}", "<p>A page opened meanwhile.")
            waits.append(time.monotonic() - asked)
            time.sleep(0.5)
        print(f"{importing.result()} in {time.monotonic() - started:.0f} s")
    print(f"{len(waits)} visits took {median(waits):.2f} s at the median, {max(waits):.2f} at most")


if __name__ == "__main__":
    measure_masking(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PAGEGLEAN_HOME"] = folder
        measure_import()
