"""Two passes of trees over the blocks, the best set of labels with their values, and the gate."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pageglean.attributes.finding.forest import Features, Forest, Reals, Row, chance
from pageglean.attributes.finding.found import Found, Side
from pageglean.attributes.finding.gate import gate_features, is_an_obstacle
from pageglean.attributes.finding.glance import Glance, glance_features
from pageglean.attributes.finding.label_features import (
    context_features,
    layout_features,
    word_features,
)
from pageglean.attributes.finding.model import MODEL_FILE, FinderModel, Thresholds, read_model
from pageglean.attributes.finding.page import FURTHEST_PRICE, Page, range_sums
from pageglean.attributes.finding.segments import Segment, decode
from pageglean.attributes.finding.values import length_chances
from pageglean.attributes.finding.vocabulary import Vocabulary
from pageglean.attributes.model_files import MODELS
from pageglean.attributes.ontology.model import starter_knowledge
from pageglean.attributes.readings import Reading, read_found
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_tree import Bools, Ints

MOST_PAIRS = 5000
"""On one page. Those after them are left out."""
_MOST_LIKELY_LABELS = 3 * MOST_PAIRS
# These only save time: a block or a reading that falls short would not pass the gate.
_WORTH_A_SECOND_LOOK = 0.03
_WORTH_DECODING = 0.02
_WORTH_READING_ON = 0.3
_WORTH_READING = 0.1
_MOST_BLOCKS_BEFORE = 3
_MOST_LIFT = 2
_CAPTIONED = 0.98
# The second pass alone is too sure of itself on sites that it has not seen.
_FIRST_PASS_SHARE = 0.2
# The trees know common labels, which turn up anywhere. One that only the user's tables have is
# a term of their subject, and stronger evidence.
_NEWLY_LEARNED = 2.0
# To the trees, a label that recurs this often is part of a listing, whatever its markup.
_LONG_CATALOGUE = 10
_IN_A_LONG_CATALOGUE = 3.0
# The readings of a label, in this order, and then each length of a value that follows it.
OTHER_SIDES = (Side.BEFORE, Side.BELOW, Side.FURTHER)


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The blocks that pass the first look."""

    labels: Ints
    features: dict[str, NDArray[Any]]
    lengths: Reals


class Finder:
    def __init__(self, model: FinderModel) -> None:
        self._model = model
        self._vocabularies: dict[str, Vocabulary] = {}
        self._glance_facts = Forest(model.glance_facts)
        self._glance_thing = Forest(model.glance_thing)
        self._first_pass = Forest(model.first_pass)
        self._value_length = Forest(model.value_length)
        self._second_pass = Forest(model.second_pass)
        self._sides = [Forest(trees) for trees in model.sides]
        self._gate = Forest(model.gate)

    def glance(self, blocks: Blocks) -> Glance:
        evidence = glance_features(blocks, self._vocabulary(blocks.language))
        return glance_at(evidence, self._glance_facts, self._glance_thing)

    def read(
        self, page: Page, glance: Glance, learned: Mapping[str, float], nudges: Mapping[int, float]
    ) -> list[Reading]:
        """`learned` counts tables by attribute. `nudges` are added to some blocks' log-odds."""
        if not len(page.candidates):
            return []
        vocabulary = self._vocabulary(page.blocks.language)
        words = vocabulary.features(page.keys, page.text_type, learned)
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
        likely = shortlist(page, page.keys, features, chances, self._value_length, vocabulary)
        likely.features.update(on_each_label(glance, likely))
        second = self._second_pass.log_odds(likely.features) + nudged[likely.labels]
        readings = choose(page, likely, second, self._sides)
        if not readings:
            return []
        states_facts = self._gate.chance_of(gate_features(page, glance, readings))
        shown = admitted(readings, states_facts, self._model.thresholds[page.blocks.language])
        return [] if shown and is_an_obstacle(page) else shown[:MOST_PAIRS]

    def _vocabulary(self, language: str) -> Vocabulary:
        if language not in self._vocabularies:
            lexicon = self._model.lexicon
            self._vocabularies[language] = Vocabulary(starter_knowledge(language), lexicon)
        return self._vocabularies[language]


@cache
def shipped_finder() -> Finder:
    return Finder(read_model((MODELS / MODEL_FILE).read_bytes()))


def glance_at(evidence: Row, facts: Forest, thing: Forest) -> Glance:
    return Glance(evidence, facts.chance_of(evidence), thing.chance_of(evidence))


def on_each_label(glance: Glance, likely: Shortlist) -> Features:
    """A lone `Colour: red` is a fact of a product, and an aside in an article."""
    return {"glance thing": np.full(len(likely.labels), glance.is_a_thing)}


def block_chances(page: Page, log_odds: Reals) -> Reals:
    chances = np.zeros(len(page.index), np.float32)
    chances[page.candidates] = chance(log_odds)
    return chances


def shortlist(
    page: Page,
    keys: list[str],
    features: Features,
    chances: Reals,
    value_length: Forest,
    vocabulary: Vocabulary,
) -> Shortlist:
    kept = np.flatnonzero(chances[page.candidates] > _WORTH_A_SECOND_LOOK)[:_MOST_LIKELY_LABELS]
    labels = page.candidates[kept]
    lengths = length_chances(value_length, page, chances, labels)
    stops = np.minimum(labels + 2 + lengths.argmax(axis=1), len(page.index))
    second = {name: values[kept] for name, values in features.items()}
    second |= context_features(page, chances, labels, stops)
    second |= vocabulary.meaning_features(page, keys, labels)
    second["value length chance"] = lengths.max(axis=1)
    return Shortlist(labels, second, lengths)


