"""The one way in which pages and queries become the words of the search index.

Text that is written without spaces becomes overlapping pairs of characters, so that a word is
found wherever it stands, whatever a dictionary would make of its neighbours.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import chain, pairwise
from operator import add
from urllib.parse import unquote

# Kana, Chinese characters, Hangul, and the scripts of India and South-East Asia.
_UNSPACED = "ぁ-ゖァ-ヺー々〆㐀-鿿가-힣\u0900-\u0963\u0971-\u0eff\u1000-\u1049\u1780-\u17d3"
UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
LONGEST_WORD = 64
# For folded text.
WORD = re.compile(rf"[cg]\+\+|[cfj]#|[^\W_{_UNSPACED}]{{1,{LONGEST_WORD}}}|[{_UNSPACED}]+")
_ASCII_WORD = re.compile(rf"[cg]\+\+|[cfj]#|[a-z0-9]{{1,{LONGEST_WORD}}}")
_MARKS_TO_SPACES = bytes(
    code if code > 127 or chr(code).isalnum() or chr(code) in "+#" else 32 for code in range(256)
)
# Most text beyond ASCII is these marks or Japanese, and normalising all of it is slow.
_MAY_CHANGE = re.compile("[^\x00-\x7f‘’“”–—•·、。「」ぁ-ゖァ-ー㐀-鿿]{1,200}")
# Hints for breaking lines, which lie within words, and variation selectors.
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
_ACCENTED = re.compile("[\u00c0-\u024f\u0300-\u036f\u0386-\u03ce\u1e00-\u1effё]")
# Unicode does not take these apart.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_HUMP = re.compile("[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
_PART = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ADDRESS_NOISE = re.compile(r"^\w+://(?:www\.)?|\.(?:s?html?|php|aspx?|jsp)\b|[?#].*")
_LONGEST_ADDRESS = 300


def fold(text: str) -> str:
    """ﾒﾓﾘ becomes メモリ, １６ＧＢ 16gb and Łódź lodz. Line breaks stay."""
    if text.isascii():
        return text.lower()
    if "\u3099" in text or "\u309a" in text:
        text = unicodedata.normalize("NFC", text)
    return _MAY_CHANGE.sub(lambda run: _fold_run(run[0]), text.lower())


@lru_cache(maxsize=2000)
def _fold_run(run: str) -> str:
    # NFKC would join the mark to its word, as the letters TM.
    run = unicodedata.normalize("NFKC", _INVISIBLE.sub("", run).replace("™", " "))
    return _ACCENTED.sub(lambda letter: _plain(letter[0]), run.casefold())


def _plain(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter)
    return "".join(c for c in parts if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


def is_unspaced(word: str) -> bool:
    return UNSPACED_RUN.match(word) is not None


def index_words(text: str) -> list[str]:
    """東京都 becomes 東 東京 京都 都: a run's ends stand alone, for a phrase to join on to."""
    text = fold(text)
    if text.isascii() or not UNSPACED_RUN.search(text):
        return _spaced_words(text)
    words = []
    for run in WORD.findall(text):
        if run.isascii() or len(run) == 1 or not is_unspaced(run):
            words.append(run)
        else:
            words += (run[0], *map(add, run, run[1:]), run[-1])
    return words


def _spaced_words(text: str) -> list[str]:
    """As `WORD.findall`, but most words are found by cutting at the marks."""
    words = text.encode(errors="replace").translate(_MARKS_TO_SPACES).decode().split()
    if (
        text.isascii()
        and "+" not in text
        and "#" not in text
        and len(max(words, key=len, default="")) <= LONGEST_WORD
    ):
        return words
    odd = [at for at, word in enumerate(words) if not word.isalnum() or len(word) > LONGEST_WORD]
    pieces = [words[: odd[0]] if odd else words]
    for at, following in pairwise([*odd, len(words)]):
        pieces += WORD.findall(words[at]), words[at + 1 : following]
    return list(chain.from_iterable(pieces))


@lru_cache(maxsize=500)
def phrase_words(text: str) -> tuple[str, ...]:
    """The index's words that follow each other wherever a page has this text."""
    if _ASCII_WORD.fullmatch(text):
        return (text,)
    words = index_words(text)
    runs = WORD.findall(fold(text))
    # In the page a run may begin earlier and go on for longer.
    if runs and len(runs[0]) > 1 and is_unspaced(runs[0]):
        del words[0]
    if runs and len(runs[-1]) > 1 and is_unspaced(runs[-1]):
        del words[-1]
    return tuple(words)


def camel_parts(text: str) -> list[str]:
    """getBatteryLevel gives get, battery and level."""
    mixed = (run for run in dict.fromkeys(text.split()) if not (run.islower() or run.istitle()))
    names = filter(_HUMP.search, mixed)
    parts = (part.lower() for name in names for part in _PART.findall(name))
    return [part for part in parts if 1 < len(part) <= LONGEST_WORD]


def address_words(url: str) -> list[str]:
    """The words of the site's name and of the path."""
    return index_words(unquote(_ADDRESS_NOISE.sub("", url))[:_LONGEST_ADDRESS])
