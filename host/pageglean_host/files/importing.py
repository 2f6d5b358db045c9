"""Import files of any kind. What a file holds is told from its content, not from its name."""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile

from apsw import Connection

from pageglean.errors import UnreadablePageError
from pageglean.page.decoding import decode_text, other_format
from pageglean_host.files import archive, bookmarks
from pageglean_host.files.address_lists import NoListError, entries_in_text
from pageglean_host.files.intake import Intake
from pageglean_host.files.jobs import at_full_speed
from pageglean_host.files.json_lines import is_json_lines, lines_in
from pageglean_host.files.origins import origin_of
from pageglean_host.files.saved_pages import (
    LARGEST_PAGE,
    PAGE_SUFFIXES,
    WARC_MARK,
    has_suffix,
    html_in,
    is_page,
    opened_with_position,
    read_whole,
    unpacked,
)
from pageglean_host.files.sources import LIST_SUFFIXES, Source, files_in, members_of, source_at
from pageglean_host.files.steps import Outcome, Step, failure
from pageglean_host.files.times import DateOrder
from pageglean_host.files.warc import captures_in
from pageglean_host.store.addresses import without_secrets
from pageglean_host.system.json_text import decode_json

# Ten years of a heavy user's history in Takeout's JSON are about 300 MB.
LARGEST_LIST = 500_000_000
_JSON_START = re.compile(r'[\s\ufeff]*(?:\{\s*["}]|\[\s*[{"\]])')


def import_files(
    db: Connection,
    paths: Iterable[Path],
    dates: DateOrder | None = None,
    tell_share: Callable[[float], None] = lambda _: None,
) -> Iterator[Outcome]:
    """An outcome for each page. A bad file or line does not stop the rest.

    `tell_share` is told how much of the files has been read, from 0 to 1.
    """
    return at_full_speed(db, _steps_for_paths(db, paths, dates, tell_share))


def _steps_for_paths(
    db: Connection,
    paths: Iterable[Path],
    dates: DateOrder | None,
    tell_share: Callable[[float], None],
) -> Iterator[Step]:
    listed = [
        (path, files_in(path, with_lists=True) if path.is_dir() else [path]) for path in paths
    ]
    total, done = sum(_size(file) for _, files in listed for file in files), 0
    for path, files in listed:
        is_empty = True
        for file in files:
            try:
                with opened_with_position(file) as (stream, position):
                    for step in steps_for_stream(db, source_at(file), stream, dates):
                        is_empty = False
                        tell_share((done + position()) / max(total, 1))
                        yield step
            except Exception as error:
                # Among saved pages, a text or table without addresses is no mistake.
                is_note = isinstance(error, NoListError) and has_suffix(file, LIST_SUFFIXES)
                if file == path or not is_note:
                    is_empty = False
                    yield failure(str(file), error)
            done += _size(file)
        if is_empty and path.is_dir():
            yield Outcome(str(path), "skipped", "the folder holds no pages or lists of them")


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def steps_for_stream(
    db: Connection, source: Source, stream: io.BufferedReader, dates: DateOrder | None
) -> Iterator[Step]:
    """Raises if the file is unreadable."""
    head, intake = stream.peek(), Intake(db, source, dates)
    if head.startswith(b"PK\x03\x04") and stream.seekable():
        for inner, member in members_of(source, stream):
            yield from _steps_for_member(db, inner, member, dates)
    elif head.startswith(WARC_MARK):
        yield from _steps_for_warc(intake, stream)
    elif is_json_lines(source.path, head):
        yield from _steps_for_records(intake, lines_in(stream))
    elif name := other_format(head):
        raise UnreadablePageError(f"the file is {name}, not a page or a list of pages")
    elif is_page(head, is_named_so=has_suffix(source.path, PAGE_SUFFIXES)):
        yield from _steps_for_html(intake, stream.read(LARGEST_PAGE + 1))
    elif _JSON_START.match(text := decode_text(read_whole(stream, LARGEST_LIST))):
        yield from _steps_for_document(intake, text)
    else:
        yield from intake.entries(entries_in_text(text))


def _steps_for_member(
    db: Connection, source: Source, member: IO[bytes], dates: DateOrder | None
) -> Iterator[Step]:
    try:
        with unpacked(member) as stream:
            if other_format(stream.peek()):
                raise UnreadablePageError("an archive inside an archive is not read")
            yield from steps_for_stream(db, source, stream, dates)
    except BadZipFile:
        yield Outcome(source.name, "failed", "its ZIP archive is damaged")
    except Exception as error:
        yield failure(source.name, error)


def _steps_for_html(intake: Intake, data: bytes) -> Iterator[Step]:
    source, html = intake.source, html_in(data)
    if bookmarks.is_bookmarks(html):
        yield from intake.entries(bookmarks.entries_in_bookmarks(html))
        return
    origin = origin_of(data, html, is_complete=source.has_companions)
    title = source.path.stem.encode(errors="replace").decode()
    yield intake.page(source.name, origin.url or source.url, origin.saved_at, html, title=title)


def _steps_for_document(intake: Intake, text: str) -> Iterator[Step]:
    try:
        document = decode_json(text.strip("\ufeff\x1a \t\r\n").encode())
    except json.JSONDecodeError as error:
        cause = f"{error.msg}, line {error.lineno}"
        raise UnreadablePageError(f"the file is neither JSON nor JSON Lines ({cause})") from None
    except ValueError as error:
        raise UnreadablePageError(f"the file is not JSON ({error})") from None
    records = list(bookmarks.records_in_json(document))
    if any(archive.TAG_FIELD in record for record in records):
        raise UnreadablePageError("the file is an export whose lines were joined into an array")
    if any("html" in record for record in records):
        yield from _steps_for_records(intake, enumerate(records, 1))
    else:
        yield from intake.entries(
            [bookmarks.entry_of(f"#{n}", r) for n, r in enumerate(records, 1)]
        )


def _steps_for_records(
    intake: Intake, records: Iterable[tuple[int, dict[str, Any] | UnreadablePageError]]
) -> Iterator[Step]:
    is_unfinished_export, entries = False, []
    for number, record in records:
        place = f"{intake.source.name}:{number}"
        if isinstance(record, UnreadablePageError):
            yield Outcome(place, "failed", str(record))
            continue
        kind = record.get(archive.TAG_FIELD)
        if kind in (archive.FIRST_LINE, archive.LAST_LINE):
            is_unfinished_export = kind == archive.FIRST_LINE
        if kind == archive.FIRST_LINE:
            archive.check_format(record.get("format"))
        try:
            if kind is not None and "html" not in record:
                yield intake.exported_line(place, record)
            elif listed := bookmarks.entries_on_line(str(number), record):
                entries += listed
            else:
                yield intake.page_line(place, record)
        except Exception as error:
            yield failure(place, error)
    if entries:
        yield from intake.entries(entries)
    if is_unfinished_export:
        raise UnreadablePageError("the export is cut short; the pages before the cut were imported")


def _steps_for_warc(intake: Intake, stream: IO[bytes]) -> Iterator[Step]:
    is_empty = True
    for capture in captures_in(stream):
        is_empty, place = False, intake.source.name
        try:
            url = without_secrets(capture.url)
            place, time = f"{place}: {url}", intake.time(capture.date)
            if isinstance(capture.data, UnreadablePageError):
                raise capture.data
            yield intake.page(place, url, time, html_in(capture.data) if capture.data else None)
        except Exception as error:
            yield failure(place, error)
    if is_empty:
        raise UnreadablePageError("the WARC file holds no HTML page")
