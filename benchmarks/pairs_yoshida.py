"""The experiment of Yoshida's paper: block roles on Japanese pages, HMM against Naive Bayes.

uv run python benchmarks/pairs_yoshida.py DATA

As in the paper, each set of pages has one ontology, chosen for it, and only its top attributes are
scored. The columns take away, one by one, what our pages have and the paper's did not.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import get_args

import numpy as np

sys.path.insert(0, str(Path(__file__).parent.parent / "scripts"))

from attribute_training.corpus import Example, json_lines, labelled_example
from pageglean.attributes.finding.found import Side
from pageglean.attributes.ontology.model import Concept, Ontology, starter_knowledge
from pageglean.attributes.words import key_of, squeeze, words_of
from pageglean.attributes.yoshida.by_words import Decoder, block_states, starter_roles
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.main_content import main_passages

# Each set's ontology, and the kind of page in the labels.
SETS = {"pc": "product", "company": "company", "person": "person"}
FEWEST_LABELS_OF_A_PC = 3
# What is read, and whether a block gets a top role only if the ontology has all of its words.
COLUMNS = {
    "Whole page": ("page", False),
    "Main content": ("main", False),
    "Main content, known words": ("main", True),
    "First to last pair, known words": ("pairs", True),
}
# The paper's Table 1.
PUBLISHED = {
    ("pc", 10, "hmm"): "0.68 / 0.36 / 0.47",
    ("pc", 10, "bayes"): "0.54 / 0.41 / 0.47",
    ("company", 10, "hmm"): "0.58 / 0.44 / 0.50",
    ("company", 10, "bayes"): "0.42 / 0.44 / 0.43",
    ("person", 10, "hmm"): "0.51 / 0.43 / 0.47",
    ("person", 10, "bayes"): "0.45 / 0.47 / 0.46",
    ("person", 30, "hmm"): "0.41 / 0.46 / 0.43",
    ("person", 30, "bayes"): "0.34 / 0.47 / 0.39",
}


def true_states(example: Example, concepts: Sequence[Concept]) -> dict[int, int]:
    """The paper gives a value its role wherever it stands, so a block that repeats one has it."""
    texts = example.page.blocks.texts
    numbers = {key: number for number, concept in enumerate(concepts) for key in concept.names}
    states: dict[int, int] = {}
    for last, answer in example.truth.answers.items():
        number = numbers.get(key_of(" ".join(texts[answer.first : last + 1])))
        if number is not None and answer.side is Side.AFTER:
            states |= dict.fromkeys(range(answer.first, last + 1), 2 * number)
            states |= dict.fromkeys(range(last + 1, last + 1 + answer.length), 2 * number + 1)
    values = {squeeze(texts[block]): state for block, state in states.items() if state % 2}
    repeats = {b: values.get(squeeze(text)) for b, text in enumerate(texts) if len(text) > 3}
    return {block: state for block, state in repeats.items() if state} | states


def blocks_of(example: Example, part: str) -> list[int]:
    page, answers = example.page, example.truth.answers
    if part == "main":
        elements = [passage.element for passage in main_passages(page.blocks.snapshot)]
        return np.flatnonzero(np.isin(page.blocks.tree.box[page.blocks.node], elements)).tolist()
    if part == "pairs":
        stop = max(last + 1 + answer.length for last, answer in answers.items())
        return page.index[min(answer.first for answer in answers.values()) : stop].tolist()
    return page.index.tolist()


def count_roles(
    example: Example, ontology: Ontology, top: int, decoder: Decoder, column: str
) -> Counter[str]:
    part, needs_known_words = COLUMNS[column]
    roles, read = starter_roles(ontology, "ja", top), blocks_of(example, part)
    words = [words_of(example.page.blocks.texts[block]) for block in read]
    logs = roles.emission_logs(words)
    if needs_known_words:
        # Smoothing hands a strange word to the role with the fewest words of its own.
        logs[[not all(map(roles.knows, block)) for block in words], : roles.rare] = -np.inf
    states = dict(zip(read, block_states(roles, logs, decoder), strict=True))
    truth = {b: state for b, state in true_states(example, roles.concepts).items() if b in states}
    return Counter(
        labelled=len(truth),
        given=sum(state < roles.rare for state in states.values()),
        right=sum(states[block] == state for block, state in truth.items()),
    )


def page_sets(data: Path) -> Iterator[tuple[Ontology, list[Example]]]:
    """The paper's pages had no tables. Ours have most of their pairs outside them."""
    lines = json_lines(data / "pairs" / "labels.jsonl")
    for name, kind in SETS.items():
        pages = [
            labelled_example(
                read_html(decode_page((data / "pairs" / line["file"]).read_bytes())),
                line,
                "labelled",
                1,
            )
            for line in lines
            if (line["set"], line["kind"], line["tabular"]) == ("ja", kind, False)
        ]
        ontology = max(
            (ontology for ontology in starter_knowledge("ja").ontologies if ontology.kind == name),
            key=lambda o: sum(len(true_states(page, o.concepts[:10])) for page in pages),
        )
        fewest = FEWEST_LABELS_OF_A_PC if name == "pc" else 0
        yield ontology, [p for p in pages if p.truth.answers and _labels(p, ontology) >= fewest]


def _labels(example: Example, ontology: Ontology) -> int:
    states = true_states(example, ontology.concepts[:10]).values()
    return len({state for state in states if not state % 2})


def figures(total: Counter[str]) -> str:
    recall, precision = (total["right"] / max(total[name], 1) for name in ("labelled", "given"))
    f = 2 * total["right"] / (total["labelled"] + total["given"])
    return f"{recall:.2f} / {precision:.2f} / {f:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds pairs/")
    print(f"| Pages | Attributes | Method | {' | '.join(COLUMNS)} | The paper |\n{'|---' * 8}|")
    for ontology, pages in page_sets(parser.parse_args().data):
        for top, decoder in product((10, 30), get_args(Decoder)):
            if published := PUBLISHED.get((ontology.kind, top, decoder)):
                totals = (
                    sum((count_roles(p, ontology, top, decoder, column) for p in pages), Counter())
                    for column in COLUMNS
                )
                cells = " | ".join(map(figures, totals))
                print(
                    f"| {len(pages)} {ontology.kind} | {top} | {decoder} | {cells} | {published} |"
                )


if __name__ == "__main__":
    main()
