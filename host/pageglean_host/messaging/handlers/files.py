"""Export and import for the settings page, in parts between which other requests get their turn."""

from collections import Counter

import msgspec
from msgspec import Struct

from pageglean_host.files.archive import ArchivedPage, archive_part
from pageglean_host.files.times import DateOrder
from pageglean_host.files.uploads import Upload
from pageglean_host.messaging.handlers import Id, Session, Text
from pageglean_host.system.clock import Time
from pageglean_host.system.errors import HostError

_MOST_REMARKS = 20
# One at a time, so that an upload whose page was closed gives way to the next.
_uploads: dict[str, Upload] = {}


class ExportPart(Struct):
    after: Id = 0


class ExportedPart(Struct):
    lines: str
    exported: int
    after: int
    """What to ask with next, or 0 at the end."""


def export_part(session: Session, request: ExportPart) -> ExportedPart:
    lines, after = archive_part(session.db, request.after)
    text = msgspec.json.Encoder().encode_lines(lines).decode()
    return ExportedPart(text, sum(isinstance(line, ArchivedPage) for line in lines), after)


class UploadPart(Struct):
    upload: Text
    start: Id
    data: bytes


def upload_part(session: Session, request: UploadPart) -> None:
    if not request.start:
        _drop_uploads()
        _uploads[request.upload] = Upload()
    upload = _upload_named(request.upload)
    if request.start != upload.size:
        raise HostError("invalid_request", f"The next part starts at {upload.size}.")
    upload.add(request.data)


class ImportPart(Struct):
    upload: Text
    name: Text
    saved_at: Time
    dates: DateOrder | None = None
    stop: bool = False


class ImportedPart(Struct):
    imported: int = 0
    skipped: int = 0
    failed: int = 0
    remarks: list[str] = []
    share_read: float | None = None
    """Null at the end."""


def import_part(session: Session, request: ImportPart) -> ImportedPart:
    if request.stop:
        _drop_uploads()
        return ImportedPart()
    upload, share = _upload_named(request.upload), None
    try:
        outcomes, share = upload.step(session.db, request.name, request.saved_at, request.dates)
    finally:
        if share is None:
            _drop_uploads()
    session.upkeep.note_change()
    totals = Counter(outcome.status for outcome in outcomes)
    remarks = [f"{each.source}: {each.remark}" for each in outcomes if each.remark]
    return ImportedPart(
        totals["imported"], totals["skipped"], totals["failed"], remarks[:_MOST_REMARKS], share
    )


def _upload_named(name: str) -> Upload:
    if name not in _uploads:
        raise HostError("not_found", "The import was interrupted. Choose the file again.")
    return _uploads[name]


def _drop_uploads() -> None:
    while _uploads:
        _uploads.popitem()[1].close()
