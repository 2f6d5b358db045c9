"""The trained finder as it is stored, with a record of how it was made."""

import msgspec
from msgspec import Struct

from pageglean.attributes.finding.forest import Trees
from pageglean.attributes.finding.vocabulary import Lexicon
from pageglean.attributes.model_files import decode

MODEL_FILE = "finder.json.gz"
FEATURE_VERSION = 4
"""Raise it whenever a feature comes to mean something else, and train again."""


class Thresholds(Struct, frozen=True):
    """The least chance that a page states facts, and that a pair is one. Training chooses them."""

    page: float
    pair: float


class Provenance(Struct):
    feature_version: int = 1
    data_hash: str = ""
    """Of the text and labels of every page that it learned from."""
    scores: dict[str, float] = {}
    """Under cross-validation by site, at thresholds that were chosen on the same pages."""


class FinderModel(Struct):
    provenance: Provenance
    lexicon: Lexicon
    glance_facts: Trees
    glance_thing: Trees
    first_pass: Trees
    value_length: Trees
    second_pass: Trees
    sides: list[Trees]
    gate: Trees
    thresholds: dict[str, Thresholds]
    """By language."""


class _Heading(Struct):
    provenance: Provenance = msgspec.field(default_factory=Provenance)


def read_model(data: bytes) -> FinderModel:
    """Trees that were trained on other features would run, and be quietly wrong."""
    version = decode(data, _Heading).provenance.feature_version
    if version != FEATURE_VERSION:
        raise ValueError(
            f"the finder was trained on features of version {version}, and this code makes"
            f" version {FEATURE_VERSION}; run scripts/train_finder.py"
        )
    return decode(data, FinderModel)
