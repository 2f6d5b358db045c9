"""The export format: JSON Lines with everything that cannot be rebuilt.

The settings come first, then a line for each page, then the links between visits and the topic
edits, which name pages from anywhere in the file.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import msgspec
from apsw import Connection

from pageglean.attributes.pair import Extraction, Origin, Pair
from pageglean.errors import UnreadablePageError
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes import pair_edits
from pageglean_host.attributes.earlier_values import add_earlier_values, earlier_values
from pageglean_host.attributes.further_notes import (
    FurtherNotes,
    further_notes,
    restore_further_notes,
)
from pageglean_host.attributes.kept_pairs import add_kept_pairs, kept_pairs
from pageglean_host.attributes.pairs import extracted_pairs
from pageglean_host.history.derived import PageContent
from pageglean_host.history.editing import editing_pairs
from pageglean_host.history.recording import page_with_title, restore_snapshot
from pageglean_host.store import gone, pages, unwanted, visits
from pageglean_host.store.addresses import site_of
from pageglean_host.store.database import reading, transaction
from pageglean_host.store.rules import SiteRule, set_site_rule, site_rules
from pageglean_host.store.settings import Settings, change_settings, get_settings
from pageglean_host.store.unwanted import Mark
from pageglean_host.store.visits import Visit
from pageglean_host.system.clock import Time
from pageglean_host.system.errors import HostError
from pageglean_host.topics.edits import export_edits, import_edits

FORMAT = 1
TAG_FIELD = "pageglean"
FIRST_LINE, LAST_LINE = "settings", "topics"


class _Line(msgspec.Struct, tag_field=TAG_FIELD):
    pass


class Preferences(_Line, tag=FIRST_LINE):
    format: int
    settings: Settings
    rules: list[SiteRule]
    hidden_attributes: list[tuple[str, str]]
    unwanted: list[Mark] = []


class ArchivedVisit(msgspec.Struct):
    visited_at: Time
    profile: str
    browser_url: str | None


class StoredPair(msgspec.Struct):
    subject: str
    attribute: str
    value: str
    origin: Origin
    confidence: float
    concept: str


class ArchivedPage(_Line, tag="page"):
    url: str
    title: str
    kind: str
    visits: Annotated[list[ArchivedVisit], msgspec.Meta(min_length=1)]
    pairs: list[StoredPair]
    earlier_values: list[tuple[str, str, str, Time]]
    kept_pairs: list[tuple[str, str, str, Origin, float, str, Time]]
    corrected_values: list[tuple[str, str, str]]
    added_pairs: list[tuple[str, str]]
    taken_at: Time
    snapshot: Snapshot | None
    read_with: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0
    """The version of `pairs`; see `history.derived`."""
    notes: FurtherNotes = msgspec.field(default_factory=FurtherNotes)
    gone_since: Time | None = None


class Links(_Line, tag="links"):
    links: list[tuple[str, str, Time, str]]
    """A visit's page, profile and time, and the page that led there."""


class TopicEdits(_Line, tag=LAST_LINE):
    edits: list[dict[str, Any]]


Line = Preferences | ArchivedPage | Links | TopicEdits
_LINKS_A_LINE = 5000
_PAGES_IN_A_PART = 40


def archive_lines(db: Connection) -> Iterator[Line]:
    yield _preferences(db)
    for page_id in pages.all_page_ids(db):
        yield _archived_page(db, page_id)
    yield from _last_lines(db)


def archive_part(db: Connection, after: int) -> tuple[list[Line], int]:
    """The lines that follow the page with this id, and the id to go on from, or 0 at the end."""
    with reading(db):
        lines: list[Line] = [] if after else [_preferences(db)]
        page_ids = pages.page_ids_after(db, after, _PAGES_IN_A_PART)
        lines += (_archived_page(db, page_id) for page_id in page_ids)
        if len(page_ids) == _PAGES_IN_A_PART:
            return lines, page_ids[-1]
        return [*lines, *_last_lines(db)], 0


def _preferences(db: Connection) -> Preferences:
    hidden = pair_edits.hidden_attributes(db)
    return Preferences(FORMAT, get_settings(db), site_rules(db), hidden, unwanted.all_marks(db))


def _last_lines(db: Connection) -> Iterator[Line]:
    links = visits.links(db)
    while some := list(islice(links, _LINKS_A_LINE)):
        yield Links(some)
    yield TopicEdits(export_edits(db))


