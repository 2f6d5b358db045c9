"""Keep keywords and topics in step with the pages. Both calls run inside the write transaction."""

from collections.abc import Iterable

from apsw import Connection

from pageglean.page.role import CLUTTER
from pageglean.page.snapshot import Snapshot
from pageglean.topics.keywords import content_of
from pageglean.topics.reading import read_page
from pageglean.topics.repetition import fingerprint, without_repeated
from pageglean.topics.settings import READING
from pageglean.topics.weights import Vector
from pageglean_host.store.pages import mark_unread
from pageglean_host.topics import groups
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import drop_neighbours
from pageglean_host.topics.joining import place_page
from pageglean_host.topics.labelling import follow_new_wording, tidy
from pageglean_host.topics.settings import INDEXING
from pageglean_host.topics.state import changes_since_regrouping, note_edit
from pageglean_host.topics.undoing import forget_names


def index_page(db: Connection, page_id: int, site: str, snapshot: Snapshot) -> None:
    """Index a new or changed page, and put it in the topic of the pages nearest to it."""
    old = index.load_pages(db, [page_id]).get(page_id)
    index.remove_page(db, page_id)
    drop_neighbours(db, page_id)
    if db.execute("SELECT role FROM pages WHERE id = ?", (page_id,)).get in CLUTTER:
        _leave_found_groups(db, page_id)
    elif (vector := _add_page(db, page_id, site, snapshot, is_new=not old)) is not None:
        place_page(db, page_id, vector)
    follow_new_wording(db, page_id, old)


def unindex_pages(db: Connection, page_ids: Iterable[int]) -> None:
    """Take the pages' words out of the vocabulary, the lists and the labels."""
    page_ids = list(page_ids)
    for page_id in page_ids:
        index.remove_page(db, page_id)
    places = groups.places_of(db, page_ids)
    groups.remove_members(db, [(place.group, place.page_id) for place in places])
    tidy(db, {place.group for place in places})
    if places:
        forget_names(db)
    note_edit(db)


def _add_page(
    db: Connection, page_id: int, site: str, snapshot: Snapshot, is_new: bool
) -> Vector | None:
    """The page's weighed keywords, unless they wait for the next regrouping."""
    content = content_of(snapshot)
    of_site = index.latest_pages_of_site(db, site, page_id) if site else []
    own_content = without_repeated(content, [page.passages for page in of_site if page.passages])
    if len(own_content) < len(content) and len(of_site) == READING.least_repeats and is_new:
        # The site's first pages were read before anything showed what it repeats.
        mark_unread(db, [page.id for page in of_site])
    page = read_page(snapshot, site, own_content, [page.title for page in of_site])
    can_wait = not content and is_new and changes_since_regrouping(db) > INDEXING.bulk_import
    vector = index.add_page(db, page_id, page, fingerprint(content).tobytes(), can_wait)
    return None if can_wait else vector


def _leave_found_groups(db: Connection, page_id: int) -> None:
    """What the user has edited keeps its pages, whatever they turn out to be."""
    own = groups.get_groups(db, (place.group for place in groups.places_of(db, [page_id])))
    if own and not any(group.is_edited for group in own.values()):
        groups.remove_members(db, [(key, page_id) for key in own])
        tidy(db, own)
