"""Why two pages are alike, in the few words that matter."""

from collections.abc import Sequence

import numpy as np

from pageglean.language.vectors import row_vectors, word_rows, words_vector
from pageglean.topics.phrases import capitalised, is_vague, overlap
from pageglean.topics.settings import NAMING
from pageglean.topics.similarity import cosine_weights
from pageglean.topics.weights import NOUN, Vector


def shared_words(vector: Vector, spellings: Sequence[str], other: Vector) -> list[str]:
    """The keywords that do most to make the pages alike, as the first page spells them."""
    _, rows, theirs = np.intersect1d(vector["term"], other["term"], True, True)
    own = vector.take(rows)
    scores = cosine_weights(own) * cosine_weights(other.take(theirs))
    scores *= np.where(own["flags"] & NOUN, 1, NAMING.not_a_noun)
    best = np.argsort(-scores, kind="stable")[: 4 * NAMING.most_reasons]
    words, scores = [spellings[rows[at]] for at in best], scores[best]
    # Words that two shops or two blogs share by being so lie far from the pages' subject.
    meanings = row_vectors(word_rows(word.rpartition(" ")[2] for word in words))
    gist = words_vector(spellings[: NAMING.keywords])
    scores *= NAMING.without_meaning + np.where(
        meanings.any(axis=1), (meanings @ gist).clip(0), NAMING.fit_of_unknown_word
    )
    scores *= [NAMING.vague if all(map(is_vague, word.split())) else 1 for word in words]
    ranked = sorted(zip(scores.tolist(), words, strict=True), key=lambda pair: -pair[0])
    shown: list[str] = []
    for score, word in ranked:
        if score < NAMING.least_score_of_reason * ranked[0][0] or len(shown) == NAMING.most_reasons:
            break
        whole = _in_full(
            word, [w for s, w in ranked if s >= NAMING.least_score_of_compound * score]
        )
        is_noise = bool(shown) and all(map(is_vague, whole.split()))
        if not is_noise and not any(overlap(whole, other) for other in shown):
            shown.append(whole)
    return [capitalised(word) for word in shown]


def _in_full(word: str, others: Sequence[str]) -> str:
    """The compound that it is part of, if there is one."""
    stem = word.casefold().removesuffix("s")
    for other in others:
        parts = [part.removesuffix("s") for part in other.casefold().split()]
        is_within = len(parts) > 1 and stem in parts if word.isascii() else word in other
        if is_within and other != word and not is_vague(other.split()[-1]):
            return other
    return word
