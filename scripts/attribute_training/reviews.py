"""Model-made labels for pages that came without any.

A model read each page's likely labels and marked them right, wrong or doubtful. The pages are not
ours to copy, so `reviews.json` names pages and labels by digests.
"""

import hashlib
from pathlib import Path

import msgspec

from attribute_training.alignment import Answer, Truth
from pageglean.attributes.finding.found import Side
from pageglean.attributes.finding.page import Page
from pageglean.attributes.words import squeeze


class Review(msgspec.Struct, omit_defaults=True):
    right: dict[str, int] = {}
    """For each label, the side that its value is on. Where the value ends was not checked."""
    doubtful: list[str] = []

    @property
    def is_blank(self) -> bool:
        return not self.right and not self.doubtful


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def block_digest(page: Page, block: int) -> str:
    """Takes in the next block too, since a word can be a label in one place only."""
    return digest("\n".join(squeeze(text) for text in page.blocks.texts[block : block + 2]))


def read_reviews() -> dict[str, Review]:
    data = Path(__file__).with_name("reviews.json").read_bytes()
    return msgspec.json.decode(data, type=dict[str, Review])


def reviewed_truth(page: Page, review: Review) -> Truth:
    truth = Truth()
    for block in () if review.is_blank else page.candidates.tolist():
        name = block_digest(page, block)
        if name in review.right:
            truth.answers[block] = Answer(block, Side(review.right[name]), length=0)
        elif name in review.doubtful:
            truth.unsure.add(block)
    return truth
