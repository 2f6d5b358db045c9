"""From a page's labelled pairs and markup to its pairs with the deciding facts among them."""

from collections.abc import Sequence
from typing import NamedTuple

from pageglean.attributes.deciding.pairing import Pairing
from pageglean.attributes.deciding.price import choose_price, find_candidates, shipped_ranker
from pageglean.attributes.deciding.self_naming import counts_named_by, find_layout
from pageglean.attributes.deciding.settling import kind_by_facts, settle
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.markup import Markup
from pageglean.attributes.ontology.model import Ontology
from pageglean.attributes.pair import Pair
from pageglean.attributes.readings import Reading
from pageglean.comparison.kinds import called

# Sites mark up a house or a book as a product, and a house's viewing as an event.
_LOOSE_KINDS = ("", "product", "event")
_NOT_FOR_SALE = ("recipe", "job")


class Decided(NamedTuple):
    pairs: list[Pair]
    kind: str
    is_a_thing: bool
    """Whether the page is surely about one thing, which its headline then names."""
    has_price: bool


def decide(
    around: Surroundings,
    readings: Sequence[Reading],
    pairs: Sequence[Pair],
    markup: Markup,
    ontology: Ontology | None,
    language: str,
) -> Decided:
    """`pairs` are those of the `readings`. New ones are named in `language`."""
    kind, told = markup.kind, ""
    if kind in _LOOSE_KINDS:
        told = kind_by_facts(around, readings)
        kind = told or (ontology.kind if ontology else kind)
    is_a_thing = bool(markup.kind or (told and (readings or told == "real-estate")))
    price = None
    if markup.offers.prices or markup.kind not in _NOT_FOR_SALE:
        price = choose_price(find_candidates(around, markup, kind), shipped_ranker())
    pairing = Pairing(around, readings, pairs, language)
    if price or is_a_thing or readings:
        pairing.add_price(price, markup)
        for claim in settle(around, readings, markup, kind, is_a_thing or bool(price)):
            pairing.add_claim(claim)
    if kind == "real-estate" and language == "ja" and (layout := find_layout(around)):
        pairing.add_self_naming(called("Layout", language), layout)
    for name, block in counts_named_by(ontology, around) if ontology else ():
        pairing.add_self_naming(name, around.extent(block, block + 1))
    return Decided(pairing.pairs(), kind, is_a_thing, price is not None)
