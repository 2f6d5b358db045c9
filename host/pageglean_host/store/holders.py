"""The long-lived processes that keep the store open, so that they can be stopped.

Each holds a lock that is named for its process id. A lock that is free names no process.
"""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import apsw

from pageglean_host.store.locks import exclusively, is_held
from pageglean_host.system.home import data_folder

_SECONDS_TO_STOP = 20


@contextmanager
def as_holder() -> Iterator[None]:
    """A folder that cannot be written is for the first request to report."""
    lock = data_folder() / f"store.process-{os.getpid()}.lock"
    with ExitStack() as stack:
        with suppress(OSError, apsw.Error):
            _running()
            stack.callback(_remove, lock)
            stack.enter_context(exclusively(lock))
        yield


def stop_holders() -> None:
    """The store survives that at any moment, and a browser starts a new host when it needs one."""
    deadline = time.monotonic() + _SECONDS_TO_STOP
    stopped = _running()
    for lock in stopped:
        with suppress(OSError, ValueError):
            os.kill(int(lock.stem.rpartition("-")[2]), signal.SIGTERM)
    while set(_running()).intersection(stopped) and time.monotonic() < deadline:
        time.sleep(0.05)


def _running() -> list[Path]:
    """Their locks. Those that killed processes left behind are removed."""
    held = []
    for lock in data_folder().glob("store.process-*.lock"):
        if is_held(lock):
            held.append(lock)
        else:
            _remove(lock)
    return held


def _remove(lock: Path) -> None:
    with suppress(OSError):
        lock.unlink()
