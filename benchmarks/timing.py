"""Processor time, which other work disturbs less than the clock, and a row of results."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    beside: str = ""
    ratio: float | None = None


def cpu_milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)
