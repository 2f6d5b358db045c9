"""Learn what a page is at a glance: whether it states facts, and whether it is about one thing."""

from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from attribute_training.boosting import Fitted, Rows, Settings, cross_fit, row_of
from attribute_training.corpus import Example
from pageglean.attributes.finding.forest import Row
from pageglean.attributes.finding.glance import cues_of

_PLACES = ("colon", "head", "number")
_RISING = (
    "cues of facts",
    "cues of a thing",
    *(f"{place} {name}" for place in _PLACES for name in ("known", "best")),
)
GLANCE = Settings(trees=90, rate=0.08, rising=_RISING, share_of_features=0.3, leaves=6)
# Rarer cues are dropped, so that no page can be read back.
_FEWEST_SITES = 4
_LEAST_WEIGHT = 0.01
_REGULARISATION = 0.1
# They show that a bare page or an article may have facts, though not how often.
_TRUST_IN_A_MADE_UP_PAGE = 0.25


def weigh_cues(examples: Sequence[Example]) -> dict[str, tuple[float, float]]:
    """The log-odds that each cue adds to a page's stating facts, and to its being a thing."""
    pages = [example for example in examples if example.is_real and example.labels]
    cues = [cues_of(example.page.blocks) for example in pages]
    on_sites = {(cue, e.site) for e, found in zip(pages, cues, strict=True) for cue in found}
    sites = Counter(cue for cue, _ in on_sites)
    rows = [{cue: 1 for cue in found if sites[cue] >= _FEWEST_SITES} for found in cues]
    vectoriser, weights = DictVectorizer(), [example.weight for example in pages]
    matrix = vectoriser.fit_transform(rows)
    answers = ([bool(e.truth.answers) for e in pages], [bool(e.is_a_thing) for e in pages])
    facts, thing = (
        LogisticRegression(C=_REGULARISATION, max_iter=300).fit(matrix, answer, weights).coef_[0]
        for answer in answers
    )
    return {
        cue: (round(float(a), 2), round(float(b), 2))
        for cue, a, b in zip(vectoriser.feature_names_, facts, thing, strict=True)
        if max(abs(a), abs(b)) >= _LEAST_WEIGHT
    }


def fit_glance(pages: Sequence[tuple[Example, int, Row]], folds: int) -> tuple[Fitted, Fitted]:
    """Each page comes with its fold and its evidence."""
    facts = [(fold, _row(e, row, _states_facts(e))) for e, fold, row in pages]
    things = [(fold, _row(e, row, e.is_a_thing)) for e, fold, row in pages]
    return cross_fit(facts, folds, GLANCE), cross_fit(things, folds, GLANCE)


def _states_facts(example: Example) -> bool | None:
    truth = example.truth
    return True if truth.answers else False if truth.is_complete else None


def _row(example: Example, evidence: Row, answer: bool | None) -> Rows:
    trust = 1 if example.is_real else _TRUST_IN_A_MADE_UP_PAGE
    return row_of(evidence, bool(answer), trust * example.weight * (answer is not None))
