"""Settings for a whole process, which the host and the command line make first."""

import gc
import os


def prepare_process() -> None:
    # One thread starts in half the time, and nothing here is large enough to gain from more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A page makes thousands of short-lived objects and hardly a cycle, and a full collection
    # among the loaded models would stall a reply.
    gc.set_threshold(50_000)
