"""Fit the model that puts a page in a named field, and cross-validate it by site.

    uv run python scripts/train_fields.py DATA [--folds FOLDER]

With --folds, each fold's model is kept for benchmarks/history_accuracy.py.
"""

import argparse
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from field_training.examples import Example, real_examples, sealed_sites, seed_examples
from pageglean.topics.field_names import FIELDS
from pageglean.topics.fields import MODEL, FieldModel, field_scores, term_features
from pageglean.topics.sparse import matrix
from pageglean.topics.weights import Floats, Integers

FOLDS = 4
# A term that fewer sites have is left out, so that no page can be read back from the model.
LEAST_SITES = 4
# Ridge regression's penalty, which is the larger the less an example is to be trusted.
PENALTIES = {"page": 0.4, "title": 2.0, "seed": 0.9}


def fold_of(site: str) -> int:
    return zlib.crc32(site.encode()) % FOLDS


def vocabulary(examples: Sequence[Example]) -> tuple[Integers, Floats]:
    """The terms and their rarities, as `FieldModel` has them."""
    pages = [example for example in examples if example.kind == "page"]
    uses = [(term, page.site) for page in pages for term in page.wording.vector["term"].tolist()]
    counts, sites = Counter(term for term, _ in uses), Counter(term for term, _ in set(uses))
    kept = {term for term, count in sites.items() if count >= LEAST_SITES}
    kept.update(*(e.wording.vector["term"].tolist() for e in examples if e.kind == "seed"))
    terms = sorted(kept)
    rarities = np.log(len(pages) / (3 + np.array([*(counts[term] for term in terms), 1])))
    return np.array([*terms, 0], np.uint32), np.maximum(rarities, 0.1).astype(np.float16)


def fit(examples: Sequence[Example]) -> FieldModel:
    terms, rarities = vocabulary(examples)
    features = [term_features(example.wording.vector, terms, rarities) for example in examples]
    columns, values = map(np.concatenate, zip(*features, strict=True))
    rows = np.repeat(np.arange(len(examples)), [len(places) for places, _ in features])
    words = matrix(values * (columns < len(terms) - 1), rows, columns, (len(examples), len(terms)))
    meanings = np.array([example.wording.meaning for example in examples], np.float32)
    # With fewer examples than features, the dual form is the smaller system.
    kernel = (words @ words.T).toarray() + meanings @ meanings.T
    kernel[np.diag_indices_from(kernel)] += [PENALTIES[example.kind] for example in examples]
    targets = np.array([[example.field == field for field in FIELDS] for example in examples])
    dual = np.linalg.solve(kernel, targets.astype(np.float32))
    weights = words.T @ dual
    scale = np.abs(weights).max() / 127
    steps = np.rint(weights / scale).astype(np.int8)
    return FieldModel(terms, rarities, steps, scale, meanings.T @ dual)  # type: ignore[arg-type]


def save(model: FieldModel, path: Path) -> None:
    np.savez_compressed(path, fields=FIELDS, **model._asdict())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=Path)
    arguments = parser.parse_args()
    sealed, seeds = sealed_sites(arguments.data), list(seed_examples())
    real = [example for example in real_examples(arguments.data) if example.site not in sealed]
    marks: dict[str, list[bool]] = {"page": [], "title": []}
    for fold in range(FOLDS):
        model = fit([example for example in real if fold_of(example.site) != fold] + seeds)
        if arguments.folds:
            arguments.folds.mkdir(exist_ok=True)
            save(model, arguments.folds / f"{fold}.npz")
        for example in (example for example in real if fold_of(example.site) == fold):
            scores = field_scores(example.wording.vector, example.wording.meaning, model)
            marks[example.kind].append(FIELDS[scores.argmax()] == example.field)
    for kind, own in marks.items():
        print(f"Right from the {kind}, on other sites: {np.mean(own):.3f} of {len(own)}")
    save(fit(real + seeds), MODEL)


if __name__ == "__main__":
    main()
