"""The user's edits to a page's pairs, which the index of facts must follow."""

from collections.abc import Iterator
from contextlib import contextmanager

from apsw import Connection

from pageglean_host.comparison.fact_index import index_facts
from pageglean_host.store.database import transaction


@contextmanager
def editing_pairs(db: Connection, page_id: int) -> Iterator[None]:
    with transaction(db):
        yield
        index_facts(db, page_id)
