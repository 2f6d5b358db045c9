"""Train the gate that says whether a page states facts, and choose the thresholds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from statistics import fmean

import numpy as np

from attribute_training.boosting import Fitted, Rows, Settings, cross_fit, rows_of
from attribute_training.corpus import Example
from attribute_training.scoring import AnswerKey, Marks, summarise
from pageglean.attributes.finding.finder import admitted
from pageglean.attributes.finding.forest import Features, chance
from pageglean.attributes.finding.gate import page_features
from pageglean.attributes.finding.model import Thresholds
from pageglean.attributes.finding.page import Page
from pageglean.attributes.readings import Reading

_STRENGTHS = ("pair 1", "pair 2", "pair 3", "pair 4", "strength", "likely keys")
GATE = Settings(trees=80, rate=0.07, rising=_STRENGTHS, share_of_features=0.4, leaves=4)
_PAGE_STEPS, _PAIR_STEPS = (0.3, 0.4, 0.5, 0.6), (0.2, 0.25, 0.3, 0.35, 0.4)
# The thresholds are those with the best F1 that keep to these.
_LEAST_BLANK = 0.95
_LEAST_PRECISION = 0.9
# Thinned pages all have pairs, and would open the gate to any page with one.
_TRUST_IN_A_THINNED_PAGE = 0.4


@dataclass
class Trial:
    """What a finder that never saw a labelled page's site read on it."""

    example: Example
    fold: int
    readings: list[Reading]
    states_facts: float = 0

    @cached_property
    def _key(self) -> AnswerKey:
        return AnswerKey(self.example.labels or {})

    def marks(self, thresholds: Thresholds) -> Marks:
        shown = admitted(self.readings, self.states_facts, thresholds)
        return self._key.mark(texts_of(self.example.page, shown))


def texts_of(page: Page, readings: Sequence[Reading]) -> list[tuple[str, str]]:
    shown, extent = page.blocks.shown, page.blocks.extent
    return [(shown(*extent(*r.label)), shown(*extent(*r.value))) for r in readings]


def fit_gate(trials: Sequence[Trial], folds: int) -> tuple[Fitted, Thresholds, dict[str, float]]:
    """Leaves each trial with the verdict of a gate that never saw its site."""
    read = [(t, page_features(t.example.page, t.readings)) for t in trials if t.readings]
    gate = cross_fit([(trial.fold, _rows(trial, seen)) for trial, seen in read], folds, GATE)
    for trial, seen in read:
        trial.states_facts = chance(gate.without[trial.fold].log_odds(seen)).item()
    scored = [trial for trial in trials if trial.example.is_scored]
    scores = {
        thresholds: summarise(trial.marks(thresholds) for trial in scored)
        for thresholds in (Thresholds(*steps) for steps in product(_PAGE_STEPS, _PAIR_STEPS))
    }
    best = max(scores, key=lambda thresholds: _merit(scores[thresholds]))
    return gate, best, scores[best]


def _merit(scores: dict[str, float]) -> float:
    f1 = fmean(value for name, value in scores.items() if name.endswith("f1"))
    precision = min(value for name, value in scores.items() if name.endswith("precision"))
    blank = scores.get("no-pairs blank", 1)
    return f1 - max(_LEAST_BLANK - blank, 0) - max(_LEAST_PRECISION - precision, 0)


def _rows(trial: Trial, features: Features) -> Rows:
    """A page on which all that was read is borderline teaches nothing."""
    marks, example = trial.marks(Thresholds(0, 0)), trial.example
    has_pairs = bool(marks.right or marks.missed)
    weight = example.weight * bool(has_pairs or marks.wrong)
    weight *= _TRUST_IN_A_THINNED_PAGE if example.source == "thinned" else 1
    return rows_of(features, np.array([has_pairs]), np.array([weight]))
