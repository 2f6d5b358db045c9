"""Pages whose JSON-LD labels some of their own visible pairs."""

import re
from collections import defaultdict

from attribute_training.alignment import Answer, Truth
from pageglean.attributes.finding.found import Side
from pageglean.attributes.finding.page import Page
from pageglean.attributes.words import squeeze

_THING = re.compile(r'"@type"\s*:\s*\[?\s*"(?:Product|Recipe|Event|Course|JobPosting|Book)')
_PROPERTY = re.compile(r'"([a-z][A-Za-z\d]+)"\s*:\s*\[?\s*"?([^"{}\[\],]{1,60})')
_WORD = re.compile("[A-Z]?[a-z]{3,}")
_DURATION = re.compile(r"^PT?(?=\d)")
# These are as often a byline, or a rating's caption.
_BORDERLINE = re.compile("author|date|name|rating|review|count|image|url|description|position")
_STEM = 4


def may_label_itself(html: str) -> bool:
    return _THING.search(html) is not None


def marked_up_truth(page: Page) -> Truth:
    """A block is a label if it has a word of a property's name, and that property's value follows.

    The page's other blocks stay unknown, as does the end of each value.
    """
    values: dict[str, set[str]] = defaultdict(set)
    for name, value in _PROPERTY.findall("".join(page.blocks.snapshot.json_ld)):
        for word in () if _BORDERLINE.search(name.lower()) else _WORD.findall(name):
            values[word.lower()[:_STEM]].add(_gist(_DURATION.sub("", value)))
    truth = Truth(is_complete=False)
    for block in page.candidates[page.candidates + 1 < len(page.index)].tolist():
        words, gist = page.keys[block].split(), _gist(page.blocks.texts[block + 1])
        if gist and len(words) <= 3 and any(gist in values.get(w[:_STEM], ()) for w in words):
            truth.answers[block] = Answer(block, Side.AFTER, length=0)
    return truth


def _gist(value: str) -> str:
    """`PT15M` and `15 minutes` share only their number."""
    number = re.match(r"\d+", value.strip())
    return number[0] if number else squeeze(value)
