from itertools import count

import pytest

from pageglean.page.html_reader import read_html
from pageglean.page.role import page_role
from pageglean.search.contents import page_words
from pageglean_host.history.searching import find_pages
from pageglean_host.search.entries import index_page
from pageglean_host.search.filters import Filters
from pageglean_host.store import pages
from pageglean_host.store.database import transaction
from pageglean_host.store.visits import Visit, add_visit
from pageglean_host.system.clock import DAY, now


class Shelf:
    """Pages written "title | text", stored with their search entries and nothing else derived."""

    def __init__(self, db):
        self.db, self._numbers = db, count()

    def add(self, text, url=None, days_ago=0):
        title, body = text.split(" | ")
        url = url or f"https://site{next(self._numbers)}.example/"
        snapshot, at = read_html(f"<title>{title}</title><p>{body}"), now() - days_ago * DAY
        with transaction(self.db):
            page_id = pages.find_page(self.db, url) or pages.add_page(self.db, url, title, at)
            add_visit(self.db, page_id, Visit(url, at))
            pages.save_snapshot(self.db, page_id, at, pages.pack(snapshot))
            pages.describe(self.db, page_id, title, page_role(snapshot, url))
            index_page(self.db, page_id, page_words(url, snapshot))
        return page_id

    def fill(self, *texts):
        with transaction(self.db):
            return list(map(self.add, texts))

    def find(self, query, offset=0, limit=20, **options):
        return find_pages(self.db, query, Filters(), offset, limit, **options)

    def titles(self, query, **options):
        return [hit.page.title for hit in self.find(query, **options).hits]


@pytest.fixture
def shelf(db):
    return Shelf(db)
