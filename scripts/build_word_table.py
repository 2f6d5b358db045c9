"""Build the table of word vectors in core/pageglean/language/lexicons.

    python scripts/build_word_table.py [--cache FOLDER]

Needs wordfreq, torch and transformers, and downloads two models. It takes a quarter of an hour
on one core; with --cache the models' answers are kept for the next run.
"""

import argparse
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import torch
import wordfreq
from numpy.typing import NDArray
from transformers import AutoModel, AutoTokenizer

from pageglean.language.japanese import JAPANESE_CHARACTER, tokens
from pageglean.language.lexicon import FOLDER, look_up
from pageglean.language.vectors import DIMENSIONS, ROW, SCALE, TABLE, unit
from pageglean.search.spellings import katakana

Matrix = NDArray[np.float32]

BILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
ENGLISH_WORDS = 40_000
JAPANESE_WORDS = 24_000
ENGLISH_WORD = re.compile("[a-z][a-z0-9]+")
SHORT_KANA = re.compile("[ぁ-ゖー]{1,2}|[ァ-ヿ]")
BATCH = 512
HEADING = "# Built by scripts/build_word_table.py. See NOTICE.txt.\n"
# How much the bilingual model counts beside the English one.
BILINGUAL_WEIGHT = 0.8
# A Japanese word borrows from this many English ones, and most from the nearest.
LENDERS = 8
TEMPERATURE = 0.04
# How much a translation in WordNet counts beside them.
TRANSLATION_WEIGHT = 0.8


def english_words() -> dict[str, float]:
    """The commonest words with their frequencies. A plural or past form counts for its base."""
    counted = wordfreq.get_frequency_dict("en")
    found: Counter[str] = Counter()
    for word, frequency in counted.items():
        if ENGLISH_WORD.fullmatch(word) and not re.search("00", word):
            base = (look_up("english", word) or "").partition(" ")[2]
            # "Training" and "glasses" mean more than their bases do, so common forms keep a row.
            has_own_row = frequency > 1e-5 or (word.endswith("ing") and frequency > 1e-6)
            found[base if base in counted and not has_own_row else word] += frequency
    return dict(found.most_common(ENGLISH_WORDS))


def japanese_words() -> dict[str, float]:
    """The commonest words, verbs and adjectives under their dictionary forms."""
    found: Counter[str] = Counter()
    for word, frequency in list(wordfreq.get_frequency_dict("ja").items())[: 3 * JAPANESE_WORDS]:
        word = unicodedata.normalize("NFKC", word)
        if not all(map(JAPANESE_CHARACTER.match, word)):
            continue
        first, *rest = tokens(word)
        if not rest and first.features.startswith(("動詞", "形容詞")):
            word = first.features.split(",")[6].replace("*", word)
        if not SHORT_KANA.fullmatch(word):
            found[word] += frequency
    return dict(found.most_common(JAPANESE_WORDS))


def encode(name: str, words: list[str], cache: Path | None) -> Matrix:
    """Each word alone through a sentence model: the mean of its tokens' states."""
    kept = cache / f"{name.partition('/')[2]}-{len(words)}.npy" if cache else None
    if kept and kept.exists():
        return np.load(kept)
    model = AutoModel.from_pretrained(name).eval()
    pieces = AutoTokenizer.from_pretrained(name)(words)["input_ids"]
    lengths = np.array([len(each) for each in pieces])
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    with torch.inference_mode():
        # Words of one length need no padding.
        for length in np.unique(lengths):
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, len(alike) // BATCH + 1):
                states = model(torch.tensor([pieces[n] for n in batch])).last_hidden_state
                vectors[batch] = states.mean(dim=1).numpy()
    if kept:
        np.save(kept, vectors)
    return vectors


def centred(vectors: Matrix) -> Matrix:
    """Without what all of a language's words share, which would keep the two languages apart."""
    vectors = unit(vectors)
    return unit(vectors - vectors.mean(axis=0))


def borrowed(japanese: Matrix, english: Matrix, to_lend: Matrix) -> Matrix:
    """For each Japanese word, a mean of `to_lend` over the English words that are nearest to it."""
    result = []
    for part in np.array_split(japanese, len(japanese) // BATCH + 1):
        cosines, nearest = map(np.asarray, torch.from_numpy(part @ english.T).topk(LENDERS))
        shares = np.exp((cosines - cosines[:, :1]) / TEMPERATURE)
        result.append(np.einsum("wl,wld->wd", shares, to_lend[nearest]))
    return unit(np.concatenate(result))


def translation_of(word: str) -> str:
    """WordNet may know ひまわり only as ヒマワリ, and プリンター as プリンタ."""
    spellings = (word, word.removesuffix("ー"), katakana(word) if len(word) > 2 else word)
    return next(filter(None, (look_up("concepts", each) for each in spellings)), "")


def joint_space(english: list[str], japanese: list[str], cache: Path | None) -> Matrix:
    """The English model knows rare words far better, and the bilingual one ties Japanese to it."""
    own = centred(encode(ENGLISH_MODEL, english, cache))
    shared_english = centred(encode(BILINGUAL_MODEL, english, cache))
    shared_japanese = centred(encode(BILINGUAL_MODEL, japanese, cache))
    of_english = np.hstack([own, BILINGUAL_WEIGHT * shared_english])
    lent = borrowed(shared_japanese, shared_english, own)
    of_japanese = np.hstack([lent, BILINGUAL_WEIGHT * shared_japanese])
    places = {word: place for place, word in enumerate(english)}
    for place, word in enumerate(japanese):
        if (parts := translation_of(word).split()) and all(part in places for part in parts):
            translation = of_english[[places[part] for part in parts]].mean(axis=0)
            of_japanese[place] += TRANSLATION_WEIGHT * translation
    return unit(np.vstack([of_english, of_japanese]))


def reduced(vectors: Matrix) -> Matrix:
    """Along their principal components, turned so that no dimension is too large for a byte.

    Words that a model hardly knows crowd along the leading components, so all are made equal.
    """
    variances, axes = (each[..., -DIMENSIONS:] for each in np.linalg.eigh(vectors.T @ vectors))
    turn, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(DIMENSIONS, DIMENSIONS)))
    return unit(vectors @ (axes / np.sqrt(variances) @ turn).astype(np.float32))


def write_lexicon(name: str, values: Mapping[str, object]) -> None:
    lines = (f"{key}\t{values[key]}\n" for key in sorted(values, key=str.encode))
    (FOLDER / f"{name}.tsv").write_bytes((HEADING + "".join(lines)).encode())


def write_table(frequencies: dict[str, float], vectors: Matrix) -> None:
    words = list(frequencies)
    order = sorted(range(len(words)), key=lambda place: words[place].encode())
    rows = np.zeros(len(words), ROW)
    rows["vector"] = np.clip(np.round(vectors * SCALE), -127, 127)
    rows["rarity"] = np.round(-10 * np.log10(list(frequencies.values())))
    TABLE.write_bytes(rows[order].tobytes())
    write_lexicon("word-rows", {words[place]: row for row, place in enumerate(order)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path)
    cache = parser.parse_args().cache
    english, japanese = english_words(), japanese_words()
    write_table(english | japanese, reduced(joint_space(list(english), list(japanese), cache)))


if __name__ == "__main__":
    main()
