"""The phrases of a title that could name its subject."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pageglean.language.english import english_noun
from pageglean.language.japanese import JAPANESE_CHARACTER, tokens
from pageglean.language.japanese_words import japanese_words
from pageglean.language.lexicon import look_up
from pageglean.language.word import word_set

MOST_WORDS = 3
# A word, a run of Japanese, or a mark that ends a phrase. A hyphen within a word ends none.
_PIECE = re.compile(
    r"[ぁ-ヺー-ヿ㐀-鿿々]+|[^\W_ぁ-ヿ㐀-鿿々]+(?:(?:['’.-]|(?<=\w)&)[^\W_ぁ-ヿ㐀-鿿々]+)*(?:\+\+|#)?|\S"
)
_NOUN_PARTS = ("名詞,一般", "名詞,固有名詞", "名詞,サ変接続", "名詞,形容動詞語幹")
_SUFFIXES = ("名詞,接尾,一般", "名詞,接尾,地域", "名詞,接尾,サ変接続")
# Model-written lists. These words sell a page and say nothing of its subject.
_PUFFS = word_set(
    """amazing authentic awesome beginner beginner's beginners best better buy cheap classic common
    complete comprehensive definitive delicious easiest easy essential favorite favourite first
    free good great homemade latest official perfect popular quick shop simple tested top ultimate
    おすすめ オススメ 人気 公式 最新 簡単 徹底 厳選"""
)
# These name a kind of page, or nothing in particular. They may end a name, but not be one.
_VAGUE = word_set(
    """alternative area article basics bc blog business case category collection community company
    m2 comparison con day detail discussion docs documentation early edition end example
    experience fact faq feature form forum guide help home idea ii iii information
    introduction issue item kind life list man member mi min minute model month news number
    online option overview page part people person place plan platform plot point post price
    pro problem product question ranking recipe recommendation report resource result review
    service site solution source spec specification sq st step store story summary support
    system thread time tip today tool topic trend tutorial type update user version vol
    website week word work world year
    まとめ サイト ネット ページ レシピ レビュー 材料 一覧 予定 事業 今回 仕様 作り方 使用 内容 利用
    問題 対応 必要 情報 搭載 方法 日本 株式会社 業務 概要 機能 特集 理由 番組 発表
    紹介 記事 話題 詳細 説明 関連"""
)


class Phrase(NamedTuple):
    terms: tuple[str, ...]
    words: tuple[str, ...]
    """As the title spells them."""


class _Word(NamedTuple):
    term: str
    spelling: str
    may_begin: bool = True
    may_end: bool = True
    is_noun: bool = True
    """If not, it is no phrase by itself."""


@lru_cache(maxsize=2048)
def title_phrases(title: str) -> tuple[Phrase, ...]:
    """Every run of up to three words that has no stop word and ends in a noun."""
    return tuple(
        Phrase(tuple([word.term for word in words]), tuple([word.spelling for word in words]))
        for run in _runs(unicodedata.normalize("NFKC", title))
        for start in range(len(run))
        for end in range(start + 1, min(start + MOST_WORDS, len(run)) + 1)
        if (words := run[start:end])[0].may_begin and words[-1].may_end
        if len(words) > 1 or words[0].is_noun
    )


@lru_cache(maxsize=1024)
def is_vague(word: str) -> bool:
    lower = word.lower()
    forms = (lower, lower.removesuffix("s"), re.sub("ies$", "y", lower))
    return lower in _PUFFS or not _VAGUE.isdisjoint(forms) or (len(word) == 1 and word.isascii())


def written(words: tuple[str, ...]) -> str:
    """Japanese has no spaces, except between words in Latin letters."""
    text = words[0]
    for word in words[1:]:
        text += word if JAPANESE_CHARACTER.search(text[-1] + word[0]) else f" {word}"
    return text


def capitalised(text: str) -> str:
    """A name such as "iPhone" stays as it is."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def overlap(first: str, second: str) -> bool:
    """Whether showing both would repeat a word: "Musk" and "Elon Musk", "China" and "Chinese"."""
    if not _stems(first).isdisjoint(_stems(second)):
        return True
    return not (first + second).isascii() and (first in second or second in first)


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    if JAPANESE_CHARACTER.search(text):
        return frozenset(re.findall("(?=([㐀-鿿]{2}|[ァ-ー]{4}|[0-9a-z]{3}))", text.casefold()))
    return frozenset(word.removesuffix("s")[:4] for word in re.split("[ -]", text.casefold()))


def _runs(title: str) -> Iterator[list[_Word]]:
    run: list[_Word] = []
    for piece in _PIECE.findall(title):
        is_japanese = JAPANESE_CHARACTER.match(piece)
        for word in _japanese(piece) if is_japanese else [_other(piece.replace("’", "'"))]:
            if word and word.spelling.lower() not in _PUFFS:
                run.append(word)
            elif run:
                yield run
                run = []
    yield run


@lru_cache(maxsize=2048)
def _other(piece: str) -> _Word | None:
    if piece.isdigit():
        # A model's number, as in "Pixel 9", but not a year.
        return _Word(piece, piece, may_begin=False) if len(piece) < 4 else None
    noun = english_noun(piece) if piece[0].isalnum() else None
    if noun is None:
        return None
    kind = (look_up("english", piece.lower()) or "noun").partition(" ")[0]
    is_noun = "noun" in kind or piece.isupper() or piece.lower().endswith("ing")
    # After another word, "pits" and "Biwa" are nouns, whatever they mostly are.
    may_be_noun = kind != "adjective" and not piece.endswith(("ed", "ly"))
    may_end = (is_noun or (may_be_noun and piece[0].isupper())) and not piece.endswith("'s")
    return _Word(noun.term, piece, may_end=may_end, is_noun=is_noun)


def _japanese(text: str) -> Iterator[_Word | None]:
    for surface, features in tokens(text):
        if features.startswith(_SUFFIXES):
            yield _Word(surface, surface, may_begin=False)
        elif features.startswith(_NOUN_PARTS):
            read = japanese_words(surface)
            yield _Word(read[0].term if len(read) == 1 else surface, surface)
        else:
            yield None
