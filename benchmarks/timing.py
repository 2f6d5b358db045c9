"""Processor time, which other work on the machine disturbs less than the clock."""

import time
from collections.abc import Callable


def cpu_milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)
