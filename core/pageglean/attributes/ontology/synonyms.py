"""Join the attributes of one class that have like values and do not occur in one table."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from pageglean.attributes.ontology.classes import Vector, unit
from pageglean.attributes.words import NUMBER, fragments_of

# The cosine of two attributes' values at which they are one, and the same where names overlap too.
_ALIKE = 0.8
_ALIKE_WITH_LIKE_NAMES = 0.6
# Never meeting means something only for attributes that would meet this often by chance.
_EXPECTED_MEETINGS = 2.0
_EXPECTED_MEETINGS_WITH_LIKE_NAMES = 0.2
# A shared unit alone does not make two attributes one.
_FEWEST_VALUE_WORDS = 3
# Values such as these fit any attribute.
_SAYS_NOTHING = frozenset({NUMBER, "yes", "no", "none", "n", "a", "なし", "あり"})


@dataclass(slots=True)
class Attribute:
    """One name, as the records of one class use it."""

    spellings: Counter[str] = field(default_factory=Counter)
    records: set[int] = field(default_factory=set)
    value_words: Counter[str] = field(default_factory=Counter)


def merge_synonyms(attributes: Mapping[str, Attribute], records: int) -> list[list[str]]:
    """Groups of keys. Each is led by its commonest, and every other member is like that one."""
    spread = Counter(word for attribute in attributes.values() for word in attribute.value_words)
    vectors = {
        key: unit(
            {
                word: math.sqrt(count) * math.log(1 + len(attributes) / spread[word])
                for word, count in attribute.value_words.items()
                if word not in _SAYS_NOTHING
            }
        )
        for key, attribute in attributes.items()
    }
    groups: dict[str, list[str]] = {}
    used_in: dict[str, set[int]] = {}
    for key in sorted(attributes, key=lambda key: -len(attributes[key].records)):
        own = attributes[key].records
        margins = {
            leader: _margin(key, leader, vectors, len(own) * len(used) / records)
            for leader, used in used_in.items()
            if own.isdisjoint(used)
        }
        best = max(margins, key=margins.__getitem__, default=key)
        leader = best if margins.get(best, -1) >= 0 else key
        groups.setdefault(leader, []).append(key)
        used_in.setdefault(leader, set()).update(own)
    return list(groups.values())


def _margin(key: str, other: str, vectors: Mapping[str, Vector], expected_meetings: float) -> float:
    """How far two attributes that never meet are above the bar for being one."""
    if key.replace(" ", "").removesuffix("s") == other.replace(" ", "").removesuffix("s"):
        return 1
    own, others = ({f for f in fragments_of(k) if not f.endswith("$")} for k in (key, other))
    # "Brand name" may be "Brand", but "Vertical angle" is no nearer to "Horizontal angle" for it.
    like_names = own <= others or others <= own or (not key.isascii() and bool(own & others))
    needed = _EXPECTED_MEETINGS_WITH_LIKE_NAMES if like_names else _EXPECTED_MEETINGS
    if expected_meetings < needed:
        return -1
    if not like_names and min(len(vectors[key]), len(vectors[other])) < _FEWEST_VALUE_WORDS:
        return -1
    cosine = sum(weight * vectors[other].get(word, 0) for word, weight in vectors[key].items())
    return cosine - (_ALIKE_WITH_LIKE_NAMES if like_names else _ALIKE)
