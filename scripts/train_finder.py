"""Retrain the shipped model that finds labels and values.

uv run --group research python scripts/train_finder.py DATA
"""

import argparse
from pathlib import Path

from attribute_training.corpus import all_examples
from attribute_training.training import train
from pageglean.attributes.finding.finder import MODEL_FILE
from pageglean.attributes.model_files import MODELS, encode


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="holds pairs/, tables/, topics/ and unlabelled pages"
    )
    (MODELS / MODEL_FILE).write_bytes(encode(train(all_examples(parser.parse_args().data))))


if __name__ == "__main__":
    main()
