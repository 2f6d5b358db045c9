"""Rebuild the starter ontologies with `pageglean learn`, from tables and the model-written seeds.

uv run python scripts/build_ontologies.py DATA/tables
"""

import argparse
import json
import tempfile
from pathlib import Path

from attribute_training.seed_records import seed_records
from pageglean.attributes.model_files import MODELS
from pageglean.attributes.ontology.model import LANGUAGES
from pageglean_host.cli.learn import command as learn

_SEEDS_OF_EACH_CLASS = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="a folder of JSON Lines of tables and records")
    tables = parser.parse_args().tables
    with tempfile.TemporaryDirectory() as folder:
        seeds = Path(folder, "seeds.jsonl")
        records = (
            r for language in LANGUAGES for r in seed_records(language, _SEEDS_OF_EACH_CLASS)
        )
        seeds.write_text("".join(json.dumps(record) + "\n" for record in records))
        learn([str(tables), str(seeds), "--from-scratch", "--output", str(MODELS)])


if __name__ == "__main__":
    main()
