"""Failures that the user can act on, each with a code that never changes."""

import errno
from typing import Literal

import apsw

from pageglean.errors import UnreadablePageError

Code = Literal[
    "malformed_message",
    "message_too_large",
    "unsupported_version",
    "unknown_request",
    "invalid_request",
    "unreadable_page",
    "not_found",
    "store_too_new",
    "store_damaged",
    "store_unwritable",
    "store_busy",
    "disk_full",
    "internal_error",
]


class HostError(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code: Code = code


_DISK_FULL: tuple[Code, str] = ("disk_full", "The disk is full. Free some space; nothing was lost.")
_UNWRITABLE: tuple[Code, str] = (
    "store_unwritable",
    "The store cannot be written. Check its folder's permissions and the disk's free space.",
)
_DAMAGED: tuple[Code, str] = ("store_damaged", "The store is damaged.")
# SQLite gives these no code of their own.
_SIGNS_OF_DAMAGE = ("unsupported file format", "invalid fts5 file")
_SQLITE_FAILURES: dict[type[apsw.Error], tuple[Code, str]] = {
    apsw.FullError: _DISK_FULL,
    apsw.ReadOnlyError: _UNWRITABLE,
    apsw.CantOpenError: _UNWRITABLE,
    apsw.IOError: _UNWRITABLE,
    apsw.CorruptError: _DAMAGED,
    apsw.NotADBError: _DAMAGED,
    apsw.BusyError: ("store_busy", "Another program is holding the store. Try again."),
}


def explain(error: BaseException) -> HostError | None:
    """The failure in the user's terms, or None if it is a fault of ours."""
    if isinstance(error, HostError):
        return error
    if isinstance(error, UnreadablePageError):
        return HostError("unreadable_page", str(error))
    if isinstance(error, apsw.Error):
        if any(sign in str(error) for sign in _SIGNS_OF_DAMAGE):
            return HostError(*_DAMAGED)
        failure = _SQLITE_FAILURES.get(type(error))
        return HostError(*failure) if failure else None
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return HostError(*_DISK_FULL)
    if isinstance(error, OSError) and error.errno in (errno.EACCES, errno.EROFS, errno.EFBIG):
        return HostError(*_UNWRITABLE)
    return None


def is_damage(error: BaseException) -> bool:
    failure = explain(error)
    return failure is not None and failure.code == "store_damaged"
