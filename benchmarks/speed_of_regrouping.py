"""Bringing topics up to date after a day's pages, beside regrouping the whole history."""

import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from generated_history import fill
from kept_stores import KeptStores, cost_of
from pageglean_host.store.opening import open_store
from timing import Row

PAGES, NEW_PAGES = 100_000, 100


def measure(_: Path, stores: KeptStores, scratch: Path) -> Iterator[Row]:
    store = stores.copy("ordinary", PAGES, scratch)
    with closing(open_store(store)) as db:
        fill(db, PAGES + NEW_PAGES)
    copy = Path(shutil.copy(store, scratch / "copy.sqlite3"))
    part, whole = cost_of("regroup_changes", store), cost_of("regroup", copy)
    what = f"Bringing topics up to date after {NEW_PAGES} new pages, at {PAGES:,}"
    yield Row(what, str(part), f"{whole} for a full pass", part.seconds / whole.seconds)
