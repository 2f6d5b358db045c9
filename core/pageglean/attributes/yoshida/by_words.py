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
_LONGEST_LABEL = 6
# In nats. The first stands for choosing one block among many, and the second for "none of them".
_COST_OF_A_LABEL = 3.0
_LEAST_GAIN = 7.0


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
    """Judged by labels alone, since some role of some ontology fits any prose."""
    short = sorted({tuple(block) for block in words if 0 < len(block) <= _LONGEST_LABEL})
    everything = starter_roles(_everything(language), language, _TOP_ATTRIBUTES)
    joint = everything.emission_logs(short) + np.log(everything.initial)
    background = np.logaddexp.reduce(joint, axis=1)
    best, best_gain = None, _LEAST_GAIN
    for ontology in starter_knowledge(language).ontologies:
        roles = starter_roles(ontology, language, _TOP_ATTRIBUTES)
        known = [number for number, block in enumerate(short) if all(map(roles.knows, block))]
        as_labels = roles.emission_logs([short[number] for number in known])[:, : roles.rare : 2]
        gains = as_labels - background[known, None] - _COST_OF_A_LABEL
        if (gain := gains.max(axis=0, initial=0).sum()) > best_gain:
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
