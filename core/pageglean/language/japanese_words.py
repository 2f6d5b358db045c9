"""Japanese nouns and their compounds, under English terms wherever WordNet joins the two."""

import re
from functools import lru_cache

from pageglean.language.english import compound, english_noun
from pageglean.language.japanese import JAPANESE_CHARACTER, Token, tokens
from pageglean.language.lexicon import look_up
from pageglean.language.word import Word, word_set

_NOUNS = tuple(f"名詞,{kind}," for kind in ("一般", "固有名詞", "サ変接続", "ナイ形容詞語幹"))
_OTHERS = ("名詞,形容動詞語幹,", "動詞,自立,", "形容詞,自立,", "名詞,副詞可能,", "副詞,")
_SUFFIXES = ("名詞,接尾,一般,", "名詞,接尾,サ変接続,", "名詞,接尾,地域,")
_STOP_WORDS = word_set(
    """する ある なる いる できる いう ない よい いい やる 思う 行う 言う 見る くる いく
    こと もの ため 場合 自分 感じ 人 方 他 中 的 等 用 ら たち 達 さ ごと"""
)
# MeCab would cut "X100V" into three, so Latin-script terms are taken out first.
_LATIN_TERM = re.compile(
    r"((?<![0-9A-Za-z])[A-Za-z][0-9A-Za-z]*(?:\+\+|#)?(?: \d{1,4}(?![0-9A-Za-z]))?)"
)
_SHORT_KANA = re.compile("[ぁ-ゖ]{1,2}|[ァ-ヿ]")
_LONGEST_WORD = 30


def japanese_words(text: str) -> list[Word]:
    """The words that may carry a topic, and after each pair of nouns their compound."""
    words = []
    modifier: Word | None = None
    for index, piece in enumerate(_LATIN_TERM.split(text)):
        if index % 2:
            name, _, number = piece.partition(" ")
            if word := english_noun(name):
                words.append(word)
                if modifier:
                    words.append(compound(modifier, word, " " * modifier.spelling.isascii()))
                if number:
                    words.append(compound(word, Word(number, number)))
            modifier = None if number else word
        elif piece != " " or not (modifier and modifier.spelling.isascii()):
            for part, phrase in enumerate(piece.split(" ")):
                modifier = _read_phrase(phrase, None if part else modifier, words)
    return words


def _read_phrase(phrase: str, modifier: Word | None, words: list[Word]) -> Word | None:
    """Add the phrase's words, and return its last if a compound may go on from it."""
    for token in tokens(phrase):
        word, is_suffix = _word(token)
        if word and not is_suffix:
            words.append(word)
        if word and word.is_noun and modifier:
            spelling = modifier.spelling + word.spelling
            words.append(Word(_concept(spelling) or spelling.lower(), spelling, is_compound=True))
        modifier = word if word and word.is_noun and not is_suffix else None
    return modifier


@lru_cache(maxsize=6000)
def _word(token: Token) -> tuple[Word | None, bool]:
    surface, features = token
    is_suffix = features.startswith(_SUFFIXES)
    is_noun = is_suffix or features.startswith(_NOUNS)
    if not (is_noun or features.startswith(_OTHERS)):
        return None, False
    base = surface.strip("・") if is_noun else features.split(",")[6].replace("*", surface)
    if base in _STOP_WORDS or _SHORT_KANA.fullmatch(base) or len(base) > _LONGEST_WORD:
        return None, False
    if not JAPANESE_CHARACTER.search(base):
        return None, False
    # サーバー and サーバ are one word.
    plain = base.removesuffix("ー") if len(base) > 3 else base
    is_name = features.startswith("名詞,固有名詞,人名")
    term = None if is_name or is_suffix else _concept(base) or _concept(plain)
    return Word(term or plain, base, is_noun), is_suffix


@lru_cache(maxsize=3000)
def _concept(word: str) -> str | None:
    return look_up("concepts", word)
