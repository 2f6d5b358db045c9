"""Two passes of trees over the blocks, and then the best set of labels with their values."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from pageglean.attributes.finding.forest import Features, Forest, Reals, Trees, chance
from pageglean.attributes.finding.label_features import (
    context_features,
    layout_features,
    word_features,
)
from pageglean.attributes.finding.page import Page
from pageglean.attributes.finding.segments import Segment, decode
from pageglean.attributes.finding.values import length_chances
from pageglean.attributes.finding.vocabulary import Lexicon, Vocabulary
from pageglean.attributes.model_files import MODELS
from pageglean.attributes.model_files import decode as decode_model
from pageglean.attributes.ontology.model import starter_knowledge
from pageglean.page.blocks_tree import Bools, Ints

MODEL_FILE = "finder.json.gz"
# Only blocks that the first pass gives this chance get the costly second look.
_WORTH_A_SECOND_LOOK = 0.02
_WORTH_DECODING = 0.02
# Most pages have no block this likely, and end there.
_WORTH_READING_ON = 0.25
_MOST_BLOCKS_BEFORE = 3
# The second pass alone is too sure of itself on sites that it has not seen.
_FIRST_PASS_SHARE = 0.3
# The trees know common labels, which turn up anywhere. One that only the user's tables have is
# a term of their subject, and stronger evidence.
_NEWLY_LEARNED = 1.0
# To the trees, a label that recurs this often is part of a listing, whatever its markup.
_LONG_CATALOGUE = 15
_IN_A_LONG_CATALOGUE = 3.0


class Side(Enum):
    """Where a value is, seen from its label."""

    AFTER = 0
    BEFORE = 1
    BELOW = 2


class Found(NamedTuple):
    """A label's last block. The value is the blocks from `first` up to `stop`, unless `BELOW`."""

    label: int
    side: Side
    first: int
    stop: int
    confidence: float


class FinderModel(Struct):
    lexicon: Lexicon
    first_pass: Trees
    value_length: Trees
    second_pass: Trees
    value_before: Trees
    value_below: Trees


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The blocks that pass the first look."""

    labels: Ints
    features: Features
    lengths: Reals


def block_chances(page: Page, log_odds: Reals) -> Reals:
    chances = np.zeros(len(page.index), np.float32)
    chances[page.candidates] = chance(log_odds)
    return chances


def shortlist(page: Page, features: Features, chances: Reals, value_length: Forest) -> Shortlist:
    kept = np.flatnonzero(chances[page.candidates] > _WORTH_A_SECOND_LOOK)
    labels = page.candidates[kept]
    lengths = length_chances(value_length, page, chances, labels)
    stops = np.minimum(labels + 2 + lengths.argmax(axis=1), len(page.index))
    second = {name: values[kept] for name, values in features.items()}
    second |= context_features(page, chances, labels, stops)
    second["value length chance"] = lengths.max(axis=1)
    return Shortlist(labels, second, lengths)


class Finder:
    def __init__(self, model: FinderModel) -> None:
        self._lexicon = model.lexicon
        self._vocabularies: dict[str, Vocabulary] = {}
        self._first_pass = Forest(model.first_pass)
        self._value_length = Forest(model.value_length)
        self._second_pass = Forest(model.second_pass)
        self._value_before = Forest(model.value_before)
        self._value_below = Forest(model.value_below)

    def find(
        self, page: Page, learned: Mapping[str, float], nudges: Mapping[int, float]
    ) -> list[Found]:
        """`learned` counts tables by attribute. `nudges` are added to some blocks' log-odds."""
        if not len(page.candidates):
            return []
        words = self._vocabulary(page.blocks.language).features(page.keys, page.text_type, learned)
        features = {**layout_features(page), **word_features(page, words)}
        nudged = np.zeros(len(page.index), np.float32)
        nudged[list(nudges)] = list(nudges.values())
        nudged += _IN_A_LONG_CATALOGUE * _is_in_a_long_catalogue(page)
        if learned:
            counts = np.array([learned.get(key, 0) for key in page.keys])
            is_new = (counts == words["table attribute"]) & (words["site other"] == 0)
            nudged += _NEWLY_LEARNED * (is_new & words["known"])
        log_odds = self._first_pass.log_odds(features) + nudged[page.candidates]
        chances = block_chances(page, log_odds)
        if chances.max() < _WORTH_READING_ON:
            return []
        likely = shortlist(page, features, chances, self._value_length)
        return self.choose(page, likely, nudged[likely.labels])

    def choose(self, page: Page, likely: Shortlist, nudges: Reals) -> list[Found]:
        first = np.clip(likely.features["chance"], 1e-4, 1 - 1e-4)
        log_odds = _FIRST_PASS_SHARE * np.log(first / (1 - first))
        log_odds += (1 - _FIRST_PASS_SHARE) * (self._second_pass.log_odds(likely.features) + nudges)
        before = chance(self._value_before.log_odds(likely.features))
        below = chance(self._value_below.log_odds(likely.features))
        below *= likely.features["cells below"] > 0
        segments = list(_segments(page, likely, log_odds, before, below))
        return [_found(segment, confidence) for segment, confidence in decode(segments)]

    def _vocabulary(self, language: str) -> Vocabulary:
        if language not in self._vocabularies:
            self._vocabularies[language] = Vocabulary(starter_knowledge(language), self._lexicon)
        return self._vocabularies[language]


@cache
def shipped_finder() -> Finder:
    return Finder(decode_model((MODELS / MODEL_FILE).read_bytes(), FinderModel))


def _is_in_a_long_catalogue(page: Page) -> Bools:
    """The header cells of many like tables, whose structure is beyond doubt."""
    own = page.own
    is_head = own["in header cell"] & (own["row head"] > 0.95) & (own["table rows"] >= 3)
    recurs: Bools = is_head & (own["row cells"] == 2) & (own["repeats"] >= _LONG_CATALOGUE)
    return recurs


def _segments(
    page: Page, likely: Shortlist, log_odds: Reals, before: Reals, below: Reals
) -> Iterator[Segment]:
    before = before * (1 - below)
    after = (1 - below - before) * (likely.labels + 1 < len(page.index))
    shares = np.column_stack([before * (likely.labels > 0), below, likely.lengths * after[:, None]])
    is_worth = shares * chance(log_odds)[:, None] > _WORTH_DECODING
    rows, readings = np.nonzero(is_worth)
    scores = log_odds[rows] + np.log(shares[rows, readings])
    for label, reading, score in zip(
        likely.labels[rows].tolist(), readings.tolist(), scores.tolist(), strict=True
    ):
        if reading == 0:
            yield Segment(_start_of_value_before(page, label), label + 1, label, score)
        else:
            yield Segment(label, label + reading, label, score)


def _start_of_value_before(page: Page, label: int) -> int:
    """Blocks that are closer to one another than to the label make one value, as in `4` `GB`."""
    first = label - 1
    while first > max(label - _MOST_BLOCKS_BEFORE, 0) and (
        page.join_depth[first] > page.join_depth[label]
    ):
        first -= 1
    return first


def _found(segment: Segment, confidence: float) -> Found:
    first, stop, label, _ = segment
    if first < label:
        return Found(label, Side.BEFORE, first, label, confidence)
    return Found(label, Side.AFTER if stop > label + 1 else Side.BELOW, label + 1, stop, confidence)
