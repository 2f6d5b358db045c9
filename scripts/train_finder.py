"""Retrain the shipped model that finds labels and values, and print its cross-validated scores.

uv run python scripts/train_finder.py DATA
"""

import argparse
from pathlib import Path

from attribute_training.corpus import all_examples
from attribute_training.training import train
from pageglean.attributes.finding.model import MODEL_FILE
from pageglean.attributes.model_files import MODELS, encode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="laid out as docs/measurements/README.md says")
    parser.add_argument("--output", type=Path, default=MODELS / MODEL_FILE)
    parser.add_argument("--folds", type=Path, help="a folder for each fold's model")
    parser.add_argument(
        "--without-ontologies", action="store_true", help="to measure what their words add"
    )
    args = parser.parse_args()
    model, of_folds = train(all_examples(args.data), not args.without_ontologies)
    args.output.write_bytes(encode(model))
    for fold, of_fold in enumerate(of_folds if args.folds else ()):
        args.folds.mkdir(parents=True, exist_ok=True)
        (args.folds / f"{fold}-{MODEL_FILE}").write_bytes(encode(of_fold))
    print(f"data {model.provenance.data_hash}, {model.thresholds}")
    for name, score in model.provenance.scores.items():
        print(f"{name}: {score}")


if __name__ == "__main__":
    main()
