"""Build the table of how common words are, which stands in for a history that is still short.

    python scripts/build_common_words.py --english A.jsonl.gz ... --japanese B.jsonl.gz ...

Each file has a page a line, with its `html`. Files of one language weigh the same.
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import numpy as np

from pageglean.page.html_reader import read_html
from pageglean.topics.common_words import COMMON_WORD, TABLE
from pageglean.topics.keywords import page_keywords
from pageglean.topics.weights import term_number

LEAST_SHARE = 0.005
# Rare words are left out, so that no page can be read back.
LEAST_PAGES = 4


def shares(files: list[Path]) -> dict[int, float]:
    """The share of pages that have each term among their keywords."""
    found: dict[int, float] = {}
    for file in files:
        with gzip.open(file) as lines:
            pages = [page_keywords(read_html(json.loads(line)["html"])) for line in lines]
        for term, count in Counter(term_number(k.term) for page in pages for k in page).items():
            if count >= LEAST_PAGES:
                found[term] = found.get(term, 0) + count / len(pages) / len(files)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--english", type=Path, nargs="+", required=True)
    parser.add_argument("--japanese", type=Path, nargs="+", required=True)
    args = parser.parse_args()
    english, japanese = shares(args.english), shares(args.japanese)
    rows = [
        (term, share)
        for term in sorted(english | japanese)
        if (share := max(english.get(term, 0), japanese.get(term, 0))) >= LEAST_SHARE
    ]
    TABLE.write_bytes(np.array(rows, COMMON_WORD).tobytes())
    print(f"{len(rows)} words")


if __name__ == "__main__":
    main()