def _archived_page(db: Connection, page_id: int) -> ArchivedPage:
    page, stored = pages.get_page(db, page_id), pages.stored_snapshot(db, page_id)
    return ArchivedPage(
        page.url,
        page.title,
        page.kind,
        [ArchivedVisit(*row) for row in visits.visits_of_page(db, page_id)],
        [StoredPair(*row) for row in extracted_pairs(db, page_id)],
        earlier_values(db, page_id),
        [*kept_pairs(db, page_id)],
        pair_edits.corrected_values(db, page_id),
        pair_edits.added_pairs(db, page_id),
        stored[0] if stored else 0,
        pages.unpack(stored[1]) if stored else None,
        pages.read_with(db, page_id) or 0,
        further_notes(db, page_id),
        gone.gone_since(db, page_id),
    )


def check_format(found: object) -> None:
    """Call this before the first line is parsed, since a later format may have other keys."""
    try:
        number = msgspec.convert(found, int, strict=False)
    except msgspec.ValidationError:
        raise UnreadablePageError("the export's first line has no format number") from None
    if number > FORMAT:
        raise UnreadablePageError("the export is from a later release; upgrade Pageglean")


def read_archived(line: ArchivedPage, db: Connection) -> PageContent:
    """All of restoring a page with a snapshot that writes nothing."""
    snapshot = line.snapshot or pages.title_only(line.title)
    snapshot.check()
    found = [Pair(**msgspec.structs.asdict(pair)) for pair in line.pairs]
    content = PageContent(line.url, site_of(line.url), snapshot, Extraction(found, line.kind))
    known = pages.find_page(db, line.url)
    if not known or (pages.snapshot_time(db, known) or 0) < line.taken_at:
        content.prepare(db, known)
        _ = content.packed
    return content


def restore(db: Connection, line: Line, content: PageContent | None) -> None:
    """Add a line of an export, with what `read_archived` gave. What is newer in the store stays."""
    with transaction(db):
        match line:
            case Preferences():
                _restore_preferences(db, line)
            case ArchivedPage():
                _restore_page(db, line, content)
            case Links():
                visits.add_links(db, line.links)
            case TopicEdits():
                try:
                    import_edits(db, line.edits)
                except ValueError as error:
                    raise HostError("invalid_request", str(error)) from None


def _restore_preferences(db: Connection, line: Preferences) -> None:
    # An export's age or size limit must not delete the pages of a store that is in use.
    if not pages.count_pages(db):
        change_settings(db, msgspec.structs.asdict(line.settings))
    ruled = {rule.site for rule in site_rules(db)}
    for rule in line.rules:
        if rule.site not in ruled:
            set_site_rule(db, rule.site, rule.rule)
    for site, attribute in line.hidden_attributes:
        pair_edits.hide_attribute(db, site, attribute, hidden=True)
    unwanted.add_marks(db, line.unwanted)


def _restore_page(db: Connection, line: ArchivedPage, content: PageContent | None) -> None:
    listed = [Visit(line.url, v.visited_at, v.profile, "", v.browser_url) for v in line.visits]
    page_id = page_with_title(db, listed[0], line.title)
    # All are checked before any is added, since two browsers can open a page in one second.
    for visit in [v for v in listed if not _is_stored(db, page_id, v)]:
        visits.add_visit(db, page_id, visit)
    if line.gone_since and line.gone_since > (pages.snapshot_time(db, page_id) or 0):
        gone.mark_gone(db, page_id, line.gone_since)
    add_kept_pairs(db, page_id, line.kept_pairs)
    if content:
        restore_snapshot(db, page_id, line.taken_at, content, line.read_with)
    add_earlier_values(db, page_id, line.earlier_values)
    if line.corrected_values or line.added_pairs or line.notes != FurtherNotes():
        with editing_pairs(db, page_id):
            for correction in line.corrected_values:
                pair_edits.correct_value(db, page_id, *correction)
            for added in line.added_pairs:
                pair_edits.add_pair(db, page_id, *added)
            restore_further_notes(db, page_id, line.notes, line.taken_at)


def _is_stored(db: Connection, page_id: int, visit: Visit) -> bool:
    """The export's profile may be gone, so it does not take over a visit that a browser has."""
    return visits.is_known_elsewhere(db, page_id, msgspec.structs.replace(visit, browser_url=None))
