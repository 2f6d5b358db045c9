"""Accuracy of the method `full` under five-fold cross-validation by site.

uv run --group research python benchmarks/pairs_accuracy.py DATA SCORER

For each fold the whole finder is trained again, lexicon included, without that fold's sites.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from types import ModuleType

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))

from attribute_training.corpus import Example, all_examples, fold_of
from attribute_training.training import train
from pageglean.attributes.experience import Experience
from pageglean.attributes.extraction import describe
from pageglean.attributes.finding.finder import Finder
from pageglean.attributes.pair import Extraction

FOLDS = 5


def load_scorer(path: Path) -> ModuleType:
    sys.path.insert(0, str(path.parent))
    return import_module(path.stem)


def held_out(examples: Sequence[Example], salt: str) -> Iterator[tuple[Finder, list[Example]]]:
    """For each fold, a finder and the labelled pages of the sites that it never saw."""
    for fold in range(FOLDS):
        tested = [e for e in examples if e.labels and fold_of(e.site, FOLDS, salt) == fold]
        yield Finder(train([example for example in examples if example not in tested])), tested


def report(scorer: ModuleType, results: Iterable[tuple[Example, Extraction]], errors: bool) -> None:
    scores = [scorer.score_page(e.labels, [asdict(p) for p in found.pairs]) for e, found in results]
    for score in scores if errors else ():
        wrong = score.wrong if score.page["complete"] else []
        if score.missed or wrong:
            print(f"{score.page['file']}\n  missed: {score.missed}\n  wrong: {wrong}")
    for name, row in scorer.summarise(scores).items():
        print(f"{name:22}", "  ".join(f"{key} {round(value, 3)}" for key, value in row.items()))


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument(
        "data", type=Path, help="holds pairs/, tables/, topics/ and unlabelled pages"
    )
    parser.add_argument("scorer", type=Path, help="the file score_pairs.py")
    parser.add_argument("--split", default="a", help="any word; each gives other folds")
    return parser


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--errors", action="store_true", help="list what was missed and wrong")
    args = parser.parse_args()
    results = [
        (e, describe(e.snapshot, e.page, finder.find(e.page, {}, {}), Experience()))
        for finder, tested in held_out(all_examples(args.data), args.split)
        for e in tested
    ]
    report(load_scorer(args.scorer), results, args.errors)


if __name__ == "__main__":
    main()
