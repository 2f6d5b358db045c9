"""Drop the passages that a site repeats on its pages, which say nothing about any one of them."""

import zlib
from collections.abc import Sequence, Set

import numpy as np

from pageglean.page.main_content import Passage
from pageglean.topics.weights import Integers

# Sites put their own text before and after a page's, so both ends are remembered.
_PASSAGES_AT_EACH_END = 32
# A page that shares more of this one's text is a copy or a variant, and shows nothing.
_MOST_SHARED = 0.8
LEAST_REPEATS = 2


def fingerprint(content: Sequence[Passage]) -> Integers:
    ends = [*content[:_PASSAGES_AT_EACH_END], *content[-_PASSAGES_AT_EACH_END:]]
    return np.array(sorted({_hash(passage) for passage in ends}), "<u4")


def without_repeated(content: list[Passage], other_pages: Sequence[Set[int]]) -> list[Passage]:
    """`other_pages` are the fingerprints of some of the site's other pages."""
    if len(other_pages) < LEAST_REPEATS:
        return content
    hashes = [_hash(passage) for passage in content]
    sizes = dict(zip(hashes, (passage.size for passage in content), strict=True))
    own = set(fingerprint(content).tolist())
    most = _MOST_SHARED * sum(sizes[key] for key in own)
    distinct = [page for page in other_pages if sum(sizes[key] for key in own & page) <= most]
    return [
        passage
        for passage, key in zip(content, hashes, strict=True)
        if sum(key in page for page in distinct) < LEAST_REPEATS
    ]


def _hash(passage: Passage) -> int:
    return zlib.crc32(passage.text.strip().encode(errors="replace"))
