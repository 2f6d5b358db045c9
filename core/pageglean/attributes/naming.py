"""Tie a page's pairs to an ontology: the kind of thing, and each attribute's usual name."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pageglean.attributes.ontology.model import Concept, Ontology
from pageglean.attributes.words import NUMBER, key_of, words_of
from pageglean.attributes.yoshida.roles import Roles
from pageglean.attributes.yoshida.viterbi import viterbi

_TOP_ATTRIBUTES = 40
# Far more words than an ontology has, so that a strange word is unlikely in every role.
_VOCABULARY_SIZE = 10_000
# How often a thing of any class has a given attribute. It stands for "none of them".
_BACKGROUND = 0.02
_FEWEST_SHARED = 2
_LEAST_GAIN = 4.0
_LEAST_SHARE = 0.2
# The markup's word for the kind counts as much as two telling attributes.
_MARKED_UP_GAIN = 6.0
_MOST_TEXTS = 400
# In nats: how much better a value role must explain a text than the rare and sentence roles.
_LEAST_MARGIN = 9.0
# The same for any other role.
_LEAST_LEAD = 5.0
_LEAST_SEEN = 0.7
_BRACKETED = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")


class Text(NamedTuple):
    """A value in page order. It has no label if the page shows none."""

    label: str
    value: str


def choose_ontology(
    ontologies: Iterable[Ontology], keys: Collection[str], marked_up_kind: str
) -> Ontology | None:
    """The class under which these attributes are likeliest, if that beats chance."""
    best, best_gain = None, _LEAST_GAIN
    for ontology in ontologies:
        concepts = _concepts_by_key(ontology)
        shared = {concepts[key].name: concepts[key].frequency for key in keys if key in concepts}
        gain = sum(math.log(1 + n / ontology.records / _BACKGROUND) for n in shared.values())
        if len(shared) < max(_FEWEST_SHARED, _LEAST_SHARE * min(len(keys), 20)):
            gain = 0
        gain += _MARKED_UP_GAIN * (ontology.kind == marked_up_kind)
        if gain > best_gain:
            best, best_gain = ontology, gain
    return best


def has_most(ontology: Ontology, keys: Collection[str]) -> bool:
    return 2 * len(_concepts_by_key(ontology).keys() & keys) > len(keys)


def name_texts(ontology: Ontology, texts: Sequence[Text]) -> list[str]:
    """The concept of each text, or the empty string.

    A label that the ontology lists names itself. The hidden Markov model names the rest, held to
    the finder's word on which blocks are labels and which are their values.
    """
    concepts = _concepts_by_key(ontology)
    listed = [concepts.get(key_of(t.label)) or concepts.get(_bare_key(t.label)) for t in texts]
    if not ontology.lends_names:
        return [text.label if concept else "" for text, concept in zip(texts, listed, strict=True)]
    names = [concept.name if concept else "" for concept in listed]
    open_texts = [number for number, name in enumerate(names) if not name][:_MOST_TEXTS]
    taken = set(names)
    decoded = _decode(_roles(ontology), [texts[number] for number in open_texts])
    for number, concept in zip(open_texts, decoded, strict=True):
        if concept and concept.name not in taken:
            names[number] = concept.name
    return names


def _decode(roles: Roles, texts: Sequence[Text]) -> list[Concept | None]:
    blocks: list[list[str]] = []
    is_label: list[bool] = []
    for label, value in texts:
        blocks += [words_of(_bare_key(label))] * bool(label) + [words_of(value)]
        is_label += [True] * bool(label) + [False]
    logs = roles.emission_logs(blocks)
    states = np.arange(len(roles.initial))
    is_attribute, is_filler = (states % 2 == 0) & (states < roles.rare), states >= roles.rare
    labels = np.array(is_label, np.bool_)[:, None]
    allowed = np.where(labels, is_attribute | is_filler, ~is_attribute)
    path = viterbi(roles.initial, roles.transitions, np.where(allowed, logs, -np.inf))
    found: list[Concept | None] = []
    for block, state in enumerate(path):
        if is_label[block]:
            continue
        concept = roles.concepts[state // 2] if state < roles.rare else None
        if concept and block and is_label[block - 1]:
            # A further word makes another attribute: a battery's weight is not the weight.
            words = blocks[block - 1]
            is_sure = len(words) > 0 and all(word in concept.name_words for word in words)
        elif concept:
            leads = logs[block, state] - logs[block]
            is_sure = leads[is_filler].min() >= _LEAST_MARGIN
            is_sure &= _has_been_seen(blocks[block], concept)
            is_sure &= np.delete(leads, state).min() >= _LEAST_LEAD
        found.append(concept if concept and is_sure else None)
    return found


def _has_been_seen(words: Sequence[str], concept: Concept) -> bool:
    """Smoothing favours a role with few words for any strange text, so the counts must agree."""
    seen = [word in concept.value_words for word in words if word != NUMBER]
    return sum(seen) >= max(2, _LEAST_SEEN * len(seen))


def _bare_key(label: str) -> str:
    """Without a unit or remark in brackets."""
    return key_of(_BRACKETED.sub("", label))


@lru_cache(maxsize=128)
def _concepts_by_key(ontology: Ontology) -> dict[str, Concept]:
    return {key: concept for concept in ontology.concepts for key in concept.names}


@lru_cache(maxsize=16)
def _roles(ontology: Ontology) -> Roles:
    return Roles(ontology, _TOP_ATTRIBUTES, _VOCABULARY_SIZE)
