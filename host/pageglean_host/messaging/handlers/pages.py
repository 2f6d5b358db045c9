"""Reading stored pages."""

from msgspec import Struct

from pageglean.page.text import plain_text
from pageglean_host.attributes.pair_edits import HiddenPair
from pageglean_host.attributes.pairs import ShownPair, hidden_on_page, shown_pairs
from pageglean_host.messaging.handlers import Id, Session
from pageglean_host.store.database import reading
from pageglean_host.store.gone import gone_since
from pageglean_host.store.pages import Page, find_page, get_page, load_snapshot
from pageglean_host.store.visits import ListedVisit, recent_visits
from pageglean_host.topics.listing import Topic, topics_of_page

_MOST_VISITS_SHOWN = 20


class PageAt(Struct):
    url: str


class PageView(Struct):
    page: Page
    pairs: list[ShownPair]
    hidden: list[str]
    hidden_pairs: list[HiddenPair]
    topics: list[Topic]
    gone_since: int | None


def page(session: Session, request: PageAt) -> PageView | None:
    db = session.db
    with reading(db):
        page_id = find_page(db, request.url)
        if page_id is None:
            return None
        return PageView(
            get_page(db, page_id),
            shown_pairs(db, page_id),
            *hidden_on_page(db, page_id),
            topics_of_page(db, page_id),
            gone_since(db, page_id),
        )


class PageNumbered(Struct):
    page_id: Id


class StoredPage(Struct):
    page: Page
    pairs: list[ShownPair]
    topics: list[Topic]
    visits: list[ListedVisit]
    text: str
    truncated: bool
    gone_since: int | None


def stored_page(session: Session, request: PageNumbered) -> StoredPage:
    db, page_id = session.db, request.page_id
    with reading(db):
        snapshot = load_snapshot(db, page_id)
        return StoredPage(
            get_page(db, page_id),
            shown_pairs(db, page_id),
            topics_of_page(db, page_id),
            recent_visits(db, _MOST_VISITS_SHOWN, before=None, page_id=page_id),
            plain_text(snapshot),
            snapshot.truncated,
            gone_since(db, page_id),
        )
