"""Choose the reader for a page's language."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from pageglean.language.english import STOP_WORDS, english_words
from pageglean.language.japanese_words import japanese_words
from pageglean.language.other import STEMMED_LANGUAGES, other_words, stop_words
from pageglean.language.word import Word

_KANA = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]")
_HAN = re.compile("[㐀-鿿]")
_LETTERS = re.compile(r"[^\W\d_]+")
_BEYOND_LATIN = re.compile(r"[^\W\d\x00-\u024f\u1e00-\u1eff]")
_SAMPLED_CHARACTERS = 1200
# A company's name or a title can be all kanji; a paragraph of Japanese cannot.
_MOST_KANJI_WITHOUT_KANA = 40


def detect_language(text: str, declared: str = "") -> str:
    """ "english", "japanese", a stemmed language's name, or "other".

    The text decides, because templates declare "en" whatever they hold. `declared` breaks ties.
    """
    sample = text[:_SAMPLED_CHARACTERS]
    code = declared[:2].lower()
    kana, han = (0, []) if sample.isascii() else (len(_KANA.findall(sample)), _HAN.findall(sample))
    if (kana + len(han)) * 20 > len(sample):
        is_japanese = kana * 10 > len(han) or code == "ja" or (code != "zh" and _may_be_kanji(han))
        return "japanese" if is_japanese else "other"
    words = _LETTERS.findall(sample.lower())
    english = sum(map(STOP_WORDS.__contains__, words))
    if english * 4 > len(words):
        return "english"
    distinct = set(words)
    foreign = distinct - STOP_WORDS
    evidence = {
        name: len(foreign & stop_words(name)) + 2 * (code == own_code)
        for name, own_code in STEMMED_LANGUAGES.items()
    }
    best = max(evidence, key=evidence.__getitem__)
    if evidence[best] > max(len(distinct & STOP_WORDS), 1, len(distinct) // 25):
        return best
    return "other" if len(_BEYOND_LATIN.findall(sample)) * 4 > len(sample) else "english"


def word_reader(language: str) -> Callable[[str], list[Word]]:
    """A function from text in this language to its words."""
    readers = {"english": english_words, "japanese": japanese_words}
    read = readers.get(language) or partial(other_words, language=language)
    return lambda text: read(unicodedata.normalize("NFKC", text))


def _may_be_kanji(characters: list[str]) -> bool:
    in_use_in_japan = b"?" not in "".join(characters).encode("cp932", "replace")
    return in_use_in_japan and len(characters) <= _MOST_KANJI_WITHOUT_KANA
