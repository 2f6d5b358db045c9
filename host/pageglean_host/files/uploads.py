"""Import a file that the settings page sends in parts, a moment's work at a time."""

import tempfile
import time
from collections.abc import Generator
from pathlib import PurePosixPath
from urllib.parse import quote

from apsw import Connection

from pageglean_host.files.importing import steps_for_stream
from pageglean_host.files.jobs import one_at_a_time
from pageglean_host.files.saved_pages import unpacked
from pageglean_host.files.sources import Source
from pageglean_host.files.steps import Outcome, failure
from pageglean_host.files.times import DateOrder
from pageglean_host.system.home import data_folder

STEP_SECONDS = 0.1


class Upload:
    def __init__(self) -> None:
        # The system removes it, however the host ends.
        self._file = tempfile.TemporaryFile(dir=data_folder())  # noqa: SIM115
        self._outcomes: Generator[Outcome] | None = None
        self.size = 0

    def add(self, data: bytes) -> None:
        self.size += self._file.write(data)

    def step(
        self, db: Connection, name: str, saved_at: int, dates: DateOrder | None
    ) -> tuple[list[Outcome], float | None]:
        """Some more outcomes, and the share of the file that is read, or None at its end."""
        source = Source(name, PurePosixPath(name), f"file:///{quote(name)}", saved_at)
        self._outcomes = self._outcomes or self._import(db, source, dates)
        deadline, outcomes = time.monotonic() + STEP_SECONDS, []
        for outcome in self._outcomes:
            outcomes.append(outcome)
            if time.monotonic() > deadline:
                return outcomes, self._file.tell() / max(1, self.size)
        return outcomes, None

    def close(self) -> None:
        if self._outcomes:
            self._outcomes.close()
        self._file.close()

    def _import(
        self, db: Connection, source: Source, dates: DateOrder | None
    ) -> Generator[Outcome]:
        self._file.seek(0)
        try:
            with unpacked(self._file) as stream:
                yield from one_at_a_time(db, steps_for_stream(db, source, stream, dates))
        except Exception as error:
            yield failure(source.name, error)
