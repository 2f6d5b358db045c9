"""What learning from browsing and the paper's HMM add to the method `full`, on unseen sites.

uv run python scripts/train_finder.py DATA --output MODEL --folds FOLDS
uv run python benchmarks/pairs_accuracy.py DATA FOLDS

Each labelled page is read by the finder of its fold, which never saw its site.
"""

import argparse
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))

from apsw import Connection

from attribute_training.corpus import Example, fold_of, free_pages, labelled_examples, site_of
from attribute_training.scoring import AnswerKey, Marks, summarise
from attribute_training.training import FOLDS
from pageglean.attributes import naming
from pageglean.attributes.experience import Experience
from pageglean.attributes.extraction import extract_with
from pageglean.attributes.finding.finder import Finder
from pageglean.attributes.finding.model import MODEL_FILE, read_model
from pageglean.attributes.pair import Pair
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean_host.attributes.browsing import Browsing
from pageglean_host.attributes.learned_tables import count_attributes
from pageglean_host.attributes.learning import learn_from_page
from pageglean_host.attributes.pairs import save_pairs
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import add_page
from pageglean_host.system.home import HOME_VARIABLE

UNRELATED = ("history/pages.jsonl.gz", "facts/pages.jsonl.gz", "unlabelled.jsonl.gz")

Tested = Sequence[tuple[Finder, Example]]
Results = Iterator[tuple[Example, list[Pair]]]


def extracted(tested: Tested, experience: Experience) -> Results:
    return ((e, extract_with(finder, e.page.blocks, experience).pairs) for finder, e in tested)


def browsed(tested: Tested, db: Connection) -> Results:
    """Each page is read with what the store holds, and then stored."""
    sites = {example.site: f"site{number}.example" for number, (_, example) in enumerate(tested)}
    for number, (finder, example) in enumerate(tested):
        site, blocks = sites[example.site], example.page.blocks
        pairs = extract_with(finder, blocks, Browsing(db, site, None)).pairs
        with transaction(db):
            page_id = add_page(db, f"https://{site}/{number}", "", 0)
            save_pairs(db, page_id, pairs)
            learn_from_page(db, page_id, site, blocks.snapshot)
        yield example, pairs


def learn(db: Connection, pages: Iterable[tuple[str, Snapshot]]) -> None:
    with transaction(db):
        for number, (url, snapshot) in enumerate(pages):
            page_id = add_page(db, f"https://other.example/{number}", "", 0)
            learn_from_page(db, page_id, site_of(url), snapshot)


def report(title: str, results: Results) -> None:
    marks: list[Marks] = []
    later: list[Marks] = []
    seen: set[str] = set()
    counts: Counter[str] = Counter()
    for example, pairs in results:
        labelled = [pair for pair in pairs if pair.origin == "page"]
        marks.append(AnswerKey(example.labels or {}).mark((p.attribute, p.value) for p in labelled))
        if example.site in seen:
            later.append(marks[-1])
        seen.add(example.site)
        inferred = sum(pair.origin == "inferred" for pair in pairs)
        counts.update(labels=len(labelled), named=sum(bool(pair.concept) for pair in labelled))
        counts["values with no label"] += inferred
        is_blank = marks[-1].labels["set"] == "no-pairs"
        counts["no-pairs pages marked"] += is_blank and bool(marks[-1].wrong or inferred)
    print(f"{title}: {summarise(marks)}\n  after a site's first page: {summarise(later)}")
    print(f"  {dict(counts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folds", type=Path)
    args = parser.parse_args()
    files = (args.folds / f"{fold}-{MODEL_FILE}" for fold in range(FOLDS))
    finders = [Finder(read_model(file.read_bytes())) for file in files]
    tested = [(finders[fold_of(e.site, FOLDS)], e) for e in labelled_examples(args.data)]
    report("With an empty store", extracted(tested, Experience()))
    with patch.object(naming, "_decode", lambda _, texts: [None] * len(texts)):
        report("Without the HMM", extracted(tested, Experience()))
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        with closing(open_store(Path(folder, "store.sqlite3"))) as db:
            lines = free_pages(args.data, *UNRELATED).values()
            learn(db, ((line["url"], read_html(line["html"])) for line in lines))
            print(f"{len(lines)} unrelated pages taught {count_attributes(db)} attributes")
            report("After them", extracted(tested, Browsing(db, "", None)))
            report("And after each other", browsed(tested, db))


if __name__ == "__main__":
    main()
