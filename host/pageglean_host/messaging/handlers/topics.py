"""Similar pages, topics, and the user's edits to topics."""

from collections.abc import Iterator
from contextlib import contextmanager

from apsw import Connection
from msgspec import Struct

from pageglean_host.messaging.handlers import Count, Empty, Id, Offset, Session, Text
from pageglean_host.store.database import reading
from pageglean_host.store.visits import ListedVisit, recent_visits
from pageglean_host.system.errors import HostError
from pageglean_host.topics import edits, listing, trails, undoing
from pageglean_host.topics.hiding import shown_visits
from pageglean_host.topics.listing import (
    Topic,
    TopicOverlap,
    TopicPage,
    get_topic,
    list_topics,
    topic_pages,
)
from pageglean_host.topics.similar import SimilarPage, similar_pages
from pageglean_host.topics.state import read_state
from pageglean_host.topics.timing import regrouping_due


class Similar(Struct):
    page_id: Id
    limit: Count = 8


def similar(session: Session, request: Similar) -> list[SimilarPage]:
    return similar_pages(session.db, request.page_id, request.limit)


class Topics(Struct):
    parent: Id | None = None
    hidden: bool = False
    offset: Offset = 0
    limit: Count = 50
    language: str = "en"


class TopicList(Struct):
    topics: list[Topic]
    regrouping: bool


def topics(session: Session, request: Topics) -> TopicList:
    db = session.db
    is_due = regrouping_due(db)
    if is_due:
        session.upkeep.hurry()
    found = list_topics(
        db, request.parent, request.offset, request.limit, request.hidden, request.language
    )
    return TopicList(found, is_due)


class OneTopic(Struct):
    topic_id: Id
    offset: Offset = 0
    limit: Count = 50
    hidden: bool = False
    language: str = "en"


class TopicContents(Struct):
    topic: Topic
    parent: Topic | None
    pages: list[TopicPage]


def topic(session: Session, request: OneTopic) -> TopicContents:
    db = session.db
    with reading(db):
        found = get_topic(db, request.topic_id, request.hidden, request.language)
        if found is None:
            raise HostError("not_found", "That topic no longer exists.")
        parent = (
            get_topic(db, found.parent, request.hidden, request.language) if found.parent else None
        )
        pages = topic_pages(db, found.id, request.offset, request.limit, request.hidden)
    return TopicContents(found, parent, pages)


class TopicNumbered(Struct):
    topic_id: Id


def topic_trail(session: Session, request: TopicNumbered) -> trails.Trail:
    return trails.topic_trail(session.db, request.topic_id)


def topic_overlap(session: Session, request: TopicNumbered) -> TopicOverlap:
    return listing.topic_overlap(session.db, request.topic_id)


class TopicsState(Struct):
    revision: str
    """Differs after an edit, a regrouping, or forgetting."""
    regrouping: bool
    latest_visit: int
    undo: undoing.EditKind | None


def topics_state(session: Session, request: Empty) -> TopicsState:
    db = session.db
    with reading(db):
        state, latest = read_state(db), recent_visits(db, 1, before=None, page_id=None)
        return TopicsState(
            f"{state.edits} {state.regrouped_at}",
            regrouping_due(db),
            latest[0].id if latest else 0,
            undoing.edit_to_undo(db),
        )


class Timeline(Struct):
    before: tuple[Id, Id] | None = None
    limit: Count = 50


def timeline(session: Session, request: Timeline) -> list[ListedVisit]:
    return shown_visits(session.db, request.limit, request.before)


@contextmanager
def _editing(session: Session) -> Iterator[Connection]:
    try:
        yield session.db
    except LookupError as error:
        raise HostError("not_found", str(error)) from None
    except ValueError as error:
        raise HostError("invalid_request", str(error)) from None


class RenameTopic(Struct):
    topic_id: Id
    label: Text


def rename_topic(session: Session, request: RenameTopic) -> None:
    with _editing(session) as db:
        edits.rename_topic(db, request.topic_id, request.label)


class MergeTopics(Struct):
    topic_id: Id
    into: Id


def merge_topics(session: Session, request: MergeTopics) -> None:
    with _editing(session) as db:
        edits.merge_topics(db, request.topic_id, request.into)


class HideTopic(Struct):
    topic_id: Id
    hidden: bool = True


def hide_topic(session: Session, request: HideTopic) -> None:
    with _editing(session) as db:
        edits.hide_topic(db, request.topic_id, request.hidden)


class MovePage(Struct):
    page_id: Id
    topic_id: Id | None


def move_page(session: Session, request: MovePage) -> None:
    with _editing(session) as db:
        edits.move_page(db, request.page_id, request.topic_id)


def undo_topic_edit(session: Session, request: Empty) -> None:
    with _editing(session) as db:
        undoing.undo_edit(db)
