"""Train the finder. What a stage learns from was made by models that never saw that site.

So the last stage's output is also a cross-validation of the whole, by site.
"""

import hashlib
import json
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from attribute_training.boosting import Fitted, Rows, Settings, cross_fit, rows_of
from attribute_training.corpus import Example, fold_of
from attribute_training.gating import Trial, fit_gate
from attribute_training.glancing import fit_glance
from attribute_training.lexicon import build_lexicon
from pageglean.attributes.finding.finder import (
    OTHER_SIDES,
    Shortlist,
    block_chances,
    choose,
    glance_at,
    on_each_label,
    possible_sides,
    shortlist,
)
from pageglean.attributes.finding.forest import Features, Reals, Trees
from pageglean.attributes.finding.found import Side
from pageglean.attributes.finding.glance import WORTH_A_CLOSER_LOOK, Glance, glance_features
from pageglean.attributes.finding.label_features import layout_features, word_features
from pageglean.attributes.finding.model import FEATURE_VERSION, FinderModel, Provenance
from pageglean.attributes.finding.values import LONGEST_VALUE, value_features
from pageglean.attributes.finding.vocabulary import Lexicon, Vocabulary
from pageglean.attributes.ontology.model import LANGUAGES, Knowledge, starter_knowledge
from pageglean.attributes.words import fragments_of
from pageglean.page.blocks_tree import Ints

FOLDS = 4
# Most blocks are plainly not labels, so the first pass sees a sample of those.
_SHARE_OF_PLAIN_BLOCKS, _SHARE_ON_A_BLANK_PAGE = 0.2, 0.4
# A page's pairs together weigh about this many, since every site is scored alike.
_MOST_PAIRS = 12
_MOST_WEIGHT_OF_A_PAIR = 4
_WEIGHT_OF_A_BLANK_PAGE = 0.15
_RISING = (
    "table attribute",
    "site label",
    "string odds",
    "known",
    "style known",
    "chance",
    "next fits",
    "means a label",
    "means next type",
    "style means a label",
    "glance thing",
)
FIRST_PASS = Settings(trees=200, rate=0.11, rising=_RISING, share_of_features=0.15, shrinkage=10)
VALUE_LENGTH = Settings(trees=160, rate=0.13)
SECOND_PASS = Settings(trees=450, rate=0.06, rising=_RISING, share_of_features=0.1, shrinkage=10)
SIDE = Settings(trees=40, rate=0.25, share_of_features=0.15)


@dataclass
class Study:
    """An example as a finder that was trained on other sites sees it, filled in stage by stage."""

    example: Example
    fold: int
    vocabulary: Vocabulary
    keys: list[str]
    features: Features
    glance: Glance = field(init=False)
    chances: Reals = field(init=False)
    likely: Shortlist = field(init=False)


def train(
    examples: Sequence[Example], has_ontologies: bool = True
) -> tuple[FinderModel, list[FinderModel]]:
    """The model, and for each fold one that never saw the sites in it."""
    lexicons = [
        build_lexicon([example for example in examples if fold_of(example.site, FOLDS) != fold])
        for fold in range(FOLDS)
    ]
    studies = look_at_words(examples, lexicons, has_ontologies)
    glances = fit_glances(studies)
    first_pass, value_length = fit_first_stages(studies)
    second_pass, sides, trials = fit_second_stages(studies)
    gate, thresholds, scores = fit_gate(trials, FOLDS)
    provenance = Provenance(FEATURE_VERSION, data_hash(examples), scores)

    def model(lexicon: Lexicon, trees_of: Callable[[Fitted], Trees]) -> FinderModel:
        passes = map(trees_of, (*glances, first_pass, value_length, second_pass))
        return FinderModel(
            provenance, lexicon, *passes, list(map(trees_of, sides)), trees_of(gate), thresholds
        )

    return model(build_lexicon(examples), lambda fitted: fitted.whole()), [
        model(lexicon, lambda fitted, at=fold: fitted.without[at].trees)
        for fold, lexicon in enumerate(lexicons)
    ]


def data_hash(examples: Sequence[Example]) -> str:
    digest = hashlib.sha256()
    for example in examples:
        answers = [(b, a.first, a.side.name, a.length) for b, a in example.truth.answers.items()]
        digest.update(json.dumps([example.page.blocks.text, sorted(answers)]).encode())
    return digest.hexdigest()[:16]


def look_at_words(
    examples: Sequence[Example], lexicons: Sequence[Lexicon], has_ontologies: bool
) -> list[Study]:
    studies = []
    tables = {
        name: starter_knowledge(name) if has_ontologies else Knowledge() for name in LANGUAGES
    }
    for fold, lexicon in enumerate(lexicons):
        known = {name: Vocabulary(tables[name], lexicon) for name in LANGUAGES}
        for example in (e for e in examples if fold_of(e.site, FOLDS) == fold):
            page, keys = example.page, _keys(example)
            vocabulary = known[page.blocks.language]
            words = vocabulary.features(keys, page.text_type, {})
            features = {**layout_features(page), **word_features(page, words)}
            studies.append(Study(example, fold, vocabulary, keys, features))
    return studies


