"""Jobs that store what one file holds. The user chose it, so only the block list applies."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
from apsw import Connection

from pageglean.errors import UnreadablePageError
from pageglean.page.html_reader import read_html
from pageglean_host.files import archive
from pageglean_host.files.entries import Entry
from pageglean_host.files.saved_pages import PARTLY_READ
from pageglean_host.files.sources import Source
from pageglean_host.files.steps import Job, Outcome, Step, failure
from pageglean_host.files.times import AmbiguousDateError, DateOrder, order_shown_by, read_time
from pageglean_host.history.derived import PageContent
from pageglean_host.history.past_visits import VISITS_IN_A_TRANSACTION
from pageglean_host.history.recording import read_content, record_page, record_title
from pageglean_host.history.redaction import redact_text
from pageglean_host.store.addresses import site_and_parents, site_of, without_secrets
from pageglean_host.store.pages import find_page, get_page
from pageglean_host.store.rules import site_rules
from pageglean_host.store.trusted_clock import SLACK
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import now
from pageglean_host.system.errors import HostError

_BYTES_OF_A_NODE = 50
_BLOCKED = "its site is on your block list"
_IN_FUTURE = "its date is in the future, so it was given the file's"


class _PageLine(msgspec.Struct):
    url: str
    html: str
    visited_at: str | float | None = None
    referrer: str | None = None


class Intake:
    def __init__(self, db: Connection, source: Source, dates: DateOrder | None) -> None:
        self.source = source
        self._db, self._dates = db, dates
        self._saved_at = min(source.saved_at, now())
        # An export may block a site whose earlier pages it holds; only rules from before it count.
        self._blocked = {rule.site for rule in site_rules(db) if rule.rule == "block"}

    def time(self, written: str | float | None) -> int | None:
        return read_time(written, self._dates) if written else None

    def page(
        self,
        place: str,
        url: str,
        time: int | None,
        html: str | None,
        *,
        referrer: str = "",
        title: str = "",
    ) -> Step:
        """`title` serves if the page has none."""
        if self._is_blocked(url):
            return Outcome(place, "skipped", _BLOCKED)
        visit, remark = self._visit(url, time, referrer)

        def store(content: PageContent | None) -> list[Outcome]:
            if content is None:
                record_title(self._db, visit, "")
            else:
                record_page(self._db, visit, content.snapshot, content=content)
            is_partial = content and content.snapshot.truncated
            return [Outcome(place, "imported", PARTLY_READ if is_partial else remark)]

        if html is None:
            return Job(place, store)
        return Job(place, store, partial(_read_html, url, html, title), len(html))

    def page_line(self, place: str, record: dict[str, Any]) -> Step:
        line = msgspec.convert(record, _PageLine)
        time = self.time(line.visited_at)
        return self.page(place, line.url.strip(), time, line.html, referrer=line.referrer or "")

    def exported_line(self, place: str, record: dict[str, Any]) -> Step:
        # Not strictly, since other tools may have written 12 as 12.0 or "12".
        line = msgspec.convert(record, archive.Line, strict=False)

        def store(content: PageContent | None) -> list[Outcome]:
            archive.restore(self._db, line, content)
            return [Outcome(place, "imported")] if isinstance(line, archive.ArchivedPage) else []

        if not isinstance(line, archive.ArchivedPage):
            return Job(place, store)
        if self._is_blocked(line.url):
            return Outcome(place, "skipped", _BLOCKED)
        if line.snapshot is None:
            return Job(place, store)
        size = _BYTES_OF_A_NODE * len(line.snapshot.nodes)
        return Job(place, store, partial(archive.read_archived, line), size)

    def entries(self, entries: list[Entry]) -> Iterator[Step]:
        if not entries:
            raise UnreadablePageError("the file lists no address")
        self._dates = self._dates or order_shown_by(entry.time for entry in entries)
        for entry in [] if self._dates else entries:
            self._refuse_if_ambiguous(entry)
        for start in range(0, len(entries), VISITS_IN_A_TRANSACTION):
            some = entries[start : start + VISITS_IN_A_TRANSACTION]
            yield Job(self.source.name, partial(self._store_entries, some))

    def _store_entries(self, entries: list[Entry], _: PageContent | None) -> list[Outcome]:
        return list(map(self._entry, entries))

    def _refuse_if_ambiguous(self, entry: Entry) -> None:
        """One message for the file, before any of it is stored."""
        try:
            self.time(entry.given_time())
        except AmbiguousDateError as error:
            raise UnreadablePageError(f"line {entry.place}: {error}") from None
        except UnreadablePageError:
            return

    def _entry(self, entry: Entry) -> Outcome:
        """A list comes from a browser, tokens and all, so it is cleaned as visits are."""
        place = f"{self.source.name}:{entry.place}"
        try:
            url, time = without_secrets(entry.url.strip()), self.time(entry.given_time())
        except (HostError, UnreadablePageError) as error:
            return failure(place, error)
        if not url.lower().startswith(("http://", "https://")):
            return Outcome(place, "skipped", "it is not the address of a web page")
        if self._is_blocked(url):
            return Outcome(place, "skipped", _BLOCKED)
        # A list without dates that has been edited since tells of no new visit.
        if time is None and (known := find_page(self._db, url)):
            time = get_page(self._db, known).last_seen
        visit, remark = self._visit(url, time)
        record_title(self._db, visit, redact_text(entry.plain_title()))
        return Outcome(place, "imported", remark)

    def _visit(self, url: str, time: int | None, referrer: str = "") -> tuple[Visit, str]:
        is_future = time is not None and time > now() + SLACK
        visited_at = self._saved_at if time is None or is_future else time
        return Visit(url, visited_at, referrer=referrer), _IN_FUTURE if is_future else ""

    def _is_blocked(self, url: str) -> bool:
        return not self._blocked.isdisjoint(site_and_parents(site_of(url)))


def _read_html(url: str, html: str, title: str, db: Connection) -> PageContent:
    snapshot = read_html(html)
    snapshot.title = snapshot.title or title
    return read_content(db, url, snapshot)
