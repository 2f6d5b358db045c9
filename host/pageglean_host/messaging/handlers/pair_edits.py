"""The user's edits to a page's pairs."""

from msgspec import Struct

from pageglean_host.attributes import pair_edits, pairs
from pageglean_host.history.editing import editing_pairs
from pageglean_host.messaging.handlers import Id, Session, Text
from pageglean_host.store.pages import get_page


class HideAttribute(Struct):
    page_id: Id
    attribute: str
    hidden: bool = True


def hide_attribute(session: Session, request: HideAttribute) -> None:
    page = get_page(session.db, request.page_id)
    pair_edits.hide_attribute(session.db, page.site, request.attribute, request.hidden, page.id)


class HidePair(Struct):
    page_id: Id
    subject: str
    attribute: str
    value: str
    hidden: bool = True


def hide_pair(session: Session, request: HidePair) -> None:
    db, stated = session.db, (request.subject, request.attribute, request.value)
    page = get_page(db, request.page_id)
    with editing_pairs(db, page.id):
        if request.hidden:
            pairs.hide_shown_pair(db, page.id, *stated)
        else:
            pair_edits.hide_pair(db, page.id, *stated, hidden=False)


class CorrectValue(Struct):
    page_id: Id
    attribute: str
    original: str
    value: Text
    subject: str | None = None


def correct_value(session: Session, request: CorrectValue) -> None:
    page = get_page(session.db, request.page_id)
    with editing_pairs(session.db, page.id):
        pairs.correct_pair(
            session.db, page.id, request.subject, request.attribute, request.original, request.value
        )


class OwnPair(Struct):
    page_id: Id
    attribute: Text
    value: Text


def add_pair(session: Session, request: OwnPair) -> None:
    page = get_page(session.db, request.page_id)
    with editing_pairs(session.db, page.id):
        pair_edits.add_pair(session.db, page.id, request.attribute, request.value)


def remove_pair(session: Session, request: OwnPair) -> None:
    with editing_pairs(session.db, request.page_id):
        pair_edits.remove_added_pair(session.db, request.page_id, request.attribute, request.value)
