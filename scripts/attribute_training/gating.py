"""Train the gate that says whether a page states facts, and choose the thresholds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from attribute_training.boosting import Fitted, Rows, Settings, cross_fit, row_of
from attribute_training.corpus import Example
from attribute_training.scoring import AnswerKey, Marks, accuracy, summarise
from pageglean.attributes.finding.finder import admitted
from pageglean.attributes.finding.forest import Row
from pageglean.attributes.finding.gate import gate_features
from pageglean.attributes.finding.glance import Glance
from pageglean.attributes.finding.model import Thresholds
from pageglean.attributes.finding.page import Page
from pageglean.attributes.ontology.model import LANGUAGES
from pageglean.attributes.readings import Reading

_RISING = (
    *(f"pair {rank}" for rank in range(1, 5)),
    *("strength", "likely keys", "glance facts", "glance thing"),
)
GATE = Settings(trees=80, rate=0.07, rising=_RISING, share_of_features=0.4, leaves=4)
_PAGE_STEPS = (0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6)
_PAIR_STEPS = (0.2, 0.25, 0.3, 0.35, 0.4)
# New sites lose recall more than precision, so each threshold is the lowest that keeps to these.
# Japanese has few pages to choose by, and so the wider margin.
_LEAST_PRECISION = {"en": 0.915, "ja": 0.955}
_LEAST_CLEAN = 0.94
# Thinned pages all have pairs, and would open the gate to any page with one.
_TRUST_IN_A_THINNED_PAGE = 0.4


@dataclass
class Trial:
    """What a finder that never saw a labelled page's site read on it."""

    example: Example
    fold: int
    glance: Glance
    readings: list[Reading]
    states_facts: float = 0

    @property
    def language(self) -> str:
        return self.example.page.blocks.language

    @property
    def has_pairs(self) -> bool:
        return bool(self.example.labels and self.example.labels["pairs"])

    @cached_property
    def _key(self) -> AnswerKey:
        return AnswerKey(self.example.labels or {})

    def marks(self, thresholds: Thresholds) -> Marks:
        shown = admitted(self.readings, self.states_facts, thresholds)
        return self._key.mark(texts_of(self.example.page, shown))


def texts_of(page: Page, readings: Sequence[Reading]) -> list[tuple[str, str]]:
    shown, extent = page.blocks.shown, page.blocks.extent
    return [(shown(*extent(*r.label)), shown(*extent(*r.value))) for r in readings]


def fit_gate(
    trials: Sequence[Trial], folds: int
) -> tuple[Fitted, dict[str, Thresholds], dict[str, float]]:
    """Leaves each trial with the verdict of a gate that never saw its site."""
    read = [(t, gate_features(t.example.page, t.glance, t.readings)) for t in trials if t.readings]
    gate = cross_fit([(trial.fold, _rows(trial, seen)) for trial, seen in read], folds, GATE)
    for trial, seen in read:
        trial.states_facts = gate.without[trial.fold].chance_of(seen)
    real = [trial for trial in trials if trial.example.is_real]
    thresholds = choose_thresholds(real)
    return gate, thresholds, summarise(t.marks(thresholds[t.language]) for t in real)


def choose_thresholds(trials: Sequence[Trial]) -> dict[str, Thresholds]:
    """For a pair, by the precision in its language. For a page, by the pages that have no pairs."""
    # Labels that were made from a page's outline miss some pairs, and so understate precision.
    whole = [trial for trial in trials if trial.example.source == "labelled"]

    def is_precise(language: str, pair: float) -> bool:
        pages = [t for t in whole if t.language == language and t.has_pairs]
        marks = [trial.marks(Thresholds(_PAGE_STEPS[0], pair)) for trial in pages]
        return accuracy(marks)["precision"] >= _LEAST_PRECISION[language]

    def is_clean(page: float) -> bool:
        marks = [t.marks(Thresholds(page, pairs[t.language])) for t in trials if not t.has_pairs]
        return sum(not one.wrong for one in marks) >= _LEAST_CLEAN * len(marks)

    pairs = {name: _lowest(_PAIR_STEPS, partial(is_precise, name)) for name in LANGUAGES}
    page = _lowest(_PAGE_STEPS, is_clean)
    return {language: Thresholds(page, pair) for language, pair in pairs.items()}


def _lowest(steps: Sequence[float], is_enough: Callable[[float], bool]) -> float:
    return next(filter(is_enough, steps), steps[-1])


def _rows(trial: Trial, features: Row) -> Rows:
    """A page teaches nothing if its readings are neither right nor wrong."""
    marks, example = trial.marks(Thresholds(0, min(_PAIR_STEPS))), trial.example
    has_pairs = bool(marks.right or marks.missed)
    weight = example.weight * bool(marks.right if has_pairs else marks.wrong)
    weight *= _TRUST_IN_A_THINNED_PAGE if example.source == "thinned" else 1
    return row_of(features, has_pairs, weight)
