"""Accuracy of the method `full` under five-fold cross-validation by site.

uv run --group research python benchmarks/pairs_accuracy.py DATA SCORER

For each fold the whole finder is trained again, lexicon included, without that fold's sites.
Pages are read three times: with an empty store, after learning from 1,000 unrelated pages, and
with the earlier pages of their own site stored.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from types import ModuleType

from apsw import Connection

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))

from attribute_training.corpus import Example, all_examples, fold_of, json_lines, unlabelled_pages
from attribute_training.training import train
from pageglean.attributes.experience import Experience
from pageglean.attributes.extraction import extract_with
from pageglean.attributes.finding.finder import Finder
from pageglean.attributes.pair import Extraction
from pageglean.page.html_reader import read_html
from pageglean_host.attributes.experience import StoreExperience
from pageglean_host.attributes.learning import learn_from_page
from pageglean_host.attributes.pairs import save_pairs
from pageglean_host.store.addresses import site_of
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import add_page
from pageglean_host.system.home import HOME_VARIABLE

FOLDS = 5
UNRELATED_PAGES = 1000

Tested = Sequence[tuple[Finder, Example]]
Results = Iterator[tuple[Example, Extraction]]


def held_out(examples: Sequence[Example], salt: str) -> Iterator[tuple[Finder, Example]]:
    """Each labelled page, with a finder that never saw its site."""
    for fold in range(FOLDS):
        tested = [e for e in examples if e.labels and fold_of(e.site, FOLDS, salt) == fold]
        finder = Finder(train([example for example in examples if example not in tested]))
        yield from ((finder, example) for example in tested)


def with_an_empty_store(tested: Tested) -> Results:
    return ((e, extract_with(finder, e.page, Experience())) for finder, e in tested)


def after_unrelated_pages(tested: Tested, db: Connection, data: Path) -> Results:
    """Whole pages first. Real tables, each from a site of its own, make up the number."""
    pages = [(line["url"], line["html"]) for line in unlabelled_pages(data)]
    for name, step in (("ja", 1), ("en", 8)):
        tables = [
            t["html"] for t in json_lines(data / "tables" / f"{name}.jsonl.gz") if "html" in t
        ]
        pages += [(f"https://{name}{n}.example/", html) for n, html in enumerate(tables[::step])]
    with transaction(db):
        for url, html in pages[:UNRELATED_PAGES]:
            learn_from_page(db, add_page(db, url, "", 0), site_of(url), read_html(html))
    [(learned,)] = db.execute("SELECT count(DISTINCT key) FROM learned_attributes")
    print(f"({len(pages[:UNRELATED_PAGES])} pages taught {learned} attributes)")
    return ((e, extract_with(f, e.page, StoreExperience(db, "", None))) for f, e in tested)


def with_earlier_pages(tested: Tested, db: Connection) -> Results:
    sites = {example.site: f"site{number}.example" for number, (_, example) in enumerate(tested)}
    for number, (finder, example) in enumerate(tested):
        site = sites[example.site]
        found = extract_with(finder, example.page, StoreExperience(db, site, None))
        with transaction(db):
            save_pairs(db, add_page(db, f"https://{site}/{number}", "", 0), found.pairs)
        yield example, found


def report(scorer: ModuleType, results: Results, errors: bool = False) -> None:
    scores = [scorer.score_page(e.labels, [asdict(p) for p in found.pairs]) for e, found in results]
    for score in scores if errors else ():
        wrong = score.wrong if score.page["complete"] else []
        if score.missed or wrong:
            print(f"{score.page['file']}\n  missed: {score.missed}\n  wrong: {wrong}")
    for name, row in scorer.summarise(scores).items():
        print(f"{name:22}", "  ".join(f"{key} {round(value, 3)}" for key, value in row.items()))


def load_scorer(path: Path) -> ModuleType:
    sys.path.insert(0, str(path.parent))
    return import_module(path.stem)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs/, tables/, topics/, unlabelled pages")
    parser.add_argument("scorer", type=Path, help="the file score_pairs.py")
    parser.add_argument("--split", default="a", help="any word; each gives other folds")
    parser.add_argument("--errors", action="store_true", help="list what was missed and wrong")
    args = parser.parse_args()
    scorer, tested = load_scorer(args.scorer), list(held_out(all_examples(args.data), args.split))
    print("With an empty store")
    report(scorer, with_an_empty_store(tested), args.errors)
    with tempfile.TemporaryDirectory() as folder:
        os.environ[HOME_VARIABLE] = folder
        print("\nAfter learning from unrelated pages")
        with closing(open_store(Path(folder, "unrelated.sqlite3"))) as db:
            report(scorer, after_unrelated_pages(tested, db, args.data))
        print("\nWith each site's earlier pages")
        with closing(open_store(Path(folder, "sites.sqlite3"))) as db:
            report(scorer, with_earlier_pages(tested, db))


if __name__ == "__main__":
    main()