def possible_sides(likely: Shortlist) -> list[Bools]:
    """For each of `OTHER_SIDES`, the labels that have something there."""
    until_price = likely.features["until price"]
    is_priced = (until_price > 1) & (until_price <= FURTHEST_PRICE)
    return [likely.labels > 0, likely.features["cells below"] > 0, is_priced]


def choose(page: Page, likely: Shortlist, second: Reals, sides: Sequence[Forest]) -> list[Reading]:
    """The best set of pairs, given the second pass's log-odds for each likely label."""
    first = np.clip(likely.features["chance"], 1e-4, 1 - 1e-4)
    log_odds = _FIRST_PASS_SHARE * np.log(first / (1 - first))
    log_odds += (1 - _FIRST_PASS_SHARE) * second
    before, below, further = (
        chance(forest.log_odds(likely.features)) * is_possible if is_possible.any() else 0 * second
        for forest, is_possible in zip(sides, possible_sides(likely), strict=True)
    )
    before = np.maximum(before, _CAPTIONED * _is_a_caption(page, likely.labels)) * (1 - below)
    further = further * (1 - below - before)
    after = (1 - below - before - further) * _has_a_value_after(page, likely.labels)
    shares = np.column_stack([before, below, further, likely.lengths * after[:, None]])
    decoded = decode(list(_segments(page, likely.labels, log_odds, shares)))
    found = [_found(page, *one) for one in decoded if one[1] >= _WORTH_READING]
    return read_found(page, _lifted_by_their_like(page, found))


def _lifted_by_their_like(page: Page, found: Sequence[Found]) -> list[Found]:
    """A hole in a list looks like a fault, so a doubtful label leans on the surest of its run."""
    runs = [(page.run.item(one.label), one.side) for one in found]
    best: dict[tuple[int, Side], float] = {}
    for run, one in zip(runs, found, strict=True):
        best[run] = max(best.get(run, 0), one.confidence)
    return [
        one._replace(confidence=min(_MOST_LIFT * one.confidence, best[run]))
        for run, one in zip(runs, found, strict=True)
    ]


def admitted(readings: Sequence[Reading], states_facts: float, least: Thresholds) -> list[Reading]:
    """Those that are shown, given the chance that their page states facts."""
    if states_facts < least.page:
        return []
    return [reading for reading in readings if reading.confidence >= least.pair]


def _has_a_value_after(page: Page, labels: Ints) -> Bools:
    """The header of one column is no label of the next column's header."""
    own, following = page.own, page.shifted(labels, 1)
    is_head = own["in header cell"] & (own["cells below"] > 0) & (own["row cells"] > 2)
    possible: Bools = (following > labels) & ~(is_head[labels] & is_head[following])
    return possible


def _is_a_caption(page: Page, labels: Ints) -> Bools:
    """Alone in an element with the number before it, and so not the label of what follows."""
    own, number = page.own, page.shifted(labels, -1)
    is_couple = (own["blocks before in shared"] == 0) & (own["blocks after in shared"] == 1)
    is_number = own["count"] | own["measure"]
    captions: Bools = (is_couple & is_number)[number] & ~own["after colon"][labels]
    return captions


def _is_in_a_long_catalogue(page: Page) -> Bools:
    """The header cells of many like tables, whose structure is beyond doubt."""
    own = page.own
    is_head = own["in header cell"] & (own["row head"] > 0.95) & (own["table rows"] >= 3)
    recurs: Bools = is_head & (own["row cells"] == 2) & (own["repeats"] >= _LONG_CATALOGUE)
    return recurs


def _segments(page: Page, labels: Ints, log_odds: Reals, shares: Reals) -> Iterator[Segment]:
    rows, readings = np.nonzero(shares * chance(log_odds)[:, None] > _WORTH_DECODING)
    scores = log_odds[rows] + np.log(shares[rows, readings])
    # A pair inside a value does not speak against it, so the value takes that pair's weight too.
    inner = np.zeros(len(page.index))
    inner[labels] = np.logaddexp(0, log_odds) * page.own["after colon"][labels]
    is_after, lengths = readings >= len(OTHER_SIDES), readings - len(OTHER_SIDES) + 1
    scores += is_after * range_sums(inner)(labels[rows] + 1, labels[rows] + lengths)
    for label, reading, score in zip(
        labels[rows].tolist(), readings.tolist(), scores.tolist(), strict=True
    ):
        _, first, stop = _value_of(page, label, reading)
        yield Segment(min(first, label), max(stop, label + 1), label, score, reading)


def _value_of(page: Page, label: int, reading: int) -> tuple[Side, int, int]:
    side = OTHER_SIDES[reading] if reading < len(OTHER_SIDES) else Side.AFTER
    if side is Side.BEFORE:
        return side, _start_of_value_before(page, label), label
    if side is Side.FURTHER and (price := page.price_further_on(label)):
        return side, *price
    length = 0 if side is Side.BELOW else reading - len(OTHER_SIDES) + 1
    return side, label + 1, label + 1 + length


def _start_of_value_before(page: Page, label: int) -> int:
    """Blocks that are closer to one another than to the label make one value, as in `4` `GB`."""
    first = label - 1
    while first > max(label - _MOST_BLOCKS_BEFORE, 0) and (
        page.join_depth[first] > page.join_depth[label]
    ):
        first -= 1
    return first


def _found(page: Page, segment: Segment, confidence: float) -> Found:
    return Found(segment.label, *_value_of(page, segment.label, segment.reading), confidence)
