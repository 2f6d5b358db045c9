"""What is known of a string before it is seen in place."""

import math
from collections.abc import Mapping
from itertools import repeat

import numpy as np
from msgspec import Struct, field

from pageglean.attributes.finding.forest import Features
from pageglean.attributes.finding.meaning import (
    AS_LABEL,
    AS_VALUE,
    FIRST_TYPE,
    Meanings,
    Network,
    phrase_vectors,
)
from pageglean.attributes.finding.page import Groups, Page
from pageglean.attributes.finding.wording import TEXT_TYPES
from pageglean.attributes.ontology.model import Knowledge, Usage
from pageglean.attributes.words import fragments_of, head_of
from pageglean.page.blocks_tree import Ints, numbered_strings

_UNKNOWN = Usage()
_NAMES = (
    "table attribute",
    "table value",
    "table fragments",
    "table ending",
    "site label",
    "site other",
    "site fragments",
    "site opening",
    "site ending",
    "site worst fragment",
    "known last word",
    "fits",
)
_NOTHING = (0.0,) * len(_NAMES)
_ZEROS = repeat(0.0)
_MOST_REMEMBERED = 4000
# In tables.
_SITE_WORTH = 3


class Lexicon(Struct):
    """How whole pages use short strings. Tables cannot teach that `Add to cart` is no label."""

    strings: dict[str, Usage] = {}
    """On how many sites a string is a label, and on how many it is something else."""
    fragments: dict[str, float] = {}
    fits: dict[str, list[float]] = {}
    """By a label's last word, the log-odds that each type of text adds to its being the value."""
    cues: dict[str, tuple[float, float]] = {}
    """The log-odds that a text adds to its page's stating facts, and to its being a thing."""
    meanings: Network = field(default_factory=Network)


class Vocabulary:
    def __init__(self, knowledge: Knowledge, lexicon: Lexicon) -> None:
        self.knowledge = knowledge
        self._lexicon = lexicon
        self._row_of_fits = {head: row for row, head in enumerate(lexicon.fits, 1)}
        self._fits = np.array([[0] * TEXT_TYPES, *lexicon.fits.values()], np.float32)
        self._meanings = Meanings(lexicon.meanings)
        self._remembered: dict[str, tuple[float, ...]] = {"": _NOTHING}

    def features(self, keys: list[str], text_types: Ints, learned: Mapping[str, float]) -> Features:
        """`learned` adds to the number of tables that have a key as an attribute."""
        if len(self._remembered) > _MOST_REMEMBERED:
            self._remembered = {"": _NOTHING}
        known = self._remembered
        numbers, distinct = numbered_strings(keys)
        rows = [known.get(key) or known.setdefault(key, self._describe(key)) for key in distinct]
        features = dict(zip(_NAMES, np.array(rows, np.float32).T[:, numbers], strict=True))
        if learned:
            features["table attribute"] += np.array([learned.get(key, 0) for key in distinct])[
                numbers
            ]
        for_it = features["table attribute"] + _SITE_WORTH * features["site label"]
        against = features["table value"] + features["site other"]
        features["string odds"] = np.log((for_it + 1) / (against + 1))
        features["known"] = (for_it >= 3) & (2 * for_it > against)
        fits, blocks = self._fits[features.pop("fits").astype(np.intp)], np.arange(len(keys))
        features["next fits"] = fits[blocks, np.roll(text_types, -1)]
        features["previous fits"] = fits[blocks, np.roll(text_types, 1)]
        features["wants a number"] = -fits[:, 0]
        return features

    def string_odds(self, key: str) -> float:
        """The log-odds that a key is a label, by the tables and sites that have it."""
        in_tables = self.knowledge.strings.get(key, _UNKNOWN)
        on_sites = self._lexicon.strings.get(key, _UNKNOWN)
        for_it = in_tables.as_attribute + _SITE_WORTH * on_sites.as_attribute
        return math.log((for_it + 1) / (in_tables.as_value + on_sites.as_value + 1))

    def weigh_cues(self, cues: set[str]) -> tuple[float, float]:
        weights = [*filter(None, map(self._lexicon.cues.get, cues))]
        # The order of a set differs from run to run, and `fsum` does not depend on it.
        return math.fsum(facts for facts, _ in weights), math.fsum(thing for _, thing in weights)

    def meaning_features(self, page: Page, keys: list[str], labels: Ints) -> Features:
        """For likely labels: what the word table says of them, and of the values beside them."""
        numbers, distinct = numbered_strings([keys[label] for label in labels.tolist()])
        vectors = phrase_vectors(distinct)
        answers = self._meanings.log_odds(vectors)[numbers]
        types = answers[:, FIRST_TYPE:]
        types -= np.logaddexp.reduce(types, axis=1, keepdims=True)
        rows, as_label = np.arange(len(labels)), answers[:, AS_LABEL]
        return {
            "means a label": as_label,
            "means a value": answers[:, AS_VALUE],
            "has meaning": np.count_nonzero(vectors, axis=1)[numbers] > 0,
            "means next type": types[rows, page.text_type[page.shifted(labels, 1)]],
            "means previous type": types[rows, page.text_type[page.shifted(labels, -1)]],
            "means words": types[:, 0],
            "style means a label": Groups(page.style[labels], rows).mean_of_others(as_label),
        }

    def _describe(self, key: str) -> tuple[float, ...]:
        fragments = fragments_of(key)
        count, strings = len(fragments), self._lexicon.strings
        in_tables, on_sites = self.knowledge.strings.get(key, _UNKNOWN), strings.get(key, _UNKNOWN)
        table_odds = [*map(self.knowledge.fragments.get, fragments, _ZEROS)]
        site_odds = [*map(self._lexicon.fragments.get, fragments, _ZEROS)]
        return (
            in_tables.as_attribute,
            in_tables.as_value,
            sum(table_odds) / count,
            table_odds[-1],
            on_sites.as_attribute,
            on_sites.as_value,
            sum(site_odds) / count,
            site_odds[0],
            site_odds[-1],
            min(site_odds),
            strings.get(fragments[count - 2], _UNKNOWN).as_attribute,
            self._row_of_fits.get(head_of(key), 0),
        )
