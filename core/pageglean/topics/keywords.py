"""A page's keywords, weighted by how often and in which tags they occur."""

from collections import Counter, defaultdict
from collections.abc import Iterable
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
# The subject is clear by then, and reading on would cost time on the longest pages.
_MOST_CHARACTERS = 20_000
# Verbs and adjectives say less than nouns, but a title alone has few words to spare.
_OTHER_WORD_SHARE = 0.7
# The words of a compound count on their own as well.
_COMPOUND_SHARE = 0.7
_LEAST_COMPOUND_WEIGHT = 2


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
    texts = weighted_texts(title, main_passages(snapshot) if content is None else content)
    read = word_reader(detect_language(" ".join(text for _, text in texts), snapshot.language))
    weights: Counter[Word] = Counter()
    for weight, text in texts:
        if weight == 1:
            weights.update(read(text))
        else:
            for word in read(text):
                weights[word] += weight
    return _heaviest(weights)


def weighted_texts(title: str, content: Iterable[Passage]) -> list[tuple[int, str]]:
    """The page's text gathered by tag weight. A run in several tags takes the heaviest."""
    pieces: dict[int, list[str]] = defaultdict(list, {TAG_WEIGHTS["title"]: [title, " . "]})
    room = _MOST_CHARACTERS
    for passage in content:
        last = 0
        for text, tags in passage.runs:
            weight = max(map(TAG_WEIGHTS.__getitem__, tags)) if tags else 1
            # The full stop keeps compounds from forming across the gap.
            pieces[weight].append(text[:room] if weight == last else " . " + text[:room])
            room -= len(text)
            last = weight
            if room <= 0:
                break
        if room <= 0:
            break
    return [(weight, "".join(texts)) for weight, texts in pieces.items()]


def _heaviest(weights: Counter[Word]) -> list[Keyword]:
    """Sum the forms of each term, which is then spelt as its heaviest form is."""
    totals: dict[str, float] = {}
    shown: dict[str, Word] = {}
    for word, weight in weights.most_common():
        term, _, is_noun, is_compound = word
        share = _COMPOUND_SHARE if is_compound else 1 if is_noun else _OTHER_WORD_SHARE
        if term in totals:
            totals[term] += share * weight
        elif weight >= _LEAST_COMPOUND_WEIGHT or not is_compound:
            totals[term], shown[term] = share * weight, word
    terms = sorted(totals, key=totals.__getitem__, reverse=True)[:MOST_KEYWORDS]
    return [
        Keyword(term, shown[term].spelling, totals[term], shown[term].is_noun) for term in terms
    ]
