"""Similar pages and search in a million short pages, beside the first tenth of the same history."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
from apsw import Connection

from kept_stores import KeptStores
from pageglean_host.history.searching import find_pages
from pageglean_host.search.entries import read_text
from pageglean_host.search.filters import Filters
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import get_page
from pageglean_host.topics.similar import similar_pages
from timing import Row, cpu_milliseconds

FEW, MANY = 100_000, 1_000_000
QUERIES = 300

Query = Callable[[], object]


def measure(_: Path, stores: KeptStores, __: Path) -> Iterator[Row]:
    with (
        closing(open_store(stores.path("short", FEW))) as small,
        closing(open_store(stores.path("short", MANY))) as large,
    ):
        few, many = queries_for(small, FEW), queries_for(large, MANY)
        for what in few:
            # In turn, so that both see the machine at the same speed.
            times = [
                list(map(cpu_milliseconds, pair))
                for pair in zip(few[what], many[what], strict=True)
            ]
            before, after = np.percentile(times, 95, axis=0)
            what += f" at {MANY:,} pages, 95th percentile"
            yield Row(what, f"{after:.1f} ms", f"{before:.1f} ms at {FEW:,}", after / before)
    what = f"The first full pass at {MANY:,} pages, when the store was built"
    yield Row(
        what,
        stores.first_grouping("short", MANY),
        f"{stores.first_grouping('short', FEW)} at {FEW:,}",
    )


def queries_for(db: Connection, pages: int) -> dict[str, list[Query]]:
    """A search has one to three words of a page's title, and every other one a word of its text."""
    page_ids = np.random.default_rng(0).integers(1, pages + 1, QUERIES).tolist()
    searches = []
    for number, page_id in enumerate(page_ids):
        title, text = get_page(db, page_id).title, read_text(db, page_id) or ""
        words = [
            *title.partition(" | ")[0].split()[: 1 + number % 3],
            *text.split()[-1:] * (number % 2),
        ]
        # Japanese has no spaces.
        query = " ".join(word if word.isascii() else word[:5] for word in words)
        searches.append(partial(find_pages, db, query, Filters(), 0, 20))
    return {
        "Similar pages": [partial(similar_pages, db, page_id, 8) for page_id in page_ids],
        "Search": [*searches],
        "Exact search": [partial(search, is_exact=True) for search in searches],
    }
