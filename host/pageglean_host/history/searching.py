"""Find stored pages by their words and their facts."""

import msgspec
from apsw import Connection

from pageglean.page.text import plain_text
from pageglean_host.comparison.fact_search import pages_with_facts, understand
from pageglean_host.search.index import Filters, matching_pages
from pageglean_host.search.snippets import snippet
from pageglean_host.search.terms import query_parts
from pageglean_host.store.database import reading
from pageglean_host.store.pages import Page, get_page, load_snapshot


class Hit(msgspec.Struct):
    page: Page
    snippet: list[str]
    """Pieces that alternate between plain and matching, beginning with a plain one."""


def search_pages(db: Connection, text: str, filters: Filters, offset: int, limit: int) -> list[Hit]:
    with reading(db):
        query = understand(db, text)
        if query.conditions:
            found = list(pages_with_facts(db, query, filters, offset + limit))
            return [Hit(get_page(db, page_id), pairs) for page_id, pairs in found[offset:]]
        parts = query_parts(text)
        return [
            Hit(get_page(db, page_id), snippet(plain_text(load_snapshot(db, page_id)), parts))
            for page_id in matching_pages(db, parts, filters, offset + limit)[offset:]
        ]
