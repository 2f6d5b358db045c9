"""Where the user's data lives."""

import os
import shutil
import time
from pathlib import Path

HOME_VARIABLE = "PAGEGLEAN_HOME"
_SECONDS_TO_LET_GO = 10 if os.name == "nt" else 0


def data_folder() -> Path:
    """`$PAGEGLEAN_HOME`, or the system's place for application data. It may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        folder = Path(chosen).expanduser().absolute()
        # The batch launcher may name it by way of its own folder.
        return Path(os.path.normpath(folder)) if os.name == "nt" else folder
    import platformdirs

    return platformdirs.user_data_path("pageglean", appauthor=False)


def private_file(path: Path) -> Path:
    """Create `path` and its folder if need be, for their owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Closing a file drops every lock that SQLite holds on it, so never open one that exists.
    if not path.exists():
        path.touch(mode=0o600)
    return path


def delete(path: Path) -> None:
    """A file or a folder. On Windows, a process that is ending may hold it a little longer."""
    deadline = time.monotonic() + _SECONDS_TO_LET_GO
    while path.exists():
        try:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.1)
