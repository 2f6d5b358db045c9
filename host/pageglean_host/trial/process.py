"""Start and stop the browser of a trial."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

Process: TypeAlias = "subprocess.Popen[bytes]"

SECONDS_TO_START = 120
_SECONDS_TO_QUIT = 15


@dataclass(frozen=True)
class Launch:
    program: Path
    folder: Path
    """Thrown away afterwards."""
    url: str
    headless: bool
    environment: dict[str, str] | None = None

    @property
    def profile(self) -> Path:
        return self.folder / "profile"

    @property
    def extension(self) -> Path:
        return self.folder / "extension"

    @property
    def log(self) -> Path:
        return self.folder / "browser.log"

    def start(self, command: list[str], **options: Any) -> Process:
        with self.log.open("wb") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            if sys.platform == "win32":
                # Ctrl+C is for us alone, so that the browser is stopped before its folder goes.
                options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
            return subprocess.Popen(command, env=self.environment, **(streams | options))


@contextmanager
def ending(process: Process) -> Iterator[None]:
    try:
        yield
    finally:
        process.terminate()
        try:
            process.wait(_SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextmanager
def watchdog(process: Process) -> Iterator[None]:
    """Kill a browser that hangs while starting, which ends any wait for its answer."""
    timer = threading.Timer(SECONDS_TO_START, process.kill)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