def fit_glances(studies: Sequence[Study]) -> tuple[Fitted, Fitted]:
    seen = [
        (s.example, s.fold, glance_features(s.example.page.blocks, s.vocabulary)) for s in studies
    ]
    facts, thing = fit_glance(seen, FOLDS)
    for study, (_, fold, evidence) in zip(studies, seen, strict=True):
        study.glance = glance_at(evidence, facts.without[fold], thing.without[fold])
    return facts, thing


def fit_first_stages(studies: Sequence[Study]) -> tuple[Fitted, Fitted]:
    first_pass = _fit(studies, _first_rows, FIRST_PASS)
    for study in studies:
        log_odds = first_pass.without[study.fold].log_odds(study.features)
        study.chances = block_chances(study.example.page, log_odds)
    value_length = _fit(studies, _length_rows, VALUE_LENGTH)
    for s in studies:
        forest = value_length.without[s.fold]
        s.likely = shortlist(s.example.page, s.keys, s.features, s.chances, forest, s.vocabulary)
        s.likely.features.update(on_each_label(s.glance, s.likely))
    return first_pass, value_length


def fit_second_stages(studies: Sequence[Study]) -> tuple[Fitted, list[Fitted], list[Trial]]:
    second_pass = _fit(studies, _second_rows, SECOND_PASS)
    sides = [_fit(studies, lambda s, at=side: _side_rows(s, at), SIDE) for side in OTHER_SIDES]
    trials = []
    for study in (study for study in studies if study.example.labels):
        second = second_pass.without[study.fold].log_odds(study.likely.features)
        forests = [side.without[study.fold] for side in sides]
        is_read = study.glance.states_facts >= WORTH_A_CLOSER_LOOK
        readings = choose(study.example.page, study.likely, second, forests) if is_read else []
        trials.append(Trial(study.example, study.fold, study.glance, readings))
    return second_pass, sides, trials


def _fit(
    studies: Sequence[Study], rows: Callable[[Study], Rows | None], settings: Settings
) -> Fitted:
    return cross_fit([(study.fold, rows(study)) for study in studies], FOLDS, settings)


def _keys(example: Example) -> list[str]:
    """Made-up labels come from what the vocabulary was built on, and real ones are often new."""
    if not example.has_made_up_labels:
        return example.page.keys
    chance = random.Random(example.site)
    share = chance.choice((0.1, 0.3, 0.6, 0.9))
    return [
        _disguised(key, chance)
        if key and block in example.truth.answers and chance.random() < share
        else key
        for block, key in enumerate(example.page.keys)
    ]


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
        if answer.side is Side.AFTER:
            # A pair inside a value is not wrong.
            inside = slice(label + 1, label + 1 + answer.length)
            weights[inside] = ~own["after colon"][inside]
    weights[is_label] = 1
    # A label that a page repeats is one attribute, right or wrong.
    weights *= _page_weight(example) * example.trust / own["repeats"]
    return is_label[blocks], weights[blocks]


def _page_weight(example: Example) -> float:
    pairs = len(example.truth.answers) or _MOST_PAIRS
    # The gate turns blank pages away. Here they would only teach doubt of other pages' pairs.
    is_blank = example.is_real and not example.truth.answers
    weight = example.weight * (_WEIGHT_OF_A_BLANK_PAGE if is_blank else 1)
    return weight * min(_MOST_WEIGHT_OF_A_PAIR, (_MOST_PAIRS / pairs) ** 0.7)


def _first_rows(study: Study) -> Rows:
    features = study.features
    targets, weights = _targets(study.example, study.example.page.candidates)
    is_plain = ~targets & ~features["after colon"] & ~features["known"]
    share = _SHARE_OF_PLAIN_BLOCKS * (1 if targets.any() else _SHARE_ON_A_BLANK_PAGE)
    is_kept = np.random.default_rng(len(targets)).random(len(targets)) < share
    return rows_of(features, targets, weights * np.where(is_plain, is_kept / share, 1))


def _second_rows(study: Study) -> Rows:
    return rows_of(study.likely.features, *_targets(study.example, study.likely.labels))


def _length_rows(study: Study) -> Rows | None:
    example = study.example
    # Where only a few fields are labelled, their values are cut short too.
    if example.labels and example.labels["set"] == "swde":
        return None
    rows = [
        (label, offset, offset <= answer.length)
        for label, answer in example.truth.answers.items()
        if answer.side is Side.AFTER
        for offset in range(2, min(answer.length + 1, LONGEST_VALUE) + 1)
        if label + offset < len(example.page.index)
    ]
    if not rows:
        return None
    labels, offsets, targets = map(np.array, zip(*rows, strict=True))
    features = value_features(example.page, study.chances, labels, offsets)
    return rows_of(features, targets, np.full(len(rows), _page_weight(example)))


def _side_rows(study: Study, side: Side) -> Rows:
    answers, likely = study.example.truth.answers, study.likely
    sides = np.array(
        [answers[b].side.value if b in answers else -1 for b in likely.labels.tolist()]
    )
    is_asked = (sides >= 0) & possible_sides(likely)[OTHER_SIDES.index(side)]
    return rows_of(likely.features, sides == side.value, is_asked * study.example.weight)
