"""Remove what an export that was killed has left, wherever that is.

While it runs, an export holds a lock, and a note in the data folder names its unfinished file.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from apsw import Error

from pageglean_host.store.locks import exclusively
from pageglean_host.system.home import data_folder, private_file


@contextmanager
def exporting_to(unfinished: Path) -> Iterator[None]:
    with ExitStack() as stack:
        # A full or read-only data folder is a reason to export, and must not prevent it.
        with suppress(OSError, Error):
            stack.enter_context(exclusively(data_folder() / "store.export.lock"))
            _remove_noted()
            stack.callback(_remove_noted)
            private_file(_note()).write_bytes(os.fsencode(unfinished))
        stack.callback(unfinished.unlink, missing_ok=True)
        yield


def has_unfinished_export() -> bool:
    return _note().exists()


def remove_unfinished_export() -> None:
    """Waits for an export that is under way."""
    with exclusively(data_folder() / "store.export.lock"):
        _remove_noted()


def _remove_noted() -> None:
    with suppress(OSError):
        if (left := Path(os.fsdecode(_note().read_bytes()))).suffix == ".part":
            left.unlink()
    with suppress(OSError):
        _note().unlink()


def _note() -> Path:
    return data_folder() / "store.export"
