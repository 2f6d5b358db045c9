"""Build the table of each word's nearest words, from the word vectors and WordNet's nouns.

    python scripts/build_near_words.py

Run it after build_word_table.py. It takes a minute or two, and downloads nothing.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from pageglean.language import vectors
from pageglean.language.lexicon import look_up
from pageglean.search.meanings import NEAR_WORDS, NEAR_WORDS_ROW
from pageglean.search.spellings import base_form

SHORT = ("ai", "pc", "tv", "uk", "eu", "ad", "cd", "os", "vr")
LEAST_LIKENESS = 0.55
CANDIDATES = 24
IN_OWN_LANGUAGE, IN_OTHER_LANGUAGE = 9, 5
# WordNet vouches for a word that the vectors think only fairly near, and most for its main sense.
SYNONYM_BONUS, MAIN_SENSE_BONUS = 0.12, 0.25
LEAST_FOR_ONE_CONCEPT = 0.9
# Words that the models hardly know are all near each other. A word is crowded by how far its
# last candidate is above this, and its likenesses are lowered by that much.
UNCROWDED = 0.5
# Of two near words, pages are likelier to use the commoner: this much for each factor of ten.
FREQUENCY_BONUS = 0.04
# The models read a rare word in pieces, and so think "botch" near "bot".
LOOKALIKE_PENALTY = 0.1
BATCH = 500


def nearest_rows(table: vectors.Vector, rows: range) -> NDArray[np.intp]:
    """For every word, its nearest among `rows`."""
    others = table[rows.start : rows.stop].T.copy()
    found = [
        np.argpartition(table[start : start + BATCH] @ others, -CANDIDATES)[:, -CANDIDATES:].copy()
        for start in range(0, len(table), BATCH)
    ]
    return np.concatenate(found) + rows.start


def main() -> None:
    count, first_japanese = (
        vectors.TABLE.stat().st_size // vectors.ROW.itemsize,
        vectors.first_japanese_row(),
    )
    table = vectors.row_vectors(range(count))
    words = [vectors.row_word(row) for row in range(count)]
    commonness = FREQUENCY_BONUS * np.log10(vectors.row_frequencies(range(count)))
    bases = list(map(base_form, words))
    concepts = [look_up("concepts", base) or base for base in bases]
    nouns = [
        base if base.isascii() else concept for base, concept in zip(bases, concepts, strict=True)
    ]
    senses = [(look_up("synsets", noun) or "").split() for noun in nouns]
    sharing = defaultdict(list)
    for row in range(count):
        for key in (concepts[row], *senses[row]):
            sharing[key].append(row)
    nearest = [
        nearest_rows(table, part) for part in (range(first_japanese), range(first_japanese, count))
    ]
    crowding = np.array([
        max(0, (table[nearest[row >= first_japanese][row]] @ table[row]).min() - UNCROWDED)
        for row in range(count)
    ])  # fmt: skip

    def likeness(row: int, other: int, cosine: float) -> float:
        value = cosine - (crowding[row] + crowding[other]) / 2
        if not set(senses[row]).isdisjoint(senses[other]):
            is_main = senses[row][0] in senses[other][:2] and senses[other][0] in senses[row][:2]
            value += MAIN_SENSE_BONUS if is_main else SYNONYM_BONUS
        elif words[row].isascii() and words[row][:3] == words[other][:3]:
            value -= LOOKALIKE_PENALTY
        is_one_concept = concepts[row] == concepts[other]
        return min(1, max(value, LEAST_FOR_ONE_CONCEPT * is_one_concept))

    result = np.zeros(count, NEAR_WORDS_ROW)
    for row in range(count):
        synonyms = (other for key in (concepts[row], *senses[row]) for other in sharing[key])
        pool = {*nearest[0][row].tolist(), *nearest[1][row].tolist(), *synonyms}
        others = [other for other in sorted(pool) if bases[other] != bases[row]]
        others = [
            other for other in others if len(words[other].encode()) > 2 or words[other] in SHORT
        ]
        cosines = (table[others] @ table[row]).tolist()
        values = {o: likeness(row, o, c) for o, c in zip(others, cosines, strict=True) if c > 0.2}
        ranked = sorted(values, key=lambda other: -values[other] - commonness[other])
        ranked = [other for other in ranked if values[other] >= LEAST_LIKENESS]
        own = [other for other in ranked if (other < first_japanese) == (row < first_japanese)]
        kept = own[:IN_OWN_LANGUAGE] + [o for o in ranked if o not in own][:IN_OTHER_LANGUAGE]
        result["rows"][row, : len(kept)] = kept
        result["percents"][row, : len(kept)] = [round(100 * values[other]) for other in kept]
    NEAR_WORDS.write_bytes(result.tobytes())


if __name__ == "__main__":
    main()
