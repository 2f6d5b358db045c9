"""Made-up pages, for what the real ones show too seldom: savings, instalments and bare markup."""

import random
from collections.abc import Callable, Iterator

Money = Callable[[float], str]

_NAMES = (
    "Alder desk lamp",
    "Brook kettle",
    "Fenwick rain jacket",
    "Tern trail shoe",
    "Oriel chair",
)
_MONEY = ("${:,.2f}", "£{:,.2f}", "€{:,.2f}", "{:.2f} €", "${:,.0f}", "CHF {:.2f}", "{:.0f} kr")
_CURRENT = (
    *["{}"] * 8,
    "Now {}",
    "Price: {}",
    "Sale price {}",
    "{} incl. VAT",
    "From {}",
    "Only {}",
)
_PERIODS = ("{} per month", "{}/year", "{} pcm", "{} per night")
_FORMER = ("Was {}", "RRP {}", "List price: {}", "Regular price {}", "Compare at {}", "UVP {}")
_FORMER_MARKED = ("<s>{}</s>", "<del>{}</del>", '<span class="old-price">{}</span>')
_SAVINGS = ("Save {}", "You save {}", "{} off", "-{}")
_INSTALMENTS = ("or 4 payments of {}", "{}/mo with financing", "As low as {} a month", "4x {}")
_DELIVERY = (
    "Free delivery over {}",
    "+ {} shipping",
    "Delivery: {}",
    "Free returns on orders of {}",
)
_EXTRAS = ("Add a 2-year protection plan for {}", "Deposit {}", "Get a {} gift card", "{} / kg")
_OTHERS = ("You may also like", "Customers also bought", "Related products", "Goes with this")
_PROSE = "<p>It is made to last, and is easy to take apart for cleaning or for repair at home.</p>"


def made_up_shops(count: int) -> Iterator[tuple[str, float | None]]:
    """Each page's HTML, and its price if it offers one thing."""
    chance = random.Random(1)
    for _ in range(count):
        money, name = chance.choice(_MONEY).format, chance.choice(_NAMES)
        price = float(chance.randrange(12, 900))
        body, is_offer = chance.choices(
            [(_offer, True), (_listing, False), (_article, False), (_no_price, False)],
            [14, 2, 2, 2],
        )[0]
        html = f"<title>{name}</title><main>{body(chance, money, name, price)}</main>"
        yield html, price if is_offer else None


def _line(chance: random.Random, text: str, is_named: bool) -> str:
    tag = chance.choice(("p", "div"))
    return f'<{tag} class="price">{text}</{tag}>' if is_named else f"<{tag}>{text}</{tag}>"


def _offer(chance: random.Random, money: Money, name: str, price: float) -> str:
    is_named, former = chance.random() < 0.5, price + chance.randrange(3, int(price))
    wording = chance.choice(_PERIODS if chance.random() < 0.1 else _CURRENT)
    amounts = [wording.format(money(price))]
    if chance.random() < 0.5:
        wording = chance.choice(_FORMER + _FORMER_MARKED)
        amounts.insert(chance.randrange(2), wording.format(money(former)))
        if chance.random() < 0.5:
            amounts.append(chance.choice(_SAVINGS).format(money(former - price)))
    if chance.random() < 0.4:
        amounts = [" ".join(f"<span>{amount}</span>" for amount in amounts)]
    lines = [_line(chance, amount, is_named) for amount in amounts]
    for wordings, amount in ((_INSTALMENTS, price / 4), (_DELIVERY, 50), (_EXTRAS, 9)):
        if chance.random() < 0.3:
            line = _line(chance, chance.choice(wordings).format(money(amount)), False)
            lines.insert(chance.choice((0, len(lines), len(lines))), line)
    heading = f"<h1>{name}</h1>{_PROSE * chance.choice((0, 0, 0, 1))}"
    parts = [heading, "".join(lines)][:: -1 if chance.random() < 0.1 else 1]
    button = "<button>Add to cart</button>" * (chance.random() < 0.6)
    others = _others(chance, money) * (chance.random() < 0.5)
    return "".join(parts) + button + _PROSE * 3 + others


def _cards(chance: random.Random, money: Money, count: int) -> str:
    is_named, picture = chance.random() < 0.6, "<img>" * chance.randrange(2)
    cards = (
        f'<li>{picture}<a href="/">{chance.choice(_NAMES)} {number}</a>'
        f"{_line(chance, money(chance.randrange(5, 900)), is_named)}</li>"
        for number in range(count)
    )
    return f"<ul>{''.join(cards)}</ul>"


def _others(chance: random.Random, money: Money) -> str:
    cards = _cards(chance, money, chance.randrange(1, 6))
    return f"<section><h2>{chance.choice(_OTHERS)}</h2>{cards}</section>"


def _listing(chance: random.Random, money: Money, name: str, price: float) -> str:
    return f"<h1>{name}</h1>{_cards(chance, money, chance.randrange(4, 12))}"


def _article(chance: random.Random, money: Money, name: str, price: float) -> str:
    title = f"{name} under {money(price)}" if chance.random() < 0.5 else name
    return f"<h1>{title}</h1>{_PROSE.replace('at home', f'for {money(price)}')}{_PROSE * 4}"


def _no_price(chance: random.Random, money: Money, name: str, price: float) -> str:
    delivery = _line(chance, chance.choice(_DELIVERY + _EXTRAS).format(money(50)), False)
    return f"<h1>{name}</h1><p>Sold out</p>{delivery}{_PROSE}{_others(chance, money)}"
