"""Train the finder. What a stage learns from was made by models that never saw that site."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from attribute_training.alignment import BELOW, FOLLOWS, PRECEDES
from attribute_training.boosting import Rows, fit, rows_of
from attribute_training.corpus import Example, fold_of
from attribute_training.lexicon import build_lexicon
from pageglean.attributes.finding.finder import FinderModel, Shortlist, block_chances, shortlist
from pageglean.attributes.finding.forest import Features, Forest, Reals, Trees
from pageglean.attributes.finding.label_features import word_features
from pageglean.attributes.finding.values import LONGEST_VALUE, value_features
from pageglean.attributes.finding.vocabulary import Vocabulary
from pageglean.attributes.ontology.model import LANGUAGES, starter_knowledge
from pageglean.attributes.words import fragments_of
from pageglean.page.blocks_tree import Ints

FOLDS = 4
# Most blocks are plainly not labels, so the first pass sees a sample of those.
_SHARE_OF_PLAIN_BLOCKS = 0.2
# A page's pairs together weigh no more than this many, since every site is scored alike.
_MOST_PAIRS = 12
_RISING = (
    "table attribute",
    "site label",
    "string odds",
    "known",
    "style known",
    "chance",
    "next fits",
)


@dataclass
class Prepared:
    """An example as a finder that was trained on other sites would see it."""

    example: Example
    features: Features
    chances: Reals


def train(examples: Sequence[Example]) -> FinderModel:
    prepared, first_rows = prepare(examples)
    return FinderModel(build_lexicon(examples), _fit_first(first_rows), *fit_later_stages(prepared))


def prepare(examples: Sequence[Example]) -> tuple[list[Prepared], list[Rows]]:
    folds = [fold_of(example.site, FOLDS) for example in examples]
    features: dict[Example, Features] = {}
    for fold in range(FOLDS):
        lexicon = build_lexicon([e for e, f in zip(examples, folds, strict=True) if f != fold])
        known = {name: Vocabulary(starter_knowledge(name), lexicon) for name in LANGUAGES}
        for example in (e for e, f in zip(examples, folds, strict=True) if f == fold):
            words = _word_evidence(example, known[example.page.blocks.language])
            features[example] = {**example.layout, **word_features(example.page, words)}
    rows = [_first_rows(example, features[example]) for example in examples]
    forests = [
        Forest(_fit_first([r for r, f in zip(rows, folds, strict=True) if f != fold]))
        for fold in range(FOLDS)
    ]
    return [
        Prepared(e, features[e], block_chances(e.page, forests[fold].log_odds(features[e])))
        for e, fold in zip(examples, folds, strict=True)
    ], rows


def fit_later_stages(prepared: Sequence[Prepared]) -> tuple[Trees, Trees, Trees, Trees]:
    """The forests for a value's length, the second pass, and values before and below a label."""
    value_length = fit([rows for p in prepared if (rows := _length_rows(p))], 150, 0.12)
    forest = Forest(value_length)
    lists = [
        (p.example, shortlist(p.example.page, p.features, p.chances, forest)) for p in prepared
    ]
    second = [rows_of(s.features, *_targets(example, s.labels)) for example, s in lists]
    return (
        value_length,
        fit(second, 300, 0.05, _RISING),
        fit([_side_rows(example, s, PRECEDES) for example, s in lists], 50, 0.25),
        fit([_side_rows(example, s, BELOW) for example, s in lists], 30, 0.3),
    )


def _fit_first(rows: Sequence[Rows]) -> Trees:
    return fit(rows, 200, 0.09, _RISING, share_of_features=0.1)


def _word_evidence(example: Example, vocabulary: Vocabulary) -> Features:
    keys = example.page.keys
    if example.is_made_up:
        # Their labels come from what the vocabulary was built on, and real ones are often new.
        chance = random.Random(example.site)
        share = chance.choice((0.1, 0.3, 0.6, 0.9))
        keys = [
            _disguised(key, chance)
            if key and block in example.truth.answers and chance.random() < share
            else key
            for block, key in enumerate(keys)
        ]
    return vocabulary.features(keys, example.page.text_type, {})


def _disguised(key: str, chance: random.Random) -> str:
    """A string that nobody knows, which may still end as the label does."""
    if chance.random() < 0.35:
        return "qqq"
    return "qqq " + fragments_of(key)[-1].rstrip("$") if key.isascii() else "ゑゑ" + key[-2:]


def _targets(example: Example, blocks: Ints) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Which blocks are labels, and how much each counts."""
    truth, own = example.truth, example.page.own
    is_label = np.zeros(len(example.page.index), np.bool_)
    is_label[list(truth.answers)] = True
    weights = np.full(len(is_label), float(truth.is_complete))
    weights[list(truth.unsure)] = 0
    for label, answer in truth.answers.items():
        if answer.side == FOLLOWS:
            # A pair inside a value is not wrong.
            inside = slice(label + 1, label + 1 + answer.length)
            weights[inside] = ~own["after colon"][inside]
    weights[is_label] = 1
    # A label that a page repeats is one attribute, right or wrong.
    weights *= _page_weight(example) * example.trust / own["repeats"]
    return is_label[blocks], weights[blocks]


def _page_weight(example: Example) -> float:
    return example.weight * min(1, (_MOST_PAIRS / max(len(example.truth.answers), 1)) ** 0.7)


def _first_rows(example: Example, features: Features) -> Rows:
    targets, weights = _targets(example, example.page.candidates)
    is_plain = ~targets & ~features["after colon"] & ~features["known"]
    is_kept = np.random.default_rng(len(targets)).random(len(targets)) < _SHARE_OF_PLAIN_BLOCKS
    return rows_of(
        features, targets, weights * np.where(is_plain, is_kept / _SHARE_OF_PLAIN_BLOCKS, 1)
    )


def _length_rows(prepared: Prepared) -> Rows | None:
    example = prepared.example
    # Where only a few fields are labelled, their values are cut short too.
    if example.labels and example.labels["set"] == "swde":
        return None
    rows = [
        (label, offset, offset <= answer.length)
        for label, answer in example.truth.answers.items()
        if answer.side == FOLLOWS
        for offset in range(2, min(answer.length + 1, LONGEST_VALUE) + 1)
        if label + offset < len(example.page.index)
    ]
    if not rows:
        return None
    labels, offsets, targets = map(np.array, zip(*rows, strict=True))
    features = value_features(example.page, prepared.chances, labels, offsets)
    return rows_of(features, targets, np.full(len(rows), _page_weight(example)))


def _side_rows(example: Example, likely: Shortlist, side: int) -> Rows:
    answers = example.truth.answers
    sides = np.array([answers[b].side if b in answers else -1 for b in likely.labels.tolist()])
    is_asked = (sides >= 0) & ((likely.features["cells below"] > 0) | (side != BELOW))
    return rows_of(likely.features, sides == side, is_asked * example.weight)
