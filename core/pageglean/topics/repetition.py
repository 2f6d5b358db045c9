"""Drop the passages that a site repeats on its pages, which say nothing about any one of them."""

import zlib
from collections.abc import Sequence, Set

import numpy as np

from pageglean.page.main_content import Passage
from pageglean.topics.settings import READING
from pageglean.topics.weights import Integers


def fingerprint(content: Sequence[Passage]) -> Integers:
    ends = [*content[: READING.passages_at_each_end], *content[-READING.passages_at_each_end :]]
    return np.array(sorted({_hash(passage) for passage in ends}), "<u4")


def without_repeated(content: list[Passage], other_pages: Sequence[Set[int]]) -> list[Passage]:
    """`other_pages` are the fingerprints of some of the site's other pages."""
    if len(other_pages) < READING.least_repeats:
        return content
    hashes = [_hash(passage) for passage in content]
    sizes = dict(zip(hashes, (passage.size for passage in content), strict=True))
    own = set(fingerprint(content).tolist())
    most = READING.most_shared * sum(sizes[key] for key in own)
    distinct = [page for page in other_pages if sum(sizes[key] for key in own & page) <= most]
    return [
        passage
        for passage, key in zip(content, hashes, strict=True)
        if sum(key in page for page in distinct) < READING.least_repeats
    ]


def _hash(passage: Passage) -> int:
    return zlib.crc32(passage.text.strip().encode(errors="replace"))
