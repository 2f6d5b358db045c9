"""Keep keywords and topics in step with the pages. Both calls run inside the write transaction."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from apsw import Connection

from pageglean.page.main_content import main_passages
from pageglean.page.snapshot import Snapshot
from pageglean.topics.keywords import page_keywords
from pageglean.topics.ranking import as_neighbours
from pageglean.topics.repetition import LEAST_REPEATS, fingerprint, without_repeated
from pageglean_host.store.lists import as_json
from pageglean_host.store.pages import mark_unread
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.graph import nearest_pages, save_neighbours
from pageglean_host.topics.joining import join_topic
from pageglean_host.topics.labelling import relabel
from pageglean_host.topics.members import remove_pages, tidy

_COMPARED_PAGES_OF_SITE = 6
# Titles that arrive with this many changes waiting are a browser's history being brought in. The
# regrouping that follows weighs and places them much faster.
_BULK_IMPORT = 300


class _PageOfSite(NamedTuple):
    id: int
    title: str
    passages: set[int]


def index_page(db: Connection, page_id: int, site: str, snapshot: Snapshot) -> None:
    """Index a new or changed page, and put it in the topic of the pages nearest to it."""
    content = main_passages(snapshot)
    passages = fingerprint(content)
    was_indexed = index.remove_keywords(db, page_id)
    of_site = _pages_of_site(db, site, page_id) if site else []
    own_content = without_repeated(content, [page.passages for page in of_site if page.passages])
    if len(own_content) < len(content) and len(of_site) == LEAST_REPEATS and not was_indexed:
        # The site's first pages were read before anything showed what it repeats.
        mark_unread(db, [page.id for page in of_site])
    keywords = page_keywords(snapshot, site, own_content, [page.title for page in of_site])
    waiting = db.execute("SELECT changes - changes_regrouped FROM topic_state").get
    can_wait = not content and not was_indexed and waiting > _BULK_IMPORT
    vector = index.add_keywords(db, page_id, keywords, passages.tobytes(), can_wait)
    if can_wait:
        return
    change = db.execute("SELECT changes FROM topic_state").get
    nearest, likeness = nearest_pages(db, page_id, vector)
    save_neighbours(db, {page_id: as_neighbours(nearest, likeness.similarity())}, change)
    query = "SELECT topic_id FROM memberships WHERE page_id = ?"
    if topics := [topic for (topic,) in db.execute(query, (page_id,))]:
        # A label must not outlive the text that it came from.
        relabel(db, topics)
    else:
        join_topic(db, page_id, nearest, likeness)


def unindex_pages(db: Connection, page_ids: Iterable[int]) -> None:
    """Take the pages' words out of the vocabulary, the lists and the labels."""
    page_ids = list(page_ids)
    for page_id in page_ids:
        index.remove_keywords(db, page_id)
    query = "SELECT id FROM topics WHERE search_page IN (SELECT value FROM json_each(?))"
    named_after = {topic for (topic,) in db.execute(query, (as_json(page_ids),))}
    tidy(db, remove_pages(db, page_ids) | named_after)


def _pages_of_site(db: Connection, site: str, page_id: int) -> list[_PageOfSite]:
    """The latest few, newest first."""
    rows = db.execute(
        "SELECT id, title, passages FROM pages CROSS JOIN page_wording ON page_id = id"
        " WHERE site = ? AND id != ? ORDER BY id DESC LIMIT ?",
        (site, page_id, _COMPARED_PAGES_OF_SITE),
    )
    return [
        _PageOfSite(other, title, set(np.frombuffer(data, "<u4").tolist()))
        for other, title, data in rows
    ]
