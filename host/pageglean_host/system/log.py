"""A small log of faults. It names code, never an address or a page's text."""

import contextlib
import time
import traceback
from pathlib import Path

from pageglean_host.system.home import data_folder, private_file

MOST_BYTES = 200_000


def log_fault(activity: str, error: BaseException) -> None:
    """Note where `error` arose. Its message is left out, since it may quote a page."""
    places = " < ".join(
        f"{Path(frame.filename).name}:{frame.lineno}"
        for frame in reversed(traceback.extract_tb(error.__traceback__)[-8:])
    )
    line = f"{time.strftime('%Y-%m-%d %H:%M:%S')} {activity}: {type(error).__name__} at {places}\n"
    # A full disk must not turn one fault into two.
    with contextlib.suppress(OSError):
        path = private_file(data_folder() / "faults.log")
        if path.stat().st_size > MOST_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with private_file(path).open("a", encoding="utf-8") as log:
            log.write(line)
