"""Import saved pages, folders of them, JSON Lines of pages, and exports."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from apsw import Connection

from pageglean.errors import UnreadablePageError
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean_host.files import archive
from pageglean_host.files.json_lines import LINES_SUFFIXES, holds_json, read_lines
from pageglean_host.files.saved_pages import PAGE_SUFFIXES, PARTLY_READ, has_suffix, read_page
from pageglean_host.history.recording import record_page
from pageglean_host.store.addresses import site_and_parents, site_of
from pageglean_host.store.rules import rules_covering, site_rules
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import LAST_TIME
from pageglean_host.system.errors import explain
from pageglean_host.system.log import log_fault

# As seconds this is the year 5138, and as milliseconds 1973, so the two cannot be confused.
_FIRST_MILLISECOND_TIME = 100_000_000_000
_BLOCKED = "its site is on your block list"


class Outcome(NamedTuple):
    source: str
    status: Literal["imported", "skipped", "failed"]
    remark: str = ""


class _PageLine(msgspec.Struct):
    url: str
    html: str
    visited_at: str | float | None = None
    referrer: str | None = None


def import_files(db: Connection, paths: Iterable[Path]) -> Iterator[Outcome]:
    """An outcome for each page. A bad file or line does not stop the rest."""
    for path in paths:
        files = files_in(path) if path.is_dir() else [path]
        if not files:
            yield Outcome(str(path), "skipped", "the folder holds no HTML or JSON Lines files")
        for file in files:
            try:
                yield from _import_file(db, file)
            except Exception as error:
                yield _failure(str(file), error)


def _failure(source: str, error: Exception) -> Outcome:
    """Raises what is the store's trouble and not this page's, since the rest would meet it too."""
    failure = explain(error)
    if failure and failure.code not in ("unreadable_page", "invalid_request"):
        raise error
    if failure or isinstance(error, msgspec.ValidationError):
        return Outcome(source, "failed", str(error))
    log_fault("import", error)
    return Outcome(source, "failed", f"Pageglean failed on it ({type(error).__name__})")


def files_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if has_suffix(path, PAGE_SUFFIXES + LINES_SUFFIXES)
        and path.is_file()
        and not _is_companion(path.relative_to(folder))
    )


def _is_companion(path: Path) -> bool:
    """The frames that a browser saves beside a page, and the `._` files that macOS adds."""
    return path.name.startswith("._") or any(part.endswith("_files") for part in path.parts[:-1])


def _import_file(db: Connection, path: Path) -> Iterator[Outcome]:
    if holds_json(path):
        yield from _import_lines(db, path)
        return
    snapshot = read_page(path)
    snapshot.title = snapshot.title or path.stem.encode(errors="replace").decode()
    yield _store(db, str(path), Visit(path.resolve().as_uri(), _saved_at(path)), snapshot)


def _import_lines(db: Connection, path: Path) -> Iterator[Outcome]:
    # An export may block a site whose earlier pages it holds; only rules from before it count.
    blocked = {rule.site for rule in site_rules(db) if rule.rule == "block"}
    is_unfinished_export = False
    for number, record in read_lines(path):
        source = f"{path}:{number}"
        if isinstance(record, UnreadablePageError):
            yield Outcome(source, "failed", str(record))
            continue
        kind = record.get(archive.TAG_FIELD)
        if kind in (archive.FIRST_LINE, archive.LAST_LINE):
            is_unfinished_export = kind == archive.FIRST_LINE
        if kind == archive.FIRST_LINE:
            archive.check_format(record.get("format"))
        try:
            if kind is None or "html" in record:
                yield _import_line(db, source, record, _saved_at(path))
            else:
                yield from _restore(db, source, record, blocked)
        except Exception as error:
            yield _failure(source, error)
    if is_unfinished_export:
        raise UnreadablePageError("the export is cut short; the pages before the cut were imported")


def _import_line(db: Connection, source: str, record: dict[str, Any], at: int) -> Outcome:
    line = msgspec.convert(record, _PageLine)
    visited_at = _milliseconds(line.visited_at) if line.visited_at else at
    visit = Visit(line.url.strip(), visited_at, referrer=line.referrer or "")
    return _store(db, source, visit, read_html(line.html))


def _store(db: Connection, source: str, visit: Visit, snapshot: Snapshot) -> Outcome:
    if "block" in rules_covering(db, site_of(visit.url)):
        return Outcome(source, "skipped", _BLOCKED)
    record_page(db, visit, snapshot)
    return Outcome(source, "imported", PARTLY_READ if snapshot.truncated else "")


def _restore(
    db: Connection, source: str, record: dict[str, Any], blocked: set[str]
) -> Iterator[Outcome]:
    # Not strictly, since other tools may have written 12 as 12.0 or "12".
    line = msgspec.convert(record, archive.Line, strict=False)
    is_page = isinstance(line, archive.ArchivedPage)
    if is_page and blocked.intersection(site_and_parents(site_of(line.url))):
        yield Outcome(source, "skipped", _BLOCKED)
        return
    archive.restore(db, line)
    if is_page:
        yield Outcome(source, "imported")


def _saved_at(path: Path) -> int:
    """Stands in for an unknown visit time, so that importing a file twice is one visit."""
    return max(0, path.stat().st_mtime_ns // 1_000_000)


def _milliseconds(visited_at: str | float) -> int:
    try:
        if isinstance(visited_at, str) and not visited_at.replace(".", "", 1).isdecimal():
            time = datetime.fromisoformat(visited_at.strip()).timestamp() * 1000
        else:
            time = float(visited_at)
            time *= 1000 if time < _FIRST_MILLISECOND_TIME else 1
    except (ValueError, OverflowError, OSError):
        time = -1
    if not _FIRST_MILLISECOND_TIME <= time <= LAST_TIME:
        raise UnreadablePageError(
            f"visited_at {visited_at!r:.60} is not a time; write it like 2026-03-14T09:30:00Z,"
            " or as seconds since 1970"
        )
    return round(time)
