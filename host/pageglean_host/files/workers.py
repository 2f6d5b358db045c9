"""Processes that read pages while the importing one stores them."""

import copyreg
import multiprocessing
import os
import signal
import threading
from collections import deque
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from pageglean.page.snapshot import Snapshot
from pageglean_host.files.steps import Reading
from pageglean_host.history.derived import PageContent
from pageglean_host.store.database import connect
from pageglean_host.system.startup import prepare_process

# One process does all the storing, and cannot keep up with more.
_MOST_WORKERS = 8

Contents = list[PageContent | None]


class Workers:
    """A page that they do not read, for whatever reason, comes back as None."""

    def __init__(self, store: Path) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self.count = min(cores or 1, _MOST_WORKERS)
        self._store = store
        self._begun: deque[tuple[int, Future[Contents] | None]] = deque()
        # A forked process would share the store's open files, and drop their locks.
        context = multiprocessing.get_context("spawn")
        self._pool = ProcessPoolExecutor(self.count, context, _start_worker)

    def begin(self, readings: list[Reading | None]) -> None:
        future = None
        if self.count > 1 and any(readings):
            with suppress(BrokenExecutor):
                future = self._pool.submit(_read_all, self._store, readings)
        self._begun.append((len(readings), future))

    def oldest(self) -> Contents:
        """Waits for the readings that were begun first."""
        count, future = self._begun.popleft()
        return future.result() if future and not future.exception() else [None] * count

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    prepare_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the importing process.
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _read_all(store: Path, readings: list[Reading | None]) -> Contents:
    contents: Contents = [None] * len(readings)
    with closing(connect(store)) as db:
        for place, read in enumerate(readings):
            with suppress(Exception):
                contents[place] = read(db) if read else None
    return contents


def _decode_snapshot(data: bytes) -> Snapshot:
    return msgspec.msgpack.decode(data, type=Snapshot)


# In one piece, or each node would be pickled by itself.
copyreg.pickle(Snapshot, lambda own: (_decode_snapshot, (msgspec.msgpack.encode(own),)))
