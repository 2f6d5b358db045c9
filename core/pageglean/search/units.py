"""The things that a forgiving search looks for, each of which a page may have or lack."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from pageglean.language.japanese import JAPANESE_CHARACTER, tokens
from pageglean.language.vectors import word_vector
from pageglean.language.word import word_set
from pageglean.search.query import Part
from pageglean.search.spellings import conjugations, is_katakana, splits
from pageglean.search.words import WORD, address_words, fold, is_unspaced

_GRAMMAR = word_set(
    """a about an and are as at be been but by can could did do does for from had has have he her
    him his how i if in into is it its me my of on or our she should so than that the their them
    there these they this those to was we were what when where which who why will with would you
    your する ある いる なる できる こと もの やつ"""
)
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
_HIRAGANA = re.compile("[ぁ-ゖー]{2,7}")
_NOUN_KINDS = ("名詞,", "副詞,一般")
_EMPTY_NOUNS = ("名詞,非自立", "名詞,代名詞", "名詞,接尾,助動詞語幹")
_INFLECTING = ("動詞,自立", "形容詞,自立")
_AFFIXES = ("名詞,接尾", "接頭詞")
_SHORTEST_PIECE = 3
_ADDRESS = re.compile("https?://", re.IGNORECASE)
_MOST_ADDRESS_WORDS = 12


class Unit(NamedTuple):
    text: str
    """Folded, unless it is a quotation."""
    is_quoted: bool = False
    base: str = ""
    """A Japanese verb's or adjective's dictionary form."""
    stems: frozenset[str] = frozenset()
    """What its forms begin with."""
    reading: str = ""
    """A Japanese noun in katakana."""
    joined: tuple[str, ...] = ()
    """As one word with a neighbour: notebook for note book."""


def query_units(parts: list[Part]) -> list[Unit]:
    """Words of grammar are left out, unless there is nothing else."""
    units = [unit for part in parts for unit in _units(part)]
    texts = ["", *(unit.text for unit in units), ""]
    for place, unit in enumerate(units):
        pairs = (texts[place : place + 2], texts[place + 1 : place + 3])
        joined = ("".join(pair) for pair in pairs if all(map(_is_plain, pair)))
        units[place] = unit if unit.is_quoted else unit._replace(joined=tuple(joined))
    meaningful = [u for u in units if u.is_quoted or (u.base or u.text) not in _GRAMMAR]
    return list({(u.text, u.is_quoted): u for u in meaningful or units}.values())


def _is_plain(text: str) -> bool:
    return text.isascii() and text.isalnum()


def _units(part: Part) -> Iterator[Unit]:
    if part.is_quoted:
        yield Unit(part.text, is_quoted=True)
        return
    if _ADDRESS.match(part.text) and (address := address_words(part.text)):
        yield Unit(" ".join(takewhile(str.isascii, address[:_MOST_ADDRESS_WORDS])) or address[0])
        return
    text = _POSSESSIVE.sub("", fold(part.text))
    matches = list(WORD.finditer(text))
    words = [match[0] for match in matches]
    # Neither half of e-bike or 24-120mm says much alone.
    if len(words) > 1 and not any(map(is_unspaced, words)) and not all(map(_stands_alone, words)):
        yield Unit(text[matches[0].start() : matches[-1].end()])
        return
    for word in words:
        if JAPANESE_CHARACTER.match(word):
            yield from list(_japanese_units(word)) or [Unit(word)]
        else:
            yield Unit(word)


def _stands_alone(word: str) -> bool:
    return len(word) >= _SHORTEST_PIECE and not word.isdigit()


def _japanese_units(run: str) -> Iterator[Unit]:
    found = list(tokens(run))
    # A dictionary makes nonsense of ぷりんたー.
    if len(found) > 1 and _HIRAGANA.fullmatch(run) and not found[-1].features.startswith("助"):
        yield Unit(run)
        return
    for surface, features in found:
        kind, _, base, reading = [*features.split(",")[4:8], ""][:4]
        if features.startswith(_INFLECTING):
            yield Unit(surface, base=base, stems=frozenset(conjugations(base, kind)))
        elif features.startswith(_EMPTY_NOUNS) or (
            _HIRAGANA.fullmatch(surface * 2) and len(surface) == 1
        ):
            continue
        elif features.startswith(_AFFIXES):
            yield Unit(surface)
        elif features.startswith(_NOUN_KINDS):
            # What has no reading is not in the dictionary.
            yield from (
                [Unit(surface, reading=reading)] if reading else map(Unit, _loanwords(surface))
            )


def _loanwords(word: str) -> list[str]:
    """モバイルプロジェクタ is two words, which the dictionary does not part."""
    if not is_katakana(word) or word_vector(word) is not None:
        return [word]
    halves = [
        pair for pair in splits(word)
        if min(map(len, pair)) >= _SHORTEST_PIECE and pair[1][0] not in "ァィゥェォャュョッンー"
    ]  # fmt: skip

    def known_letters(pair: tuple[str, str]) -> int:
        return sum(len(half) for half in pair if word_vector(half) is not None)

    best = max(halves, key=known_letters, default=("", ""))
    return [*_loanwords(best[0]), *_loanwords(best[1])] if known_letters(best) else [word]
