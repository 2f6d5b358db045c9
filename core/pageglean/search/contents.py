"""All that a search may find a page by."""

from collections.abc import Iterator
from typing import NamedTuple

from pageglean.language.vectors import Vector
from pageglean.page.snapshot import Snapshot
from pageglean.page.text import plain_text
from pageglean.search.meanings import page_vector
from pageglean.search.words import address_words, camel_parts, index_words, is_unspaced

_HEADINGS = ("h1", "h2")
_LONGEST_DESCRIPTION = 400
_LONGEST_SUMMARY = 800


class PageWords(NamedTuple):
    title: list[str]
    address: list[str]
    summary: list[str]
    """The page's description and main headings."""
    body: list[str]
    parts: list[str]
    """What lies within the words of title and body: halves of camelCase, and single characters."""
    title_parts: list[str]
    vector: Vector
    text: str


def page_words(url: str, snapshot: Snapshot) -> PageWords:
    text = plain_text(snapshot)
    description = snapshot.metadata.get("description", "")[:_LONGEST_DESCRIPTION]
    summary = "\n".join([description, *_headings(snapshot)])[:_LONGEST_SUMMARY]
    title, body = index_words(snapshot.title), index_words(text)
    title_parts = _parts(snapshot.title, title)
    return PageWords(
        title,
        address_words(url),
        index_words(summary),
        body,
        sorted({*title_parts, *_parts(text, body)}),
        title_parts,
        page_vector(snapshot.title, summary, text),
        text,
    )


def _parts(text: str, words: list[str]) -> list[str]:
    pairs = () if text.isascii() else (word for word in set(words) if len(word) == 2)
    return [*camel_parts(text), *(pair[0] for pair in pairs if is_unspaced(pair))]


def _headings(snapshot: Snapshot) -> Iterator[str]:
    nodes = snapshot.nodes
    for start in [index for index, node in enumerate(nodes) if node.tag in _HEADINGS]:
        end = start + 1
        while end < len(nodes) and nodes[end].parent >= start:
            end += 1
        yield " ".join("".join(node.text for node in nodes[start:end]).split())
