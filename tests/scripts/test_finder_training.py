"""A tiny training run, and what the model's file says of it."""

import random

import msgspec
import pytest

from attribute_training.corpus import labelled_example, page_of, variant_examples
from attribute_training.gating import texts_of
from attribute_training.made_up_pages import PageMaker
from attribute_training.seed_records import seed_classes
from attribute_training.training import data_hash, train
from pageglean.attributes.finding.finder import Finder
from pageglean.attributes.finding.model import FEATURE_VERSION, MODEL_FILE, read_model
from pageglean.attributes.model_files import MODELS, encode
from pageglean.page.html_reader import read_html

PROSE = [
    "The ferry left late, and nobody on the quay seemed to mind very much at all that morning.",
    "Later the wind dropped and the gulls went back to the roofs of the old customs house.",
]
RECORDS = [seed.record(random.Random(0)) for seed in seed_classes("en")]
KETTLE = {"Capacity": "1.7 litres", "Power": "2200 W", "Weight": "1 kg", "Colour": "Red"}


@pytest.fixture(scope="module")
def examples():
    made = []
    for number in range(120):
        line = PageMaker("en", RECORDS, PROSE, number).page()
        line |= {"site": f"site{number}.example", "set": "en" if line["pairs"] else "no-pairs"}
        made.append(labelled_example(read_html(line["html"]), line, "labelled", 1))
    return made


def test_a_tiny_run_gives_a_model_that_reads_a_table_and_records_its_making(examples):
    model = read_model(encode(train(examples)[0]))
    assert model.provenance.data_hash == data_hash(examples) != data_hash(examples[1:])
    assert model.provenance.scores["en f1"] > 0.6
    rows = "".join(f"<tr><th>{name}<td>{value}" for name, value in KETTLE.items())
    page = page_of(read_html(f"<h1>Kettle</h1><table>{rows}</table>"))
    finder = Finder(model)
    found = texts_of(page, finder.read(page, finder.glance(page.blocks), {}, {}))
    assert len(found) >= 3
    assert set(found) <= KETTLE.items()


def test_variants_of_a_page_have_labels_that_match_their_text():
    rows = "".join(f"<li><b>{name}:</b> {value}" for name, value in KETTLE.items())
    pairs = [{"attribute": name, "value": value} for name, value in KETTLE.items()]
    line = {"pairs": pairs, "optional": [], "complete": True, "site": "a.example", "set": "en"}
    example = labelled_example(read_html(f"<ul>{rows}</ul>"), line, "labelled", 1)
    thinned, refilled = variant_examples([example], {"en": RECORDS})
    assert 0 < len(thinned.truth.answers) == len(thinned.labels["pairs"]) < len(KETTLE)
    assert len(thinned.page.index) == 2 * len(thinned.truth.answers)
    assert len(refilled.truth.answers) == len(KETTLE)
    assert refilled.page.blocks.texts != example.page.blocks.texts


def test_the_shipped_model_carries_its_scores_and_other_features_are_refused():
    model = read_model((MODELS / MODEL_FILE).read_bytes())
    assert {"en f1", "ja f1", "no-pairs clean"} <= model.provenance.scores.keys()
    other = msgspec.structs.replace(model.provenance, feature_version=FEATURE_VERSION + 1)
    with pytest.raises(ValueError, match="train_finder"):
        read_model(encode(msgspec.structs.replace(model, provenance=other)))
