"""Name a group of pages with up to three of their words, or with a search."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import count, islice
from typing import NamedTuple
from urllib.parse import parse_qsl

import numpy as np

from pageglean.language.japanese import JAPANESE_CHARACTER
from pageglean.language.words import detect_language, word_reader
from pageglean.topics.weights import NOUN, Vector, joined, term_number, weights

_MOST_WORDS = 3
_MOST_SHARED_WORDS = 4
_CANDIDATES = 30
_NOT_A_NOUN = 0.2
# A further word must score this share of the first.
_LEAST_SCORE_OF_FURTHER_WORD = 0.55
# A compound replaces a word within it if it scores this share of the word.
_LEAST_SCORE_OF_COMPOUND = 0.4
_SEARCH_PARAMETERS = frozenset(("q", "query", "p", "k", "wd", "search", "search_query", "keyword"))
_LONGEST_SEARCH = 50
_NUMBERING = re.compile(r" \(\d+\)$")


class LabelledPage(NamedTuple):
    vector: Vector
    spellings: Sequence[str]


class _Candidate(NamedTuple):
    spelling: str
    score: float


def choose_label(pages: Sequence[LabelledPage], taken: Set[str] = frozenset()) -> str:
    """The best label that is not among the casefolded labels `taken`."""
    return next(label for label in _labels(_candidates(pages)) if label.casefold() not in taken)


def is_founded(label: str, pages: Sequence[LabelledPage]) -> bool:
    """Whether every part of the label is still a keyword of these pages."""
    spellings = {spelling.casefold() for page in pages for spelling in page.spellings}
    return spellings.issuperset(re.split(", |・(?=.)", _NUMBERING.sub("", label).casefold()))


def search_label(url: str, pages: Sequence[LabelledPage]) -> str | None:
    """The search in `url`, if it is short and most of the pages are about most of its words."""
    fields = parse_qsl(url.partition("?")[2].partition("#")[0])
    search = " ".join(next((v for name, v in fields if name in _SEARCH_PARAMETERS), "").split())
    words = word_reader(detect_language(search))(search) if len(search) <= _LONGEST_SEARCH else []
    terms = [term_number(word.term) for word in words if not word.is_compound]
    if not terms:
        return None
    fitting = sum(np.isin(terms, page.vector["term"]).mean() > 0.5 for page in pages)
    return search if 2 * fitting > len(pages) else None


def shared_words(vector: Vector, spellings: Sequence[str], other: Vector) -> list[str]:
    """The few keywords that do most to make two pages alike, as the first page spells them."""
    _, rows, theirs = np.intersect1d(vector["term"], other["term"], True, True)
    own = vector.take(rows)
    scores = (
        weights(own) * other["emphasis"][theirs] * np.where(own["flags"] & NOUN, 1, _NOT_A_NOUN)
    )
    best = np.argsort(-scores, kind="stable")[: 3 * _MOST_SHARED_WORDS]
    phrases = _phrases([_Candidate(spellings[rows[i]], scores[i]) for i in best])
    return [phrase.spelling for phrase in islice(phrases, _MOST_SHARED_WORDS)]


def _candidates(pages: Sequence[LabelledPage]) -> list[_Candidate]:
    """Nouns that weigh much in many of the pages, best first, as most of them spell them."""
    pages = _in_main_script([page for page in pages if len(page.vector)])
    if not pages:
        return []
    rows = joined([page.vector for page in pages])
    spellings = [spelling for page in pages for spelling in page.spellings]
    prominence = np.concatenate([_prominence(page.vector) for page in pages])
    _, term, spread = np.unique(rows["term"], return_inverse=True, return_counts=True)
    scores = np.bincount(
        term, prominence * np.where(rows["flags"] & NOUN, 1, _NOT_A_NOUN)
    ) * np.sqrt(spread)
    best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    found = [
        _Candidate(_usual_spelling([spellings[i] for i in np.flatnonzero(term == t)]), scores[t])
        for t in best
    ]
    return [candidate for candidate in found if _can_stand_alone(candidate.spelling)]


def _prominence(vector: Vector) -> np.ndarray:
    weight = weights(vector) * vector["emphasis"] / np.sqrt(vector["rarity"].astype(np.float32))
    return weight / weight.max()  # type: ignore[no-any-return]


def _in_main_script(pages: list[LabelledPage]) -> list[LabelledPage]:
    """The Japanese pages or the others, whichever are more, so that a label has one language."""
    is_japanese = [bool(JAPANESE_CHARACTER.search("".join(page.spellings[:10]))) for page in pages]
    wanted = 2 * sum(is_japanese) > len(pages)
    return [page for page, kind in zip(pages, is_japanese, strict=True) if kind == wanted]


def _usual_spelling(spellings: list[str]) -> str:
    """Headings capitalise everything, so a form in lower case shows that it is no name."""
    votes = Counter(spellings)
    return max(votes, key=lambda form: (votes[form] * (3 if form.islower() else 1), -len(form)))


def _can_stand_alone(spelling: str) -> bool:
    return len(spelling) > 1 or bool(re.match("[㐀-鿿]", spelling))


def _labels(candidates: list[_Candidate]) -> Iterator[str]:
    """Ever less good labels, without end."""
    phrases = _phrases(candidates)
    if not phrases:
        yield from (f"({number})" for number in count(1))
    first, *rest = phrases
    strong = [p for p in rest if p.score >= _LEAST_SCORE_OF_FURTHER_WORD * first.score]
    best = _joined([first, *strong[:1]])
    yield best
    yield from (_joined([first, other]) for other in rest)
    yield from (f"{best} ({number})" for number in count(2))


def _phrases(candidates: list[_Candidate]) -> list[_Candidate]:
    """Candidates that do not overlap, each as its compound where that is nearly as good."""
    phrases: list[_Candidate] = []
    for word in candidates:
        wholes = (
            other.spelling
            for other in candidates
            if other.score >= _LEAST_SCORE_OF_COMPOUND * word.score
            and len(other.spelling) > len(word.spelling) + 1
            and _is_within(word.spelling, other.spelling)
        )
        spelling = next(wholes, word.spelling)
        if not any(overlap(spelling, phrase.spelling) for phrase in phrases):
            phrases.append(_Candidate(spelling, word.score))
    return phrases


def overlap(first: str, second: str) -> bool:
    """Whether showing both would repeat a word: "Musk" and "Elon Musk", "China" and "Chinese"."""
    stems = [{word[:4] for word in text.casefold().split()} for text in (first, second)]
    return bool(stems[0] & stems[1]) or _is_within(first, second) or _is_within(second, first)


def _is_within(part: str, whole: str) -> bool:
    if JAPANESE_CHARACTER.search(whole):
        return part in whole
    return part.casefold().removesuffix("s") in (
        w.removesuffix("s") for w in whole.casefold().split()
    )


def _joined(phrases: list[_Candidate]) -> str:
    spellings = [phrase.spelling for phrase in phrases]
    if sum(len(spelling.split()) for spelling in spellings) > _MOST_WORDS:
        spellings = spellings[:1]
    label = ("・" if JAPANESE_CHARACTER.search(spellings[0]) else ", ").join(spellings)
    return label[0].upper() + label[1:] if spellings[0].split()[0].islower() else label
