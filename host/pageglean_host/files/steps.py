"""What the readers of files hand on: work for the store, or what became of a page."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import msgspec
from apsw import Connection

from pageglean_host.history.derived import PageContent
from pageglean_host.system.errors import explain
from pageglean_host.system.log import log_fault

Reading = Callable[[Connection], PageContent]


class Outcome(NamedTuple):
    source: str
    status: Literal["imported", "skipped", "failed"]
    remark: str = ""


class Job(NamedTuple):
    source: str
    store: Callable[[PageContent | None], list[Outcome]]
    """Called in a transaction, with what `read` gave."""
    read: Reading | None = None
    """The slow part. It writes nothing, and may be sent to another process."""
    size: int = 0
    """About how many bytes `read` holds."""


Step = Outcome | Job


def failure(source: str, error: Exception) -> Outcome:
    """Raises what is the store's trouble and not this page's, since the rest would meet it too."""
    known = explain(error)
    if known and known.code not in ("unreadable_page", "invalid_request"):
        raise error
    if known or isinstance(error, msgspec.ValidationError):
        return Outcome(source, "failed", str(error))
    log_fault("import", error)
    return Outcome(source, "failed", f"Pageglean failed on it ({type(error).__name__})")
