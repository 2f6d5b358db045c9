"""What words mean, as directions in one space for English and Japanese.

The table is mapped from its file, so it costs no private memory and no time to load. Two vectors
are as alike as their dot product.
"""

import mmap
import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import log

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pageglean.language.english import STOP_WORDS
from pageglean.language.japanese import tokens
from pageglean.language.lexicon import FOLDER, look_up

Vector = NDArray[np.float32]

DIMENSIONS = 128
UNKNOWN = -1
TABLE = FOLDER / "word-vectors.bin"
# A row's vector is about `SCALE` long, and its `rarity` is -10 log10 of the word's frequency.
ROW = np.dtype([("vector", "i1", DIMENSIONS), ("rarity", "u1")])
SCALE = 300
# A word this frequent counts half as much as a rare one (Arora, Liang and Ma, 2017).
_HALF_WEIGHT_FREQUENCY = 1e-4
_FREQUENCY_OF_RARITY = 10 ** (np.arange(256, dtype=np.float32) / -10)
# How much a word says about a text: near 0 for "the", near 1 for a rare word.
_WEIGHT_OF_RARITY = _HALF_WEIGHT_FREQUENCY / (_HALF_WEIGHT_FREQUENCY + _FREQUENCY_OF_RARITY)
_RUN = re.compile(r"[ぁ-ヿ㐀-鿿々]+|[a-z][a-z0-9]+")
_CONTENT_WORDS = ("名詞", "動詞,自立", "形容詞,自立")


@lru_cache(maxsize=6000)
def word_row(word: str) -> int:
    """The row of the word, or else of its base form, or else `UNKNOWN`."""
    word = unicodedata.normalize("NFKC", word).lower()
    if row := look_up("word-rows", word):
        return int(row)
    if word.isascii():
        forms = [(look_up("english", word) or "").partition(" ")[2], word.removesuffix("s")]
    else:
        forms = [word.removesuffix("ー"), word + "ー"]
    forms.append(look_up("concepts", forms[0] or word) or "")
    return next(
        (int(row) for form in forms if form and (row := look_up("word-rows", form))), UNKNOWN
    )


def word_rows(words: Iterable[str]) -> NDArray[np.int32]:
    return np.fromiter(map(word_row, words), np.int32)


def row_word(row: int) -> str:
    lines, starts = _words()
    return lines[starts[row] : lines.find(b"\t", starts[row])].decode()


@cache
def first_japanese_row() -> int:
    """The English words come before it."""
    return bisect_left(range(len(_table())), True, key=lambda row: not row_word(row).isascii())


def row_vectors(rows: ArrayLike) -> Vector:
    """A vector of unit length for each row, and of zeros for `UNKNOWN`."""
    rows = np.asarray(rows, np.intp)
    vectors: Vector = unit(_table()["vector"][rows].astype(np.float32))
    vectors[rows == UNKNOWN] = 0
    return vectors


def row_frequencies(rows: ArrayLike) -> Vector:
    """The share of running text that each word makes up, and 0 for `UNKNOWN`."""
    rows = np.asarray(rows, np.intp)
    frequencies: Vector = _FREQUENCY_OF_RARITY[_table()["rarity"][rows]] * (rows != UNKNOWN)
    return frequencies


@lru_cache(maxsize=2000)
def word_frequency(word: str) -> float:
    """As `row_frequencies`, of one word."""
    row = word_row(word)
    return 0.0 if row == UNKNOWN else float(10 ** (int(_table()["rarity"][row]) / -10))


def word_vector(word: str) -> Vector | None:
    row = word_row(word)
    return None if row == UNKNOWN else unit(_table()["vector"][row].astype(np.float32))


def words_vector(words: Iterable[str], weights: Sequence[float] | Vector | None = None) -> Vector:
    """The direction of the words together, rare ones counting most. Zeros if none is known."""
    rows = word_rows(words)
    found = _table().take(rows)
    vectors = found["vector"].astype(np.float32)
    shares = _WEIGHT_OF_RARITY.take(found["rarity"]) * (rows != UNKNOWN)
    shares /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return unit((shares if weights is None else shares * np.asarray(weights, np.float32)) @ vectors)


def text_vector(text: str) -> Vector:
    """A word that is repeated counts by the logarithm of how often."""
    counts = Counter(content_words(text))
    return words_vector(counts, [1 + log(count) for count in counts.values()])


def content_words(text: str) -> list[str]:
    """The English and Japanese words of a text that may have a row."""
    words = []
    for run in _RUN.findall(unicodedata.normalize("NFKC", text).lower()):
        if not run.isascii():
            words += [
                features.split(",")[6].replace("*", surface)
                for surface, features in tokens(run)
                if features.startswith(_CONTENT_WORDS)
            ]
        elif run not in STOP_WORDS:
            words.append(run)
    return words


def unit(vectors: Vector) -> Vector:
    """Each vector at length 1. Zeros stay zeros."""
    # `np.linalg.norm` is slower to call.
    lengths: Vector = np.sqrt(np.add.reduce(vectors * vectors, axis=-1, keepdims=True))
    scaled: Vector = np.divide(vectors, np.maximum(lengths, 1e-9))
    return scaled


@cache
def _table() -> NDArray[np.void]:
    return np.asarray(np.memmap(TABLE, ROW, mode="r"))


@cache
def _words() -> tuple[mmap.mmap, NDArray[np.intp]]:
    """The file of words, which lists them in the order of their rows, and where each begins."""
    with (FOLDER / "word-rows.tsv").open("rb") as file:
        lines = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return lines, np.flatnonzero(np.frombuffer(lines, np.uint8) == ord("\n")) + 1
