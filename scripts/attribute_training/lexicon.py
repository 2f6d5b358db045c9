"""Count how sites use short strings: as labels, or as anything else."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from attribute_training.corpus import Example
from attribute_training.glancing import weigh_cues
from attribute_training.meanings import fit_meanings
from attribute_training.seed_records import phrases, seed_classes
from pageglean.attributes.finding.found import Side
from pageglean.attributes.finding.meaning import Network
from pageglean.attributes.finding.vocabulary import Lexicon
from pageglean.attributes.finding.wording import TEXT_TYPES
from pageglean.attributes.ontology.model import LANGUAGES, Usage, starter_knowledge
from pageglean.attributes.words import fragments_of, head_of, key_of

# Rarer strings are dropped, so that no page can be read back.
_FEWEST_SITES = 3
_PRIOR_SITES = 3
_NOT_LABELS = ("menu", "heading", "section", "aside")


def build_lexicon(examples: Sequence[Example]) -> Lexicon:
    labels: dict[str, set[str]] = defaultdict(set)
    others: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        keys, truth = example.page.keys, example.truth
        if example.is_real:
            labels[example.site].update(keys[block] for block in truth.answers)
        if example.is_real and truth.is_complete:
            others[example.site].update(k for b, k in enumerate(keys) if b not in truth.unsure)
    for language in LANGUAGES:
        seeds = [
            n for seed in seed_classes(language) for names, _ in seed.attributes for n in names
        ]
        labels["seeds"].update(map(key_of, seeds + phrases(language, "label")))
        others["seeds"].update(key_of(p) for group in _NOT_LABELS for p in phrases(language, group))
    as_label = Counter(key for keys in labels.values() for key in keys if key)
    as_other = Counter(key for site, keys in others.items() for key in keys - labels[site] if key)
    written = labels["seeds"] | others["seeds"]
    strings = {
        key: Usage(as_label[key], as_other[key])
        for key, sites in (as_label + as_other).items()
        if sites >= _FEWEST_SITES or key in written
    }
    fragments = _fragment_odds(labels, others)
    meanings = _meanings(examples, as_label, as_other)
    return Lexicon(strings, fragments, _fits(examples, fragments), weigh_cues(examples), meanings)


def _meanings(
    examples: Sequence[Example], as_label: Counter[str], as_other: Counter[str]
) -> Network:
    types: dict[str, set[int]] = {
        key: set() for key, n in as_label.items() if 3 * n >= as_other[key]
    }
    for knowledge in map(starter_knowledge, LANGUAGES):
        for key, usage in knowledge.strings.items():
            if usage.as_attribute > usage.as_value + as_other[key]:
                types.setdefault(key, set())
    values = set()
    for example in examples:
        page = example.page
        for block, answer in example.truth.answers.items():
            key = page.keys[block]
            if answer.side is Side.AFTER and key and 3 * as_label[key] + 3 >= as_other[key]:
                types.setdefault(key, set()).add(page.text_type.item(block + 1))
                values.add(page.keys[block + 1])
    return fit_meanings(types, values - {""}, as_other)


def _fits(examples: Sequence[Example], fragments: dict[str, float]) -> dict[str, list[float]]:
    seen = {
        (head_of(e.page.keys[block]), e.page.text_type.item(block + 1), e.site)
        for e in examples
        for block, answer in e.truth.answers.items()
        if answer.side is Side.AFTER
    }
    common = set(fragments).union(*(starter_knowledge(name).fragments for name in LANGUAGES))
    counts: dict[str, NDArray[np.float64]] = defaultdict(lambda: np.zeros(TEXT_TYPES))
    for head, text_type, _ in seen:
        if head in common:
            counts[head][text_type] += 1
    overall = np.sum([*counts.values()], axis=0) + 1
    overall /= overall.sum()
    return {
        head: np.log((n / overall + _PRIOR_SITES) / (n.sum() + _PRIOR_SITES)).round(1).tolist()
        for head, n in sorted(counts.items())
        if n.sum() >= _FEWEST_SITES
    }


def _fragment_odds(labels: dict[str, set[str]], others: dict[str, set[str]]) -> dict[str, float]:
    def by_site(keys: set[str]) -> set[str]:
        return {fragment for key in keys if key for fragment in fragments_of(key)}

    as_label = Counter(f for site, keys in labels.items() if site != "seeds" for f in by_site(keys))
    as_label.update(f for key in labels["seeds"] if key for f in fragments_of(key))
    as_other = Counter(f for site, keys in others.items() for f in by_site(keys - labels[site]))
    scale = as_label.total() / as_other.total()
    written = by_site(labels["seeds"])
    return {
        fragment: round(
            math.log((as_label[fragment] + 0.3) / (as_other[fragment] * scale + 0.3)), 1
        )
        for fragment, sites in (as_label + as_other).items()
        if sites >= _FEWEST_SITES or fragment in written
    }
