"""Check SQLite and the store, without creating, upgrading or repairing anything."""

import os
from collections.abc import Iterator
from contextlib import closing

from apsw import Connection, sqlite_lib_version

from pageglean_host.store.database import check_integrity, connect, store_path
from pageglean_host.store.formats import checked_format, current_format
from pageglean_host.store.pages import count_pages
from pageglean_host.store.settings import get_note, get_settings
from pageglean_host.store.visits import page_from_a_browser
from pageglean_host.system.errors import explain
from pageglean_host.system.findings import Finding

_REPAIR = "Run `pageglean rebuild`. It sets the file aside and recovers what can be read."


def check_store() -> Iterator[Finding]:
    yield Finding("sqlite", "ok", f"SQLite {sqlite_lib_version()} comes with Pageglean.")
    path = store_path()
    existing = [part for part in (path, *path.parents) if os.path.exists(part)]  # noqa: PTH110
    for part in existing[: 2 if existing[0] == path else 1]:
        if not os.access(part, os.W_OK) or (part != path and not part.is_dir()):
            remedy = "Change its permissions, or set PAGEGLEAN_HOME to another folder."
            yield Finding("store", "failed", f"{part} cannot be written.", remedy)
            return
    if existing[0] != path:
        yield Finding("store", "ok", f"It will be made in {path.parent} on first use.")
        return
    try:
        with closing(connect(path)) as db:
            yield from _check_content(db)
    except Exception as error:
        failure = explain(error)
        if failure is None:
            raise
        remedy = _REPAIR if failure.code == "store_damaged" else ""
        yield Finding("store", "failed", f"{path}: {failure}", remedy)


def _check_content(db: Connection) -> Iterator[Finding]:
    found = checked_format(db)
    check_integrity(db)
    if found < current_format():
        yield Finding("store", "ok", f"It has format {found}, and will be upgraded on next use.")
        return
    yield Finding("store", "ok", f"{store_path()} is sound, with {count_pages(db):,} pages.")
    if notice := get_note(db, "notice"):
        yield Finding("store", "warning", str(notice))
    if get_settings(db).paused:
        yield Finding("recording", "warning", "It is paused.", "Resume it in the sidebar.")
    elif not page_from_a_browser(db):
        remedy = "Add the extension as `pageglean install` describes, then open any article."
        yield Finding("recording", "warning", "No browser has sent a page yet.", remedy)
