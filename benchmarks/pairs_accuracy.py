"""What learning from browsing and the paper's HMM add to the method `full`, on unseen sites.

uv run python scripts/train_finder.py DATA --output MODEL --folds FOLDS
uv run python benchmarks/pairs_accuracy.py DATA FOLDS

Each labelled page is read by the finder of its fold, which never saw its site.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))

from apsw import Connection

from attribute_training.corpus import Example, fold_of, free_pages, labelled_examples, site_of
from attribute_training.gating import texts_of
from attribute_training.scoring import AnswerKey, Marks, summarise
from attribute_training.training import FOLDS
from pageglean.attributes import naming
from pageglean.attributes.experience import Experience
from pageglean.attributes.extraction import describe
from pageglean.attributes.finding.finder import Finder
from pageglean.attributes.finding.model import MODEL_FILE, read_model
from pageglean.attributes.labelled import read_pairs
from pageglean.attributes.pair import Pair
from pageglean.attributes.readings import Reading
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
Results = Iterator[tuple[Example, list[Reading]]]


def browsed(tested: Tested, db: Connection) -> Results:
    """Each page is read with what the store holds, and then stored."""
    sites = {example.site: f"site{number}.example" for number, (_, example) in enumerate(tested)}
    for number, (finder, example) in enumerate(tested):
        site, page = sites[example.site], example.page
        readings = read_pairs(page, Browsing(db, site, None), finder)
        with transaction(db):
            page_id = add_page(db, f"https://{site}/{number}", "", 0)
            save_pairs(db, page_id, [Pair(a, v, "page", 1) for a, v in texts_of(page, readings)])
            learn_from_page(db, page_id, site, page.snapshot)
        yield example, readings


def learn(db: Connection, pages: Iterable[tuple[str, Snapshot]]) -> None:
    with transaction(db):
        for number, (url, snapshot) in enumerate(pages):
            page_id = add_page(db, f"https://other.example/{number}", "", 0)
            learn_from_page(db, page_id, site_of(url), snapshot)


def report(title: str, results: Iterable[tuple[Example, list[Reading]]]) -> None:
    marks: list[Marks] = []
    later: list[Marks] = []
    seen: set[str] = set()
    for example, readings in results:
        marks.append(AnswerKey(example.labels or {}).mark(texts_of(example.page, readings)))
        if example.site in seen:
            later.append(marks[-1])
        seen.add(example.site)
    print(f"{title}: {summarise(marks)}\n  after a site's first page: {summarise(later)}")


def report_names(title: str, results: Sequence[tuple[Example, list[Reading]]]) -> None:
    pages = [(e, describe(e.page, readings, Experience()).pairs) for e, readings in results]
    marks = (
        AnswerKey(e.labels or {}).mark((p.attribute, p.value) for p in pairs if p.origin == "page")
        for e, pairs in pages
    )
    print(f"{title}, the whole extraction: {summarise(marks)}")
    pairs = [pair for _, on_page in pages for pair in on_page]
    labelled = [pair for pair in pairs if pair.origin == "page"]
    named = sum(bool(pair.concept) for pair in labelled)
    inferred = sum(pair.origin == "inferred" for pair in pairs)
    print(f"  {named} of {len(labelled)} labels named, and {inferred} values with no label")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folds", type=Path)
    args = parser.parse_args()
    files = (args.folds / f"{fold}-{MODEL_FILE}" for fold in range(FOLDS))
    finders = [Finder(read_model(file.read_bytes())) for file in files]
    tested = [(finders[fold_of(e.site, FOLDS)], e) for e in labelled_examples(args.data)]
    alone = [(e, read_pairs(e.page, Experience(), finder)) for finder, e in tested]
    report("With an empty store", alone)
    report_names("With the HMM", alone)
    with patch.object(naming, "_decode", lambda _, texts: [None] * len(texts)):
        report_names("Without it", alone)
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        with closing(open_store(Path(folder, "store.sqlite3"))) as db:
            lines = free_pages(args.data, *UNRELATED).values()
            learn(db, ((line["url"], read_html(line["html"])) for line in lines))
            print(f"{len(lines)} unrelated pages taught {count_attributes(db)} attributes")
            experience = Browsing(db, "", None)
            report("After them", ((e, read_pairs(e.page, experience, f)) for f, e in tested))
            report("And after each other", browsed(tested, db))


if __name__ == "__main__":
    main()
