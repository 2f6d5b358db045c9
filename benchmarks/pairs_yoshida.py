"""The experiment of Yoshida's paper: block roles on Japanese pages, HMM against Naive Bayes.

uv run python benchmarks/pairs_yoshida.py DATA

As in the paper, the ontology is chosen for the method, and only its top attributes are scored.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import get_args

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))

from attribute_training.alignment import FOLLOWS
from attribute_training.corpus import Example, labelled_examples
from pageglean.attributes.ontology.model import Concept, starter_knowledge
from pageglean.attributes.words import key_of, words_of
from pageglean.attributes.yoshida.by_words import Decoder, block_states, starter_roles

# The ontologies that may stand for each kind of page. A page gets the one with most of its labels.
ONTOLOGIES = {"product": ("pc", "product"), "company": ("company",), "person": ("person",)}
# The paper's Table 1. Its product pages were all about PCs.
PUBLISHED = {
    ("product", 10, "hmm"): "0.68 / 0.36 / 0.47",
    ("product", 10, "bayes"): "0.54 / 0.41 / 0.47",
    ("company", 10, "hmm"): "0.58 / 0.44 / 0.50",
    ("company", 10, "bayes"): "0.42 / 0.44 / 0.43",
    ("person", 10, "hmm"): "0.51 / 0.43 / 0.47",
    ("person", 10, "bayes"): "0.45 / 0.47 / 0.46",
    ("person", 30, "hmm"): "0.41 / 0.46 / 0.43",
    ("person", 30, "bayes"): "0.34 / 0.47 / 0.39",
}


def true_states(example: Example, concepts: Sequence[Concept]) -> dict[int, int]:
    numbers = {key: number for number, concept in enumerate(concepts) for key in concept.names}
    states: dict[int, int] = {}
    for last, answer in example.truth.answers.items():
        number = numbers.get(key_of(" ".join(example.page.blocks.texts[answer.first : last + 1])))
        if number is not None and answer.side == FOLLOWS:
            states |= dict.fromkeys(range(answer.first, last + 1), 2 * number)
            states |= dict.fromkeys(range(last + 1, last + 1 + answer.length), 2 * number + 1)
    return states


def count_roles(example: Example, kind: str, top: int, decoder: Decoder) -> Counter[str]:
    allowed = [o for o in starter_knowledge("ja").ontologies if o.kind in ONTOLOGIES[kind]]
    ontology = max(allowed, key=lambda o: len(true_states(example, o.concepts)))
    roles = starter_roles(ontology, "ja", top)
    logs = roles.emission_logs([words_of(text) for text in example.page.blocks.texts])
    states, truth = block_states(roles, logs, decoder), true_states(example, roles.concepts)
    return Counter(
        labelled=len(truth),
        given=sum(state < roles.rare for state in states),
        right=sum(states[block] == state for block, state in truth.items()),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs/")
    pages: dict[str, list[Example]] = {kind: [] for kind in ONTOLOGIES}
    for example in labelled_examples(parser.parse_args().data):
        line = example.labels or {}
        if line["set"] == "ja" and not line["tabular"] and line["kind"] in pages:
            pages[line["kind"]].append(example)
    print(
        "| Pages | Attributes | Method | Recall / precision / F | In the paper |\n"
        + "|---" * 5
        + "|"
    )
    for kind, examples in pages.items():
        for top, decoder in product((10, 30), get_args(Decoder)):
            total = sum((count_roles(e, kind, top, decoder) for e in examples), Counter[str]())
            recall, precision = (total["right"] / total[name] for name in ("labelled", "given"))
            f = 2 * total["right"] / (total["labelled"] + total["given"])
            print(
                f"| {len(examples)} {kind} | {top} | {decoder} |"
                f" {recall:.2f} / {precision:.2f} / {f:.2f} |"
                f" {PUBLISHED.get((kind, top, decoder), '')} |"
            )


if __name__ == "__main__":
    main()
