"""Values near the headline that need no label, beyond the deciding facts: `3LDK`, `5 seats`."""

import re
from collections.abc import Iterator

from pageglean.attributes.deciding.compact_text import Stretch
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.ontology.model import Ontology
from pageglean.attributes.words import key_of

_LAYOUT = re.compile(r"(?<![\dA-Za-z])[1-9１-９](?:S?L?DK|S?K|R|Ｓ?Ｌ?ＤＫ)(?:\+S)?(?![A-Za-z\d])")
_COUNTED = re.compile(r"\d{1,4}[ -]([^\W\d_]{3,20}(?: [^\W\d_]{3,20})?)")
_REACH = (6, 30, 3000)


def find_layout(around: Surroundings) -> Stretch | None:
    """The rooms of a Japanese home, if the page is about one with these and not about several."""
    found = list(_LAYOUT.finditer(around.text, *around.reach(*_REACH)))
    trusted = [match for match in found if around.trust(around.block_at(match.start())) > 0.5]
    return trusted[0].span() if len({match[0] for match in trusted}) == 1 else None


def counts_named_by(ontology: Ontology, around: Surroundings) -> Iterator[tuple[str, int]]:
    """Each block that is a number and one of the ontology's attributes, with that one's name."""
    first, last = map(around.block_at, around.reach(*_REACH))
    for block in range(max(first, around.headline + 1), last + 1):
        counted = _COUNTED.fullmatch(around.blocks.texts[block])
        if counted and around.trust(block) == 1:
            noun = key_of(counted[1])
            names = {noun, f"{noun}s", f"number of {noun}", f"number of {noun}s"}
            concept = next((c for c in ontology.concepts if not names.isdisjoint(c.names)), None)
            if concept:
                yield concept.name, block
