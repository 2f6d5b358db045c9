"""All that similar pages and topics need to know of one page."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pageglean.language.words import detect_language, word_reader
from pageglean.page.main_content import Passage
from pageglean.page.snapshot import Snapshot
from pageglean.topics.fields import FieldScores, field_scores, meaning_of
from pageglean.topics.keywords import content_of, keywords_of, subject_of
from pageglean.topics.weights import Floats, Vector, term_number, unweighed

_LONGEST_DESCRIPTION = 300


class ReadPage(NamedTuple):
    subject: str
    """The title without the site's name."""
    vector: Vector
    spellings: list[str]
    """In the order of `vector`."""
    field_scores: FieldScores
    title: str = ""


class Wording(NamedTuple):
    subject: str
    vector: Vector
    spellings: list[str]
    meaning: Floats


def read_page(
    snapshot: Snapshot,
    site: str = "",
    content: list[Passage] | None = None,
    titles_of_site: Iterable[str] = (),
) -> ReadPage:
    """`content` is `content_of(snapshot)` by default. The keywords are not yet weighed."""
    subject, vector, spellings, meaning = read_wording(snapshot, site, content, titles_of_site)
    return ReadPage(subject, vector, spellings, field_scores(vector, meaning), snapshot.title)


def read_wording(
    snapshot: Snapshot,
    site: str = "",
    content: list[Passage] | None = None,
    titles_of_site: Iterable[str] = (),
) -> Wording:
    """The part of `read_page` that needs no model of fields."""
    content = content_of(snapshot) if content is None else content
    subject = subject_of(snapshot, site, titles_of_site)
    vector, spellings = unweighed(keywords_of(subject, content, snapshot.language))
    opening = " ".join(passage.text for passage in content[:3])[:_LONGEST_DESCRIPTION]
    return Wording(subject, vector, spellings, meaning_of(subject, opening, vector, spellings))


def answers_search(vector: Vector, search: str) -> bool:
    """Whether the page has half of the search's words among its keywords."""
    terms = _search_terms(search)
    return bool(terms) and bool(np.isin(terms, vector["term"]).mean() >= 0.5)


@lru_cache(maxsize=64)
def _search_terms(search: str) -> list[int]:
    words = word_reader(detect_language(search))(search)
    return [term_number(word.term) for word in words if not word.is_compound]
