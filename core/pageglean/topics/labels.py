"""Name a group of pages with up to three of their words, or with a search."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import chain, count, islice, takewhile
from typing import NamedTuple
from urllib.parse import parse_qsl

import numpy as np

from pageglean.language.japanese import JAPANESE_CHARACTER
from pageglean.language.word import word_set
from pageglean.language.words import detect_language, word_reader
from pageglean.topics.similarity import cosine_weights
from pageglean.topics.weights import NOUN, STEPS, Floats, Vector, joined, term_number

_MOST_WORDS = 3
_MOST_SHARED_WORDS = 4
_CANDIDATES = 30
_NOT_A_NOUN = 0.1
# A model-written list of nouns that name a kind of page, or nothing in particular.
_VAGUE_WORDS = word_set(
    """area article case day detail end example fact feature form guide home information
    introduction issue item kind list man min minute month news number overview page part people
    person place point post price problem question report result review site source spec
    specification step time tip today type update user version vol week word work world year
    bc early ii iii life mi plot sq st summary
    一覧 予定 今回 仕様 会社概要 使用 内容 利用 問題 対応 必要 情報 搭載 日本 概要 機能 特集 理由
    番組 発表 紹介 記事 話題 詳細 説明 関連 サイト ネット ページ まとめ レビュー"""
)
_VAGUE = 0.25
# A further word must score this share of the first, and be on this share as many pages.
_LEAST_SCORE_OF_FURTHER_WORD = 0.5
_LEAST_SPREAD_OF_FURTHER_WORD = 0.6
# A label stays while each of its words scores this share of the best.
_LEAST_SCORE_OF_KEPT_WORD = 0.45
# A compound replaces a word within it if it scores this share of the word.
_LEAST_SCORE_OF_COMPOUND = 0.35
_LEAST_SCORE_OF_REASON = 0.03
_NEARLY_EQUAL = 0.8
_KANJI = re.compile("[㐀-鿿]")
_SEARCH_PARAMETERS = frozenset(("q", "query", "p", "k", "wd", "search", "search_query", "keyword"))
_LONGEST_SEARCH = 50


class LabelledPage(NamedTuple):
    vector: Vector
    spellings: Sequence[str]
    topic: int = 0
    """For the page of a theme, which of its topics it is in."""


class _Candidate(NamedTuple):
    spelling: str
    score: float
    spread: int = 1
    """How many of the pages have it."""


def choose_label(
    pages: Sequence[LabelledPage], taken: Set[str] = frozenset(), current: str = ""
) -> str:
    """The best label that is not among the casefolded `taken`, or `current` if nearly as good."""
    candidates = _candidates(pages)
    kept = [current] if current and _is_still_good(current, candidates) else []
    return next(
        label for label in chain(kept, _labels(candidates)) if label.casefold() not in taken
    )


def _is_still_good(label: str, candidates: list[_Candidate]) -> bool:
    good = [w for w in candidates if w.score >= _LEAST_SCORE_OF_KEPT_WORD * candidates[0].score]
    forms = {form.casefold() for w in good for form in (w.spelling, _in_full(w, candidates))}
    return forms.issuperset(re.split(", |、", label.casefold()))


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
    scores = cosine_weights(own) * cosine_weights(other.take(theirs)) * _noun_factors(own)
    best = np.argsort(-scores, kind="stable")[: 3 * _MOST_SHARED_WORDS]
    words = _ranked(_Candidate(spellings[rows[i]], float(scores[i])) for i in best)
    # Beside a telling word, the faint and the vague are noise.
    telling = [w for w in words if w.score >= _LEAST_SCORE_OF_REASON * words[0].score]
    telling = [word for word in telling if not _is_vague(word.spelling)] or telling[:1]
    return [_capitalised(p.spelling) for p in islice(_phrases(telling), _MOST_SHARED_WORDS)]


def _candidates(pages: Sequence[LabelledPage]) -> list[_Candidate]:
    """Nouns that many of the pages stress and few others have, as most of the pages spell them."""
    pages = _in_main_script([page for page in pages if len(page.vector)])
    if not pages:
        return []
    rows = joined([page.vector for page in pages])
    spellings = [spelling for page in pages for spelling in page.spellings]
    stress = np.concatenate([p.vector["emphasis"] / p.vector["emphasis"].max() for p in pages])
    _, first, term, spread = np.unique(rows["term"], True, True, True)
    # The log of how many times commoner the word is among these pages than in the history.
    lift = np.maximum(np.log(spread / len(pages)) + rows["rarity"][first] / STEPS, 0.05)
    scores = np.bincount(term, stress**1.5 * _noun_factors(rows)) * np.sqrt(spread * lift)
    # What one page alone has says nothing of the group.
    scores[spread == 1] *= 0.1
    _, topic = np.unique([page.topic for page in pages], return_inverse=True)
    if topic.any():
        # A theme is named by what its topics share.
        by_topic = np.zeros((len(scores), topic.max() + 1))
        np.add.at(by_topic, (term, topic.repeat([len(page.vector) for page in pages])), stress)
        scores *= np.maximum(1 - by_topic.max(axis=1) / by_topic.sum(axis=1), 0.03)
    best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    forms = ([spellings[row] for row in np.flatnonzero(term == own)] for own in best)
    usual = map(_usual_spelling, forms)
    return _ranked(map(_Candidate, usual, scores[best].tolist(), spread[best].tolist()))


def _noun_factors(rows: Vector) -> Floats:
    return np.where(rows["flags"] & NOUN, 1, _NOT_A_NOUN)


def _ranked(candidates: Iterable[_Candidate]) -> list[_Candidate]:
    scored = (
        c._replace(score=_VAGUE * c.score) if _is_vague(c.spelling) else c for c in candidates
    )
    return sorted(scored, key=lambda candidate: -candidate.score)


def _is_vague(spelling: str) -> bool:
    words = spelling.lower().split()
    return all(len(w) == 1 or not _VAGUE_WORDS.isdisjoint((w, w.removesuffix("s"))) for w in words)


def _in_main_script(pages: list[LabelledPage]) -> list[LabelledPage]:
    """The Japanese pages or the others, whichever are more, so that a label has one language."""
    is_japanese = [bool(JAPANESE_CHARACTER.search("".join(page.spellings[:10]))) for page in pages]
    wanted = 2 * sum(is_japanese) > len(pages)
    return [page for page, kind in zip(pages, is_japanese, strict=True) if kind == wanted]


def _usual_spelling(spellings: list[str]) -> str:
    """Headings capitalise everything, so a form in lower case shows that it is no name."""
    votes = Counter(spellings)
    return max(votes, key=lambda form: (votes[form] * (3 if form.islower() else 1), -len(form)))


def _labels(candidates: list[_Candidate]) -> Iterator[str]:
    """Ever less good labels, without end."""
    if not candidates:
        yield from (f"({number})" for number in count(1))
    phrases = _phrases(candidates)
    first = next(phrases)
    strong = takewhile(lambda p: p.score >= _LEAST_SCORE_OF_FURTHER_WORD * first.score, phrases)
    wide = (p for p in strong if p.spread >= _LEAST_SPREAD_OF_FURTHER_WORD * first.spread)
    best = _joined([first, *islice(wide, 1)])
    yield best
    yield from (_joined([first, other]) for other in islice(_phrases(candidates), 1, None))
    yield from (f"{best} ({number})" for number in count(2))


def _phrases(candidates: list[_Candidate]) -> Iterator[_Candidate]:
    """Candidates that do not overlap, each as its compound where that is nearly as good."""
    shown: list[str] = []
    for word in candidates:
        if any(_overlap(word.spelling, other) for other in shown):
            continue
        spelling = _in_full(word, candidates)
        if not any(_overlap(spelling, other) for other in shown):
            shown.append(spelling)
            yield word._replace(spelling=spelling)


def _in_full(word: _Candidate, candidates: list[_Candidate]) -> str:
    wholes = (
        other
        for other in candidates
        if other.score >= _LEAST_SCORE_OF_COMPOUND * word.score
        and len(other.spelling) > len(word.spelling) + word.spelling.isascii()
        and _is_within(word.spelling, other.spelling)
    )
    spelling, score, spread = next(wholes, word)
    for other in [] if spelling.isascii() else candidates:
        if other.spread == spread and _NEARLY_EQUAL < other.score / score < 1 / _NEARLY_EQUAL:
            longer = _chained(spelling, other.spelling) or _chained(other.spelling, spelling)
            if longer and other.spelling not in spelling:
                return longer
    return spelling


def _chained(first: str, second: str) -> str | None:
    """Compounds are pairs, so a longer Japanese name comes in pieces: 大阪市 and 市長選."""
    sizes = range(min(len(first), len(second)) - 1, 0, -1)
    joint = next((second[:size] for size in sizes if first.endswith(second[:size])), "")
    is_word = len(joint) > 1 or _KANJI.match(joint)
    return first + second[len(joint) :] if is_word and not joint.isascii() else None


def _overlap(first: str, second: str) -> bool:
    """Whether showing both would repeat a word: "Musk" and "Elon Musk", "China" and "Chinese"."""
    if not _stems(first).isdisjoint(_stems(second)):
        return True
    pairs = [] if (first + second).isascii() else [(first, second), (second, first)]
    return any(one in other or _chained(one, other) for one, other in pairs)


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    if JAPANESE_CHARACTER.search(text):
        return frozenset(re.findall("[0-9a-z]+|[ァ-ー]{3,}|[㐀-鿿]{2}", text.casefold()))
    return frozenset(word.removesuffix("s")[:4] for word in text.casefold().split())


def _is_within(part: str, whole: str) -> bool:
    if JAPANESE_CHARACTER.search(whole):
        return part in whole
    words = (word.removesuffix("s") for word in whole.casefold().split())
    return " " in whole and part.casefold().removesuffix("s") in words


def _joined(phrases: list[_Candidate]) -> str:
    spellings = [phrase.spelling for phrase in phrases]
    if sum(len(spelling.split()) for spelling in spellings) > _MOST_WORDS:
        spellings = spellings[:1]
    joint = "、" if JAPANESE_CHARACTER.search("".join(spellings)) else ", "
    return joint.join([_capitalised(spellings[0]), *spellings[1:]])


def _capitalised(spelling: str) -> str:
    """A name such as "iPhone" stays as it is."""
    return spelling[0].upper() + spelling[1:] if spelling.split()[0].islower() else spelling
