"""The evidence that a page states facts, and is no article or listing with a few look-alikes."""

import re
from collections.abc import Sequence

import numpy as np

from pageglean.attributes.finding.forest import Row
from pageglean.attributes.finding.glance import Glance
from pageglean.attributes.finding.page import Page
from pageglean.attributes.readings import Reading
from pageglean.page.role import CLUTTER, page_role

_OF_LABELS = ("repeats", "since title", "after colon", "in named byline", "in named post")
_OF_VALUES = ("size", "date", "money")
_IS_ASKED_AGAIN = re.compile("marked up|prose").search
_LIKELY = 0.5
_MOST_BLOCKS_OF_AN_OBSTACLE = 70


def is_an_obstacle(page: Page) -> bool:
    """An error or a wall, with its `Ray ID` and `Your IP`. Only a short page is worth asking."""
    is_short = len(page.index) <= _MOST_BLOCKS_OF_AN_OBSTACLE
    return is_short and page_role(page.blocks.snapshot) in CLUTTER


def gate_features(page: Page, glance: Glance, readings: Sequence[Reading]) -> Row:
    """What the page is at a glance, how strong its pairs are, and where they stand."""
    by_key = {r.key: r.confidence for r in sorted(readings, key=lambda r: r.confidence)}
    best = sorted(by_key.values(), reverse=True)
    likely = [reading for reading in readings if reading.confidence > _LIKELY]
    labels, values = np.array([(r.label[1] - 1, r.value[0]) for r in readings]).T
    weights = np.array([reading.confidence**2 for reading in readings])
    weights /= weights.sum()
    return {
        **{name: value for name, value in glance.evidence.items() if _IS_ASKED_AGAIN(name)},
        "glance facts": glance.states_facts,
        "glance thing": glance.is_a_thing,
        **{f"pair {rank + 1}": (best + [0] * 4)[rank] for rank in range(4)},
        "strength": sum(confidence**2 for confidence in best),
        "likely keys": len({reading.key for reading in likely}),
        "labels a key": len({r.label for r in likely}) / max(len({r.key for r in likely}), 1),
        **{f"label {name}": page.own[name][labels] @ weights for name in _OF_LABELS},
        **{f"value {name}": page.own[name][values] @ weights for name in _OF_VALUES},
    }
