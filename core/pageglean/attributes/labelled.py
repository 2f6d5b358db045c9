"""The pairs whose label and value a page both shows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from pageglean.attributes.experience import Experience
from pageglean.attributes.finding.finder import Finder
from pageglean.attributes.finding.glance import WORTH_A_CLOSER_LOOK, Glance
from pageglean.attributes.finding.page import Page
from pageglean.attributes.ontology.model import starter_knowledge
from pageglean.attributes.readings import Reading
from pageglean.attributes.subjects import name_subjects
from pageglean.attributes.words import squeeze
from pageglean.page.blocks import Blocks
from pageglean.page.blocks_tree import Bools

# On a site's other pages, a label recurs with other values and boilerplate with the same one.
_RECURRING_LABEL = 1.5
_BOILERPLATE = -1.5
_FEWEST_FOR_BOILERPLATE = 4


class Labelled(NamedTuple):
    readings: list[Reading]
    """In the order of their values. There are none unless the page is judged to state facts."""
    is_free: Bools
    """The blocks that are in no pair."""
    subject_lines: dict[str, int]
    """If there are several subjects, the line that names each."""


def read_labelled(
    blocks: Blocks, glance: Glance, experience: Experience, finder: Finder
) -> Labelled:
    is_free = np.ones(len(blocks), np.bool_)
    if glance.states_facts < WORTH_A_CLOSER_LOOK:
        return Labelled([], is_free, {})
    page = Page(blocks, starter_knowledge(blocks.language))
    readings = _read(page, glance, experience, finder)
    for reading in readings:
        is_free[slice(*reading.label)] = is_free[slice(*reading.value)] = False
    return Labelled(readings, is_free, name_subjects(page, readings, is_free) if readings else {})


def _read(page: Page, glance: Glance, experience: Experience, finder: Finder) -> list[Reading]:
    keys = [key for key in dict.fromkeys(page.keys) if key]
    learned = experience.attribute_counts(page.blocks.language, keys)
    nudges = _site_nudges(page, experience.site_values())
    return finder.read(page, glance, learned, nudges)


def _site_nudges(page: Page, site_values: Mapping[str, Sequence[str]]) -> dict[int, float]:
    nudges: dict[int, float] = {}
    keys = page.keys[:-1] if site_values else []
    counts = Counter(keys)
    for block, key in enumerate(keys):
        # Where a page repeats a label, the site cannot say which of them is meant.
        if counts[key] == 1 and (values := site_values.get(key)):
            if len(set(values)) > 1:
                nudges[block] = _RECURRING_LABEL
            elif len(values) >= _FEWEST_FOR_BOILERPLATE:
                is_same = squeeze(values[0]).startswith(squeeze(page.blocks.texts[block + 1]))
                nudges[block] = _BOILERPLATE if is_same else _RECURRING_LABEL
    return nudges
