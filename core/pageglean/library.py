"""The methods, for programs that have HTML and no store."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from pageglean.attributes.extraction import extract
from pageglean.attributes.pair import Method, Pair
from pageglean.errors import UnreadablePageError as UnreadablePageError
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean.topics.identity import Members
from pageglean.topics.keywords import page_keywords
from pageglean.topics.labels import LabelledPage, choose_label
from pageglean.topics.similarity import likeness_to
from pageglean.topics.weights import unweighed, weighed_together

Html = str | bytes
"""A page's HTML, or the bytes of an HTML or MHTML file in any encoding."""


class Keyword(NamedTuple):
    word: str
    weight: float


class Group(NamedTuple):
    label: str
    members: dict[int, float]
    """Each page's position among those given, and its membership, above 0 and up to 1."""


def extract_pairs(html: Html, method: Method = "full") -> list[Pair]:
    """The attributes and values on a page, in page order."""
    if method not in get_args(Method):
        raise ValueError(f"method must be one of {get_args(Method)}, not {method!r}")
    return extract(_read(html), method).pairs


def extract_keywords(html: Html) -> list[Keyword]:
    """The keywords of a page's title and main content, heaviest first."""
    return [Keyword(found.spelling, found.weight) for found in page_keywords(_read(html))]


def similarity(first: Html, second: Html, *, among: Iterable[Html] = ()) -> float:
    """From 0 to 1. Words that are common `among` other pages count for less."""
    one, other, *_ = _weighed([first, second, *_checked(among)])
    return float(likeness_to(one.vector, [other.vector]).similarity()[0])


def group_pages(pages: Iterable[Html], *, broad: bool = False) -> list[Group]:
    """Specific topics, or `broad` themes, largest first. A page may be in several, or in none."""
    # This brings in scipy, which nothing else here needs.
    from pageglean.topics import grouping

    weighed = _weighed(_checked(pages))
    found = grouping.group_pages([page.vector for page in weighed], [], grouping.Earlier({}, {}))
    level: list[Members] = found.themes if broad else found.topics
    groups: list[Group] = []
    for members in sorted(level, key=len, reverse=True):
        taken = {group.label.casefold() for group in groups}
        label = choose_label([weighed[position] for position in members], taken)
        groups.append(Group(label, {int(at): float(members[at]) for at in sorted(members)}))
    return groups


def _checked(pages: Iterable[Html]) -> Iterable[Html]:
    if isinstance(pages, Html):
        raise TypeError("expected a list of pages, not one page")
    return pages


def _read(html: Html) -> Snapshot:
    if not isinstance(html, Html):
        raise TypeError(f"expected HTML as str or bytes, not {type(html).__name__}")
    return read_html(html if isinstance(html, str) else decode_page(html))


def _weighed(pages: Iterable[Html]) -> list[LabelledPage]:
    read = [unweighed(page_keywords(_read(html))) for html in pages]
    vectors = weighed_together([vector for vector, _ in read])
    return [LabelledPage(vector, words) for vector, (_, words) in zip(vectors, read, strict=True)]
