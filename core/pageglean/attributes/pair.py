"""What extraction finds on a page."""

from dataclasses import dataclass
from typing import Literal

from pageglean.page.snapshot import Span

Origin = Literal["page", "inferred", "markup"]
Method = Literal["full", "hmm", "bayes"]


@dataclass(frozen=True, slots=True)
class Pair:
    """An attribute and its value, as the page shows them."""

    attribute: str
    value: str
    origin: Origin
    """`page`: both are shown. `inferred`: only the value is. `markup`: neither is."""
    confidence: float
    attribute_spans: tuple[Span, ...] = ()
    value_spans: tuple[Span, ...] = ()
    subject: str = ""
    """What the pair is about, such as one model in a table of three. Empty if unknown."""
    concept: str = ""
    """The ontology's name for the attribute, shared by its synonyms. Empty if unknown."""


@dataclass(frozen=True, slots=True)
class Extraction:
    pairs: list[Pair]
    kind: str = ""
    """The class of thing that the page describes, such as `company`. Empty if unknown."""
