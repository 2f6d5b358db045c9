"""Put the deciding facts among a page's pairs: mark the pair that states one, or add a pair."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pageglean.attributes.deciding.claims import Claim
from pageglean.attributes.deciding.compact_text import Stretch
from pageglean.attributes.deciding.price import Price
from pageglean.attributes.deciding.price_tags import Tag
from pageglean.attributes.deciding.surroundings import Surroundings
from pageglean.attributes.markup import Markup
from pageglean.attributes.pair import Pair
from pageglean.attributes.readings import Reading
from pageglean.comparison.currencies import is_shared, meant_by, of_language
from pageglean.comparison.kinds import called, settled_concepts
from pageglean.comparison.labels import read_label
from pageglean.comparison.quantities import read_quantity
from pageglean.comparison.units import unit_named
from pageglean.page.blocks_hints import Hint

MARKED_UP, GUESSED = 0.95, 0.7
_PRICES = ("price", "rent")
_NEIGHBOURS = (Hint.NAMED_OTHERS | Hint.LINK).value


class Pairing:
    """`shown` has the pair of each reading, or None once it is dropped."""

    def __init__(
        self,
        around: Surroundings,
        readings: Sequence[Reading],
        pairs: Sequence[Pair],
        language: str,
    ) -> None:
        self._around = around
        self._readings, self._language = readings, language
        self._shown: list[Pair | None] = list(pairs)
        self._added: list[Pair] = []

    def pairs(self) -> list[Pair]:
        return [pair for pair in (*self._shown, *self._added) if pair]

    def add_claim(self, claim: Claim) -> None:
        if claim.reading:
            place = next(n for n, reading in enumerate(self._readings) if reading is claim.reading)
            self._mark(place, claim.fact)
        elif claim.value is None:
            self._add_unseen(claim.fact, claim.text)
        else:
            stretch = (claim.label or claim.value)[0], claim.value[1]
            for place in self._overlapping(stretch):
                if self._is_within(place, stretch):
                    self._shown[place] = None
            is_free = not any(self._shown[place] for place in self._overlapping(stretch))
            label = claim.label if is_free else None
            self._add(claim.fact, claim.text, claim.value, min(claim.weight, MARKED_UP), label)

    def add_price(self, price: Price | None, markup: Markup) -> None:
        offers = markup.offers
        for place, reading in enumerate(self._readings):
            if self._is_a_price(place) and self._around.is_under_others(reading.value[0]):
                self._shown[place] = None
        if price:
            self._place("Price", price.tag, price.chance)
            if price.former:
                self._place("List price", price.former, price.chance)
            self._drop_other_prices(price, is_one_product=bool(markup.kind))
            sign = price.tag.sign
            currency = meant_by(sign, offers.currency, of_language(self._around.declared_language))
            # A Canadian site's `$` would be taken as Canadian.
            is_stated = currency != meant_by(sign) or currency == offers.currency == "USD"
            if is_shared(sign) and is_stated and not re.search("[A-Z]{3}", price.tag.text):
                self._add_unseen("Currency", currency)
        elif offers.prices and not any(map(self._is_a_price, range(len(self._shown)))):
            self._add_unseen("Price", offers.written(offers.prices))
        paid = price.tag.quantity.upper if price else max(offers.prices, default=0)
        former = [amount for amount in offers.former_prices if amount > paid > 0]
        if len(former) == 1 and not (price and price.former):
            self._add_unseen("List price", offers.written(former))

    def add_self_naming(self, name: str, value: Stretch) -> None:
        """Unless a label gives the attribute already, or the text is another label's value."""
        meant = read_label(name).name
        is_given = any(
            meant in (read_label(p.attribute).name, read_label(p.concept).name)
            for p in self.pairs()
        )
        if not is_given and not any(True for _ in self._overlapping(value)):
            text, spans = self._around.shown(*value), self._around.spans(*value)
            concept = "" if name in settled_concepts() else name
            self._added.append(Pair(name, text, "inferred", GUESSED, (), spans, concept=concept))

    def _place(self, fact: str, tag: Tag, chance: float) -> None:
        stretch = tag.start, tag.end
        for place in self._overlapping(stretch):
            pair = self._shown[place]
            if pair is None or pair.subject:
                return None
            sign = unit_named(pair.attribute, "money")
            if self._is_within(place, stretch) or (sign and sign.kind == "money"):
                # The finder took the currency for a label.
                self._shown[place] = None
                continue
            quantity = read_quantity(
                pair.value, read_label(pair.attribute).hint._replace(kind="money")
            )
            if quantity and quantity.bounds() == tag.quantity.bounds():
                if fact == "List price" or _may_head_the_row(pair.attribute):
                    return self._mark(place, fact)
            elif fact == "Price" and read_label(pair.attribute).name in _PRICES:
                spans = self._around.spans(*stretch)
                self._shown[place] = replace(pair, value=tag.text, value_spans=spans)
                return self._mark(place, fact)
        return self._add(fact, tag.text, stretch, chance)

    def _drop_other_prices(self, price: Price, is_one_product: bool) -> None:
        """A neighbour's price, or a struck-out one, is no fact of this page's subject."""
        around = self._around
        for place, (reading, pair) in enumerate(zip(self._readings, self._shown, strict=True)):
            if pair is None or pair.concept in settled_concepts() or not self._is_a_price(place):
                continue
            block, hint = reading.value[0], read_label(pair.attribute).hint
            quantity = read_quantity(pair.value, hint)
            if not quantity or quantity.bounds() == price.tag.quantity.bounds():
                continue
            is_elsewhere = around.own_hints(block) & _NEIGHBOURS
            is_rival = is_one_product and quantity.qualifiers <= price.tag.quantity.qualifiers
            if is_elsewhere or is_rival or around.is_struck(block):
                self._shown[place] = None

    def _is_a_price(self, place: int) -> bool:
        pair = self._shown[place]
        if pair is None or pair.subject or (label := read_label(pair.attribute)).name != "price":
            return False
        return read_quantity(pair.value, label.hint) is not None

    def _overlapping(self, stretch: Stretch) -> Iterator[int]:
        for place, reading in enumerate(self._readings):
            start, end = self._around.extent(*reading.value)
            if self._shown[place] and start < stretch[1] and stretch[0] < end:
                yield place

    def _is_within(self, place: int, stretch: Stretch) -> bool:
        reading = self._readings[place]
        ends = (*self._around.extent(*reading.label), *self._around.extent(*reading.value))
        return stretch[0] <= min(ends) and max(ends) <= stretch[1] + 1

    def _mark(self, place: int, fact: str) -> None:
        if pair := self._shown[place]:
            self._shown[place] = replace(pair, concept=called(fact, self._language))

    def _add(
        self, fact: str, text: str, value: Stretch, confidence: float, label: Stretch | None = None
    ) -> None:
        name, around = called(fact, self._language), self._around
        confidence = round(max(confidence, GUESSED), 3)
        pair = Pair(name, text, "inferred", confidence, (), around.spans(*value), concept=name)
        if label:
            shown, spans = around.shown(*label), around.spans(*label)
            pair = replace(pair, attribute=shown, origin="page", attribute_spans=spans)
        self._added.append(pair)

    def _add_unseen(self, fact: str, text: str) -> None:
        name = called(fact, self._language)
        self._added.append(Pair(name, text, "markup", MARKED_UP, concept=name))


def _may_head_the_row(label: str) -> bool:
    """The finder may take a product's name for the label of its price."""
    return (
        len(label) <= 12 or re.search("price|fee|cost|rent|価格|料|費", label.lower()) is not None
    )
