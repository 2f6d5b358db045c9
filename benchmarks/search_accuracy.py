"""How often a search finds the page that it was written for.

    python benchmarks/search_accuracy.py DATA

The queries of each kind are split in two by their hashes. Only the first half is for tuning.
"""

import argparse
import hashlib
import json
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import mean

from apsw import Connection

from pageglean_host.history.searching import find_pages
from pageglean_host.search.filters import Filters
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import find_page
from search_speed import store_originals

TOP = 5


def place_of(db: Connection, query: dict[str, str], *, is_exact: bool) -> int | None:
    hits = find_pages(db, query["query"], Filters(), 0, TOP, is_exact=is_exact).hits
    page_ids, wanted = [hit.page.id for hit in hits], find_page(db, query["url"])
    return page_ids.index(wanted) + 1 if wanted in page_ids else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    history = parser.parse_args().data / "history"
    kinds = defaultdict(list)
    for line in (history / "queries.jsonl").read_text(encoding="utf-8").splitlines():
        query = json.loads(line)
        kinds[query["kind"]].append(query)
    places = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, closing(open_store(Path(folder, "store"))) as db:
        store_originals(db, history, 0)
        for kind, queries in kinds.items():
            queries.sort(key=lambda query: hashlib.sha1(query["query"].encode()).hexdigest())
            for number, query in enumerate(queries):
                half = "held out" if number % 2 else "tuning"
                place = place_of(db, query, is_exact=False)
                for name in ("all", half, f"{kind}, {half}"):
                    places[name].append(place)
                places["exact search"].append(place_of(db, query, is_exact=True))
    for name, found in sorted(places.items()):
        first = mean(place == 1 for place in found)
        print(
            f"{name:40} {sum(map(bool, found))} of {len(found)} in the top five, {first:.2f} first"
        )


if __name__ == "__main__":
    main()
