"""The pairs whose label and value a page both shows."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pageglean.attributes.experience import Experience
from pageglean.attributes.finding.finder import Finder, shipped_finder
from pageglean.attributes.finding.page import Page
from pageglean.attributes.readings import Reading
from pageglean.attributes.words import squeeze

# On a site's other pages, a label recurs with other values and boilerplate with the same one.
_RECURRING_LABEL = 1.5
_BOILERPLATE = -1.5
_FEWEST_FOR_BOILERPLATE = 4


def read_pairs(page: Page, experience: Experience, finder: Finder | None = None) -> list[Reading]:
    """In the order of their values. There are none unless the page is judged to state facts."""
    keys = [key for key in dict.fromkeys(page.keys) if key]
    learned = experience.attribute_counts(page.blocks.language, keys)
    nudges = _site_nudges(page, experience.site_values())
    return (finder or shipped_finder()).read(page, learned, nudges)


def _site_nudges(page: Page, site_values: Mapping[str, Sequence[str]]) -> dict[int, float]:
    nudges: dict[int, float] = {}
    counts = Counter(page.keys)
    for block, key in enumerate(page.keys[:-1] if site_values else ()):
        # Where a page repeats a label, the site cannot say which of them is meant.
        if counts[key] == 1 and (values := site_values.get(key)):
            if len(set(values)) > 1:
                nudges[block] = _RECURRING_LABEL
            elif len(values) >= _FEWEST_FOR_BOILERPLATE:
                is_same = squeeze(values[0]).startswith(squeeze(page.blocks.texts[block + 1]))
                nudges[block] = _BOILERPLATE if is_same else _RECURRING_LABEL
    return nudges
