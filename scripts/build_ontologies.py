"""Rebuild the starter ontologies with `pageglean learn`, from tables and the model-written seeds.

uv run python scripts/build_ontologies.py DATA
"""

import argparse
import json
import tempfile
from pathlib import Path

from attribute_training.corpus import free_tables
from attribute_training.seed_records import seed_records
from pageglean.attributes.model_files import MODELS
from pageglean.attributes.ontology.model import LANGUAGES
from pageglean_host.cli.learn import command as learn

_SEEDS_OF_EACH_CLASS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="laid out as docs/measurements/README.md says")
    data = parser.parse_args().data
    tables = [line for language in LANGUAGES for line in free_tables(data, language)]
    seeds = [r for language in LANGUAGES for r in seed_records(language, _SEEDS_OF_EACH_CLASS)]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "records.jsonl")
        file.write_text("".join(json.dumps(record) + "\n" for record in tables + seeds))
        learn([str(file), "--from-scratch", "--output", str(MODELS)])


if __name__ == "__main__":
    main()
