"""Keep keywords and topics in step with the pages. Both calls run inside the write transaction."""

import sqlite3
from collections import Counter
from collections.abc import Iterable

import numpy as np

from pageglean.page.main_content import main_passages
from pageglean.page.snapshot import Snapshot
from pageglean.topics.keywords import page_keywords
from pageglean.topics.repetition import fingerprint, without_repeated
from pageglean.topics.similarity import CLOSE, similarities_to
from pageglean.topics.weights import Vector
from pageglean_host.topics import keyword_index as index
from pageglean_host.topics.labelling import relabel
from pageglean_host.topics.members import add_member, remove_pages, tidy

_COMPARED_PAGES_OF_SITE = 6
_VOTERS = 8
# The page that led here votes as a page this similar would.
_ORIGIN_VOTE = CLOSE / 2
_LEAST_SHARE_OF_VOTES = 0.3


def index_page(db: sqlite3.Connection, page_id: int, site: str, snapshot: Snapshot) -> None:
    """Index a new or changed page, and put it in the topic of the pages nearest to it."""
    content = main_passages(snapshot)
    passages = fingerprint(content)
    if content and site:
        content = without_repeated(content, _passages_of_site(db, site, page_id))
    was_indexed = index.remove_keywords(db, page_id)
    keywords = page_keywords(snapshot, site, content)
    vector = index.add_keywords(db, page_id, keywords, passages.tobytes())
    query = "SELECT topic_id FROM memberships WHERE page_id = ?"
    topics = [topic for (topic,) in db.execute(query, (page_id,))] if was_indexed else []
    if topics:
        # A label must not outlive the text that it came from.
        relabel(db, topics, only_if_unfounded=True)
    else:
        join_topic(db, page_id, vector)


def unindex_pages(db: sqlite3.Connection, page_ids: Iterable[int]) -> None:
    """Take the pages' words out of the vocabulary, the lists and the labels."""
    page_ids = list(page_ids)
    for page_id in page_ids:
        index.remove_keywords(db, page_id)
    query = "SELECT id FROM topics WHERE search_page IN (SELECT value FROM json_each(?))"
    named_after = {topic for (topic,) in db.execute(query, (index.as_json(page_ids),))}
    tidy(db, remove_pages(db, page_ids) | named_after)


def join_topic(db: sqlite3.Connection, page_id: int, vector: Vector) -> None:
    """Let the nearest pages vote with their memberships, until the next regrouping."""
    may_join = (
        "SELECT EXISTS (SELECT 1 FROM topics)"
        " AND NOT EXISTS (SELECT 1 FROM moved_pages WHERE page_id = ?)"
    )
    if not db.execute(may_join, (page_id,)).fetchone()[0]:
        return
    voters = _voters(db, page_id, vector)
    votes: Counter[tuple[bool, int]] = Counter()
    for voter, topic, is_theme, membership in db.execute(
        "SELECT page_id, topic_id, is_theme, membership FROM json_each(?)"
        " CROSS JOIN memberships ON page_id = value JOIN topics ON topics.id = topic_id",
        (index.as_json(voters),),
    ):
        votes[not is_theme, topic] += voters[voter] * membership / sum(voters.values())
    winners = [key for key, share in votes.items() if share >= _LEAST_SHARE_OF_VOTES]
    if winners:
        best = max(winners, key=lambda key: (key[0], votes[key]))
        add_member(db, best[1], page_id, round(votes[best], 2))


def _voters(db: sqlite3.Connection, page_id: int, vector: Vector) -> dict[int, float]:
    found = index.candidates(db, vector, keywords=10, depth=24, limit=2 * _VOTERS)
    others = index.load_vectors(db, (other for other in found if other != page_id))
    scores = similarities_to(vector, list(others.values())).tolist()
    nearest = sorted(zip(scores, others, strict=True), reverse=True)[:_VOTERS]
    if not nearest or nearest[0][0] < CLOSE:
        return {}
    voters = {other: score**2 for score, other in nearest}
    query = "SELECT from_page_id FROM visits WHERE page_id = ? AND from_page_id NOT NULL LIMIT 1"
    for (origin,) in db.execute(query, (page_id,)):
        voters[origin] = voters.get(origin, 0) + _ORIGIN_VOTE**2
    return voters


def _passages_of_site(db: sqlite3.Connection, site: str, page_id: int) -> list[set[int]]:
    rows = db.execute(
        "SELECT passages FROM (SELECT id FROM pages WHERE site = ? AND id != ?"
        " ORDER BY id DESC LIMIT ?) JOIN page_wording ON page_id = id",
        (site, page_id, _COMPARED_PAGES_OF_SITE),
    )
    return [set(np.frombuffer(data, "<u4").tolist()) for (data,) in rows]
