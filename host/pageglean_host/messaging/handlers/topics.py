"""Similar pages, topics, and the user's edits to topics."""

from collections.abc import Iterator
from contextlib import contextmanager

from apsw import Connection
from msgspec import Struct

from pageglean_host.messaging.handlers import Count, Id, Offset, Session, Text
from pageglean_host.system.errors import HostError
from pageglean_host.topics import edits
from pageglean_host.topics.listing import Topic, TopicPage, get_topic, list_topics, topic_pages
from pageglean_host.topics.similar import SimilarPage, similar_pages
from pageglean_host.upkeep.chores import regrouping_due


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


class TopicList(Struct):
    topics: list[Topic]
    regrouping: bool


def topics(session: Session, request: Topics) -> TopicList:
    db = session.db
    is_due = regrouping_due(db)
    if is_due:
        session.upkeep.hurry()
    found = list_topics(db, request.parent, request.offset, request.limit, request.hidden)
    return TopicList(found, is_due)


class OneTopic(Struct):
    topic_id: Id
    offset: Offset = 0
    limit: Count = 50


class TopicContents(Struct):
    topic: Topic
    parent: Topic | None
    pages: list[TopicPage]


def topic(session: Session, request: OneTopic) -> TopicContents:
    db = session.db
    found = get_topic(db, request.topic_id)
    if found is None:
        raise HostError("not_found", "That topic no longer exists.")
    parent = None if found.parent is None else get_topic(db, found.parent)
    return TopicContents(found, parent, topic_pages(db, found.id, request.offset, request.limit))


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
