"""Words of languages with no tagger here: stems, or character pairs where there are no spaces."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from pageglean.language.lexicon import look_up
from pageglean.language.word import Word

STEMMED_LANGUAGES = {
    "arabic": "ar", "danish": "da", "dutch": "nl", "finnish": "fi", "french": "fr", "german": "de",
    "greek": "el", "hungarian": "hu", "indonesian": "id", "italian": "it", "norwegian": "no",
    "portuguese": "pt", "romanian": "ro", "russian": "ru", "spanish": "es", "swedish": "sv",
    "turkish": "tr",
}  # fmt: skip
# Thai, Lao, Burmese, Khmer, Chinese characters and Hangul.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3400-\u9fff\uac00-\ud7a3"
# `\w` leaves out the vowel signs of Indic scripts.
_TOKEN = re.compile(rf"([{_UNSPACED}]+)|((?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff]){{2,}})")
_LONGEST_WORD = 40


def other_words(text: str, language: str) -> list[Word]:
    """`language` is a key of `STEMMED_LANGUAGES`; in any other, words stay as they are."""
    words: list[Word] = []
    for run, token in _TOKEN.findall(text):
        if run:
            pairs = (run[start : start + 2] for start in range(len(run) - 1))
            words.extend(Word(pair, pair) for pair in pairs)
        elif len(token) <= _LONGEST_WORD and (word := _word(token, language)):
            words.append(word)
    return words


@cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset((look_up("stop-words", language) or "").split())


@lru_cache(maxsize=6000)
def _word(token: str, language: str) -> Word | None:
    lower = token.lower()
    if lower.isdigit() or lower in stop_words(language):
        return None
    return Word(_stemmer(language)(lower), token)


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    if language not in STEMMED_LANGUAGES:
        return str
    # NLTK has the same stemmers, but takes a second and 100 MB to import.
    import snowballstemmer

    stem: Callable[[str], str] = snowballstemmer.stemmer(language).stemWord
    return stem
