"""The methods, for programs that have HTML and no store."""

from collections.abc import Iterable
from typing import NamedTuple, get_args

from pageglean.attributes.extraction import extract
from pageglean.attributes.pair import Method, Pair
from pageglean.errors import UnreadablePageError as UnreadablePageError
from pageglean.page.decoding import decode_page
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import Snapshot
from pageglean.topics.field_names import field_name
from pageglean.topics.fields import as_field_scores
from pageglean.topics.keywords import page_keywords
from pageglean.topics.labels import choose_label
from pageglean.topics.reading import ReadPage, read_page
from pageglean.topics.similarity import likeness_to
from pageglean.topics.weights import weighed_together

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
    found = grouping.group_pages(
        [page.vector for page in weighed],
        as_field_scores(page.field_scores.tobytes() for page in weighed),
        [],
        grouping.Earlier({}, {}),
    )
    level = found.themes if broad else found.topics
    fields = found.fields if broad else [None] * len(level)
    groups: list[Group] = []
    for members, field in sorted(zip(level, fields, strict=True), key=lambda own: -len(own[0])):
        taken = {group.label.casefold() for group in groups}
        own = [weighed[position] for position in members]
        label = field_name(field) if field else choose_label(own, taken, is_broad=broad)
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


def _weighed(pages: Iterable[Html]) -> list[ReadPage]:
    read = [read_page(_read(html)) for html in pages]
    vectors = weighed_together([page.vector for page in read])
    return [page._replace(vector=vector) for vector, page in zip(vectors, read, strict=True)]
