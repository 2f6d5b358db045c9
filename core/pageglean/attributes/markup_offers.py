"""The prices in a page's markup."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pageglean.attributes.markup_items import Item, Items
from pageglean.comparison.currencies import CODES
from pageglean.comparison.quantities import Hint, read_quantity

_PLAIN_AMOUNT = re.compile(r"\d{1,12}(?:\.\d+)?")
_AMOUNT = re.compile(r"\d(?:[\d.,' ]*\d)?")
_FORMER = re.compile("ListPrice|Strikethrough|MSRP|SRP", re.IGNORECASE)
_PERIODS = {"HUR": "/hour", "DAY": "/day", "WEE": "/week", "MON": "/month", "ANN": "/year"}
_PERIODS |= {period[1:].upper(): period for period in _PERIODS.values()}
_DEEPEST = 3
_MOST_OFFERS = 300


@dataclass(slots=True)
class Offers:
    prices: list[float] = field(default_factory=list)
    """One for each variant or seller that has its own."""
    former_prices: list[float] = field(default_factory=list)
    currency: str = ""
    period: str = ""
    availability: str = ""

    def written(self, prices: Sequence[float]) -> str:
        """One amount, or the range of several."""
        ends = dict.fromkeys((min(prices), max(prices)))
        amounts = "–".join(f"{end:.2f}".removesuffix(".00") for end in ends)
        return f"{amounts} {self.currency}".rstrip() + self.period


def read_offers(items: Items, things: Sequence[Item], metadata: Mapping[str, str]) -> Offers:
    """Of the items for one thing, the first that has a price counts. Open Graph comes last."""
    offers = Offers()
    for thing in things:
        for _, offer in zip(range(_MOST_OFFERS), _offers_in(items, thing, _DEEPEST), strict=False):
            _add_offer(offers, items, offer)
        if offers.prices:
            break
    if not offers.prices:
        _add_open_graph(offers, metadata)
    offers.currency = offers.currency or _code(_open_graph(metadata, "price:currency"))
    return offers


def _offers_in(items: Items, item: Item, depth: int) -> Iterator[Item]:
    yield item
    for name in ("offers", "priceSpecification", "hasVariant") if depth else ():
        for part in items.parts(item, name):
            yield from _offers_in(items, part, depth - 1)


def _add_offer(offers: Offers, items: Items, offer: Item) -> None:
    currency = _code(items.text(offer, "priceCurrency"))
    offers.currency = offers.currency or currency
    if currency not in ("", offers.currency):
        return
    offers.availability = offers.availability or items.text(offer, "availability")
    is_former = _FORMER.search(items.text(offer, "priceType"))
    prices = offers.former_prices if is_former else offers.prices
    ends = ("price",) if items.text(offer, "price") else ("lowPrice", "highPrice")
    for amount in filter(None, (_amount(items.text(offer, name)) for name in ends)):
        prices += [amount] * (amount not in prices)
        for measured in (offer, *items.parts(offer, "referenceQuantity")):
            unit = items.text(measured, "unitCode", "unitText").upper()
            offers.period = offers.period or _PERIODS.get(unit, "")


def _add_open_graph(offers: Offers, metadata: Mapping[str, str]) -> None:
    sale, usual, original = (
        _amount(_open_graph(metadata, f"{name}:amount"))
        for name in ("sale_price", "price", "original_price")
    )
    if price := sale or usual:
        offers.prices = [price]
        offers.former_prices = [former for former in (original or usual,) if former > price]
    offers.availability = offers.availability or _open_graph(metadata, "availability")


def _open_graph(metadata: Mapping[str, str], name: str) -> str:
    return metadata.get(f"product:{name}") or metadata.get(f"og:{name}", "")


def _code(text: str) -> str:
    return code if (code := text.strip().upper()) in CODES else ""


def _amount(text: str) -> float:
    """Zero for none. The standard asks for `1299.00`, but shops write what they show."""
    if _PLAIN_AMOUNT.fullmatch(text) and not re.fullmatch(r"[1-9]\d{0,2}\.\d\d[1-9]", text):
        return float(text)
    amounts = _AMOUNT.findall(text)
    quantity = read_quantity(f"{amounts[0]} EUR", Hint("money")) if len(amounts) == 1 else None
    return quantity.number if quantity else 0
