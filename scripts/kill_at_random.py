"""Kill recording, forgetting, upgrading and rereading at random moments, and check the store.

uv run scripts/kill_at_random.py --kills 2000

Each victim is a fork of this process, which has the models loaded already, so it needs Unix. Only
a kill that came before the work was done is counted.
"""

import argparse
import gzip
import json
import os
import random
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from apsw import Connection

from pageglean.page.text import plain_text
from pageglean_host.history.forgetting import Selection, forget
from pageglean_host.history.rereading import outdated_pages, reread_pages
from pageglean_host.history.searching import search_pages
from pageglean_host.search.filters import Filters
from pageglean_host.store.database import store_path
from pageglean_host.store.erasure import erase
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import count_pages, find_page, load_snapshot
from pageglean_host.system.home import HOME_VARIABLE, data_folder
from support.formats import FIXTURES, contents, given_by_the_user
from support.stores import address, article, assert_sound, store_page, traces

NEW, FORGOTTEN = range(100, 104), (5, 9, 14)
RELEASED = gzip.decompress((FIXTURES / "1/store.sqlite3.gz").read_bytes())
HELD = list(map(json.loads, (FIXTURES / "1/contents.jsonl").read_bytes().splitlines()))


class Trial(NamedTuple):
    start: bytes
    """The store before the work."""
    work: Callable[[], Iterator[int]]
    """Yields a page's number once it would tell the user that the page is done."""
    check: Callable[[Connection, list[int]], None]


def record() -> Iterator[int]:
    with closing(open_store()) as db:
        for number in NEW:
            store_page(db, address(number), article(number))
            yield number


def forget_some_then_all() -> Iterator[int]:
    with closing(open_store()) as db:
        for number in FORGOTTEN:
            forget(db, Selection([find_page(db, address(number)) or 0]))
            erase(db)
            yield number
        forget(db, Selection(everything=True))
        erase(db)


def upgrade() -> Iterator[int]:
    open_store().close()
    yield from ()


def reread() -> Iterator[int]:
    with closing(open_store()) as db:
        reread_pages(db, outdated_pages(db))
    yield from ()


def is_whole(db: Connection, number: int) -> bool:
    """False if the page is absent. One that is half there fails."""
    page_id, word = find_page(db, address(number)), f"serial{number}x"
    hits = [hit.page.id for hit in search_pages(db, word, Filters(), 0, 5)]
    assert hits == ([page_id] if page_id else []), f"page {number} and the index disagree"
    assert not page_id or word in plain_text(load_snapshot(db, page_id))
    return bool(page_id)


def assert_kept(but: Callable[[list[Any]], bool] = lambda row: False) -> None:
    found = given_by_the_user(contents())
    lost = [row for row in given_by_the_user(HELD) if row not in found and not but(row)]
    assert not lost, f"lost {lost[0]}"


def check_recording(db: Connection, done: list[int]) -> None:
    assert set(done) <= {number for number in NEW if is_whole(db, number)}
    assert_kept()


def check_forgetting(db: Connection, done: list[int]) -> None:
    gone = [number for number in FORGOTTEN if not is_whole(db, number)]
    assert set(done) <= set(gone)
    if count_pages(db):
        assert_kept(but=lambda row: any(address(number) in row for number in gone))
    else:
        assert len(done) == len(FORGOTTEN)
        assert_kept(but=lambda row: row[0] not in ("rules", "settings"))
    erase(db)  # As the next host would.
    assert not gone or not traces(data_folder(), f"serial{gone[-1]}x")


def check_nothing_changed(db: Connection, done: list[int]) -> None:
    assert all(is_whole(db, number) for number in range(0, 24, 4))
    assert_kept()


def lay_out(store: bytes) -> None:
    shutil.rmtree(data_folder(), ignore_errors=True)
    data_folder().mkdir(mode=0o700)
    store_path().write_bytes(store)


def after(store: bytes, work: Callable[[], Iterator[int]]) -> bytes:
    lay_out(store)
    list(work())
    return store_path().read_bytes()


def run_until(work: Callable[[], Iterator[int]], seconds: float) -> tuple[bool, list[int]]:
    """Whether the kill came in time, and what the victim had acknowledged."""
    reading, writing = os.pipe()
    if not (victim := os.fork()):
        try:
            for number in work():
                os.write(writing, bytes([number]))
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    os.close(writing)
    time.sleep(seconds)
    os.kill(victim, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
    assert status in (0, -signal.SIGKILL), "the work failed"
    with os.fdopen(reading, "rb") as acknowledged:
        return bool(status), list(acknowledged.read())


def count_failures(trial: Trial, kills: int, chooser: random.Random) -> int:
    failures, longest = 0, 0.1
    while kills:
        lay_out(trial.start)
        was_killed, done = run_until(trial.work, chooser.uniform(0, longest))
        # This settles where one kill in eight comes too late, so the others cover all of the work.
        longest *= 1.02 if was_killed else 0.87
        kills -= was_killed
        try:
            with closing(open_store()) as db:
                assert_sound(db)
                trial.check(db, done)
        except Exception:
            traceback.print_exc()
            failures += 1
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    each, failures = parser.parse_args().kills // 4, 0
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = str(Path(folder, "data"))
        upgraded = after(RELEASED, upgrade)
        current = after(upgraded, reread)
        trials = {
            "recording": Trial(current, record, check_recording),
            "forgetting": Trial(current, forget_some_then_all, check_forgetting),
            "upgrading": Trial(RELEASED, upgrade, check_nothing_changed),
            "rereading": Trial(upgraded, reread, check_nothing_changed),
        }
        for name, trial in trials.items():
            failed = count_failures(trial, each, random.Random(name))
            print(f"{name:12}{each:6} kills{failed:6} failures", flush=True)
            failures += failed
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
