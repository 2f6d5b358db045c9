"""The pairs whose label and value a page both shows."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pageglean.attributes.experience import Experience
from pageglean.attributes.finding.finder import Finder, shipped_finder
from pageglean.attributes.finding.page import Page
from pageglean.attributes.readings import Reading, read_found
from pageglean.attributes.words import squeeze

_LEAST_CONFIDENCE = 0.25
_LEAST_ON_A_PAGE = 1.3
# On a site's other pages, a label recurs with other values and boilerplate with the same one.
_RECURRING_LABEL = 1.5
_BOILERPLATE = -1.5
_FEWEST_FOR_BOILERPLATE = 4


def read_pairs(page: Page, experience: Experience, finder: Finder | None = None) -> list[Reading]:
    """In the order of their values. There are none unless the page is judged to state facts."""
    keys = [key for key in dict.fromkeys(page.keys) if key]
    learned = experience.attribute_counts(page.blocks.language, keys)
    nudges = _site_nudges(page, experience.site_values())
    found = (finder or shipped_finder()).find(page, learned, nudges)
    readings = read_found(page, [one for one in found if one.confidence >= _LEAST_CONFIDENCE])
    by_key = {r.key: r.confidence for r in sorted(readings, key=lambda r: r.confidence)}
    is_weak = sum(confidence**2 for confidence in by_key.values()) < _LEAST_ON_A_PAGE
    return [] if is_weak and not _is_marked_up_as_a_thing(page) else readings


def _is_marked_up_as_a_thing(page: Page) -> bool:
    types = [*page.snapshot.json_ld, *(node.get("itemtype") for node in page.snapshot.nodes)]
    return any("Product" in text or "Recipe" in text for text in types)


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
