"""A page's keywords, weighted by how often and in which tags they occur."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from pageglean.language.word import Word
from pageglean.language.words import detect_language, word_reader
from pageglean.page.main_content import Passage, main_passages
from pageglean.page.snapshot import Snapshot
from pageglean.topics.titles import subject_of_title

# Table I of the paper. Any other text weighs 1.
TAG_WEIGHTS = {
    "title": 10, "h1": 9, "h2": 8, "h3": 7, "h4": 6, "h5": 5, "h6": 4,
    "a": 3, "b": 2, "strong": 2, "i": 2, "em": 2,
}  # fmt: skip
MOST_KEYWORDS = 300
# A page says what it is about at its start. Reading on costs time, and finds worse neighbours.
_MOST_LETTERS = 5000
# A table's labels show what kind of page it is, and its values what the page is about.
_LABEL_TAGS = frozenset(("th", "dt"))
_LABEL_WEIGHT = 0.25
# Verbs and adjectives say less than nouns, but a title alone has few words to spare.
_OTHER_WORD_SHARE = 0.7
# The words of a compound count on their own as well.
_COMPOUND_SHARE = 0.7
# Words with a space between may have met by chance, unless they do so again or in a heading.
_LEAST_PHRASE_WEIGHT = 2


class Keyword(NamedTuple):
    term: str
    spelling: str
    weight: float
    is_noun: bool = True


def page_keywords(
    snapshot: Snapshot,
    site: str = "",
    content: Iterable[Passage] | None = None,
    titles_of_site: Iterable[str] = (),
) -> list[Keyword]:
    """The keywords of the title and of `content` (by default the main content), heaviest first."""
    site_name = snapshot.metadata.get("og:site_name", "")
    title = subject_of_title(snapshot.title, site, site_name, titles_of_site)
    texts = _weighted_texts(title, main_passages(snapshot) if content is None else content)
    read = word_reader(detect_language(" ".join(text for _, text in texts), snapshot.language))
    weights: dict[Word, float] = {}
    for weight, text in texts:
        for word, count in Counter(read(text)).items():
            weights[word] = weights.get(word, 0) + weight * count
    return _heaviest(weights)


def tag_weight(tags: Iterable[str]) -> int:
    """Text in several tags takes the heaviest."""
    return max((TAG_WEIGHTS.get(tag, 1) for tag in tags), default=1)


def _weighted_texts(title: str, content: Iterable[Passage]) -> list[tuple[float, str]]:
    """The start of the page's text, gathered by weight."""
    pieces: dict[float, list[str]] = defaultdict(list, {TAG_WEIGHTS["title"]: [title]})
    room = _MOST_LETTERS
    for passage in content:
        last = 0.0
        for text, tags in passage.runs:
            weight = _run_weight(tags)
            # The full stop keeps compounds from forming across the gap.
            pieces[weight].append(text[:room] if weight == last else " . " + text[:room])
            # A Japanese character, of three bytes, says about as much as two letters.
            room -= (len(text) + len(text.encode(errors="replace"))) // 2
            last = weight
            if room <= 0:
                break
        if room <= 0:
            break
    return [(weight, "".join(texts)) for weight, texts in pieces.items()]


@lru_cache(maxsize=256)
def _run_weight(tags: tuple[str, ...]) -> float:
    return tag_weight(tags) if _LABEL_TAGS.isdisjoint(tags) else _LABEL_WEIGHT


def _heaviest(weights: dict[Word, float]) -> list[Keyword]:
    """Sum the forms of each term, which is then spelt as its heaviest form is."""
    totals: dict[str, float] = {}
    shown: dict[str, Word] = {}
    for word, weight in sorted(weights.items(), key=itemgetter(1), reverse=True):
        term, spelling, is_noun, is_compound = word
        share = _COMPOUND_SHARE if is_compound else 1 if is_noun else _OTHER_WORD_SHARE
        if term in totals:
            totals[term] += share * weight
            # A title's "Curry" may be a verb, until the text shows "the curry".
            if is_noun and not shown[term].is_noun:
                shown[term] = word
        elif weight >= _LEAST_PHRASE_WEIGHT or " " not in spelling:
            totals[term], shown[term] = share * weight, word
    terms = sorted(totals, key=totals.__getitem__, reverse=True)[:MOST_KEYWORDS]
    return [Keyword(t, shown[t].spelling, totals[t], shown[t].is_noun) for t in terms]
