"""The forms in which strings are counted: keys, words and fragments."""

import re
from functools import lru_cache
from itertools import pairwise
from unicodedata import normalize

from pageglean.language.japanese import JAPANESE_CHARACTER, tokens

NUMBER = "0"
# Words further into a block say nothing more about its role.
_LONGEST_TEXT = 200
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_LETTERS_OR_NUMBER = re.compile(r"[^\W\d_]+|0")
_WORD = re.compile(r"[^\W\d_]+|[0$£€¥₹%@〒×°]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


def _fold(text: str) -> str:
    return _NUMBER.sub(NUMBER, normalize("NFKC", text[:_LONGEST_TEXT]).casefold())


@lru_cache(maxsize=4096)
def key_of(text: str) -> str:
    """What a label's spellings share: `Date of Birth:` gives `date of birth`, `設　立` `設立`."""
    if text.isascii() and len(text) <= _LONGEST_TEXT and text.replace(" ", "").isalpha():
        return " ".join(text.lower().split())
    parts = _LETTERS_OR_NUMBER.findall(_fold(text))
    is_japanese = not text.isascii() and JAPANESE_CHARACTER.search(text)
    return ("" if is_japanese else " ").join(parts)


def squeeze(text: str) -> str:
    """Only the letters and digits, for telling whether two strings say the same."""
    return _NOT_ALPHANUMERIC.sub("", normalize("NFKC", text).casefold())


def words_of(text: str) -> list[str]:
    """The words that the hidden Markov model emits. All numbers are one word."""
    words: list[str] = []
    for word in _WORD.findall(_fold(text)):
        if not word.isascii() and JAPANESE_CHARACTER.search(word):
            words.extend(token.surface for token in tokens(word))
        else:
            words.append(word)
    return words


def fragments_of(key: str) -> list[str]:
    """Parts of a key that unseen labels share with known ones. The last stands for its ending.

    Japanese is cut into character pairs, which needs no analyser: 充電時間 is like 営業時間.
    """
    if key.isascii() or not JAPANESE_CHARACTER.search(key):
        words = key.split(" ")
        return [*words, words[-1] + "$"]
    return [*(a + b for a, b in pairwise(key)), key[-1] + "$"]


def head_of(key: str) -> str:
    """The word that says what a label asks for: `price` in `sale price`, 時間 in 営業時間."""
    return key.rpartition(" ")[2] if key.isascii() or " " in key else key[-2:]
