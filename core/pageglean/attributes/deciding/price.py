"""Choose the price to pay among a page's amounts, with a trained ranker."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from typing import NamedTuple

from msgspec import Struct

from pageglean.attributes.deciding.price_features import (
    FEATURES_VERSION,
    Features,
    features_of_page,
    features_of_tags,
)
from pageglean.attributes.deciding.price_tags import Tag, find_tags
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.markup import Markup
from pageglean.attributes.model_files import MODELS, decode

RANKER_FILE = MODELS / "price-ranker.json.gz"
# Raising it trades prices found for fewer wrong ones.
LEAST_CHANCE = 0.5
_LINES_BEFORE, _LINES_AFTER, _LONGEST_REACH = 120, 250, 16_000
_BESIDE = 60
_SIGNS_OF_A_FORMER_PRICE = ("former before", "former after", "former in markup", "named former")
_SIGNS_OF_A_USUAL_PRICE = ("regular before", "named regular")


class Ranker(Struct):
    """A conditional logit: each amount's chance goes by the sum of its features' weights."""

    features_version: int
    weights: dict[str, float]

    def score(self, features: Features) -> float:
        weights = map(self.weights.get, features, repeat(0.0))
        return float(sum(map(mul, weights, features.values())))


class Candidates(NamedTuple):
    tags: list[Tag]
    features: list[Features]
    is_struck: list[bool]
    of_none: Features


class Price(NamedTuple):
    tag: Tag
    chance: float
    former: Tag | None
    """The higher price that it replaces."""


@cache
def shipped_ranker() -> Ranker:
    ranker = decode(RANKER_FILE.read_bytes(), Ranker)
    if ranker.features_version != FEATURES_VERSION:
        raise ValueError("the price ranker was trained on other features")
    return ranker


def find_candidates(around: Surroundings, markup: Markup, kind: str) -> Candidates:
    reach = around.reach(_LINES_BEFORE, _LINES_AFTER, _LONGEST_REACH)
    tags = find_tags(around, *reach, markup.offers.currency)
    if not tags:
        return Candidates([], [], [], {})
    struck = [around.is_struck(tag.block) for tag in tags]
    features = features_of_tags(around, tags, struck, markup)
    return Candidates(tags, features, struck, features_of_page(around, tags, markup, kind))


def choose_price(candidates: Candidates, ranker: Ranker) -> Price | None:
    """An amount that is shown several times has the sum of their chances."""
    tags = candidates.tags
    odds = {
        place: math.exp(ranker.score(features))
        for place, features in enumerate(candidates.features)
        if not candidates.is_struck[place]
    }
    if not odds:
        return None
    by_amount: dict[float, list[int]] = defaultdict(list)
    for place in odds:
        by_amount[tags[place].quantity.number].append(place)
    places = max(by_amount.values(), key=lambda places: sum(odds[place] for place in places))
    total = sum(odds.values()) + math.exp(ranker.score(candidates.of_none))
    chance = sum(odds[place] for place in places) / total
    if chance < LEAST_CHANCE:
        return None
    best = max(places, key=odds.__getitem__)
    return Price(tags[best], chance, _former_price(candidates, tags[best]))


def _former_price(candidates: Candidates, price: Tag) -> Tag | None:
    for tag, features, is_struck in zip(*candidates[:3], strict=True):
        is_beside = max(tag.start - price.end, price.start - tag.end) <= _BESIDE
        is_higher = tag.quantity.measure == price.quantity.measure and (
            tag.quantity.number > price.quantity.upper
        )
        signs: Sequence[str] = _SIGNS_OF_A_FORMER_PRICE + _SIGNS_OF_A_USUAL_PRICE
        if is_beside and is_higher and (is_struck or any(map(features.get, signs))):
            return tag
    return None
