"""The methods `hmm` and `bayes`: a role for each block, from its words alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Literal

import numpy as np

from pageglean.attributes.ontology.model import Concept, Ontology, starter_knowledge
from pageglean.attributes.pair import Extraction, Pair
from pageglean.attributes.words import words_of
from pageglean.attributes.yoshida.roles import Floats, Roles
from pageglean.attributes.yoshida.viterbi import viterbi
from pageglean.page.blocks import Blocks

Decoder = Literal["hmm", "bayes"]

_TOP_ATTRIBUTES = 10
# A page is about one class of thing if some blocks are, so each block is a mixture.
_SHARE_ON_THE_SUBJECT = 0.2


def extract_by_words(blocks: Blocks, decoder: Decoder) -> Extraction:
    words = [words_of(text) for text in blocks.texts]
    ontology = _likeliest_ontology(words, blocks.language)
    if ontology is None:
        return Extraction([])
    roles = starter_roles(ontology, blocks.language, _TOP_ATTRIBUTES)
    emissions = roles.emission_logs(words)
    states = block_states(roles, emissions, decoder)
    joint = emissions + np.log(roles.initial)
    chances = np.exp(joint[np.arange(len(states)), states] - np.logaddexp.reduce(joint, axis=1))
    return Extraction(list(_pairs(blocks, roles, states, chances)), ontology.kind)


def block_states(roles: Roles, emission_logs: Floats, decoder: Decoder) -> list[int]:
    if decoder == "hmm":
        return viterbi(roles.initial, roles.transitions, emission_logs)
    states: list[int] = (emission_logs + np.log(roles.initial)).argmax(axis=1).tolist()
    return states


@cache
def starter_roles(ontology: Ontology, language: str, top: int) -> Roles:
    return Roles(ontology, top, len(_everything(language).sentence_words))


@cache
def _everything(language: str) -> Ontology:
    """Stands for "none of them": the words of all ontologies in one role."""
    words: Counter[str] = Counter()
    for ontology in starter_knowledge(language).ontologies:
        words.update(ontology.sentence_words)
        for concept in ontology.concepts:
            words.update(concept.name_words)
            words.update(concept.value_words)
    return Ontology("", 0, [], dict(words))


def _likeliest_ontology(words: Sequence[Sequence[str]], language: str) -> Ontology | None:
    def block_logs(ontology: Ontology, known: Sequence[Sequence[str]]) -> Floats:
        roles = starter_roles(ontology, language, _TOP_ATTRIBUTES)
        joint = roles.emission_logs(known) + np.log(roles.initial)
        logs: Floats = np.logaddexp.reduce(joint, axis=1)
        return logs

    # A word that no ontology has would only favour the smallest of them.
    everything = _everything(language)
    distinct = {tuple(w for w in block if w in everything.sentence_words) for block in words}
    known = sorted(distinct - {()})
    background = block_logs(everything, known)
    best, best_gain = None, 0.0
    for ontology in starter_knowledge(language).ontologies:
        on_subject = np.log(_SHARE_ON_THE_SUBJECT) + block_logs(ontology, known) - background
        gain = np.logaddexp(on_subject, np.log(1 - _SHARE_ON_THE_SUBJECT)).sum()
        if gain > best_gain:
            best, best_gain = ontology, gain
    return best


def _pairs(blocks: Blocks, roles: Roles, states: list[int], chances: Floats) -> Iterator[Pair]:
    first, previous_state, previous = 0, -1, (0, 0)
    for state, run in groupby(states):
        stop = first + len(list(run))
        extent = blocks.extent(first, stop)
        if state < roles.rare and state % 2:
            label = previous if previous_state == state - 1 else None
            confidence = float(chances[first:stop].mean())
            yield _pair(blocks, roles.concepts[state // 2], label, extent, confidence)
        first, previous_state, previous = stop, state, extent


def _pair(
    blocks: Blocks,
    concept: Concept,
    label: tuple[int, int] | None,
    value: tuple[int, int],
    confidence: float,
) -> Pair:
    return Pair(
        blocks.shown(*label) if label else concept.name,
        blocks.shown(*value),
        "page" if label else "inferred",
        round(confidence, 3),
        blocks.spans(*label) if label else (),
        blocks.spans(*value),
        concept=concept.name,
    )
