"""The price to pay, among all the amounts that a page and its markup give."""

import json

import pytest

from pageglean.comparison.table import rows_of
from support.things import (
    NAME,
    cases,
    columns,
    numbers,
    offer,
    page,
    script,
    shop,
    table,
    tag,
)


@pytest.mark.parametrize(
    ("written", "number", "unit"),
    [
        ("€ 1.249,00", 1249, "EUR"),
        ("1.249 €", 1249, "EUR"),
        ("1&nbsp;379,00&nbsp;€", 1379, "EUR"),
        ("49€<sup>99</sup>", 49.99, "EUR"),
        ("€ 49,-", 49, "EUR"),
        (",75 €", 0.75, "EUR"),
        ("<span>1 299</span><sup>95</sup><span> €</span>", 1299.95, "EUR"),
        ("CHF 1'299.00", 1299, "CHF"),
        ("<span>CHF</span> <span>89.–</span>", 89, "CHF"),
        ("$249<sup>99</sup>", 249.99, "USD"),
        ("<sup>$</sup>249<sup>.99</sup>", 249.99, "USD"),
        ("$249.99<sup>1</sup>", 249.99, "USD"),
        ("$249*", 249, "USD"),
        ('<b>$</b><b>1,319</b><span class="fraction">95</span>', 1319.95, "USD"),
        ('<div>£\n   \n 19</div><div class="pence">50</div>', 19.5, "GBP"),
        ("$25 CAD", 25, "CAD"),
        ("USD 25.50", 25.5, "USD"),
        ("12 990 Kč", 12990, "CZK"),
        ("129 900 Ft", 129900, "HUF"),
        ("45 990 ₽", 45990, "RUB"),
        ("Rp 1.250.000", 1250000, "IDR"),
        ("R 1 299.00", 1299, "ZAR"),
        ("2.490.000₫", 2490000, "VND"),
        ("₺1.249,90", 1249.9, "TRY"),
        ("KWD 12.500", 12.5, "KWD"),
        ("Rs. 1,23,456", 123456, "INR"),
        ("₹ 1.25 Cr", 12_500_000, "INR"),
        ("459,000원", 459000, "KRW"),
        ("4万4800円", 44800, "JPY"),
        ("＄２４９", 249, "USD"),
        ("$25 per month", 25, "USD/month"),
        ("£450 pw (£1,950 pcm)", 450, "GBP/week"),
        ("$249.00 with free delivery", 249, "USD"),
    ],
)
def test_money_is_read_as_the_world_writes_it(written, number, unit):
    assert numbers(shop(tag(written)))["Price"] == (number, unit)


@cases(
    ("html", "site", "unit"),
    by_site=(shop(tag("4 995 kr")), "shop.example.se", "SEK"),
    by_language=(shop(tag("4 995 kr"), lang="nb"), "shop.example", "NOK"),
    unsaid=(shop(tag("4 995 kr")), "shop.example", "kr"),
    by_markup=(shop(tag("$4,995"), head=script(offers=offer(4995, "AUD"))), "a.example", "AUD"),
    markup_over_site=(shop(tag("$4,995"), head=script(offers=offer(4995))), "example.ca", "USD"),
    pesos=(shop(tag("$4.995")), "shop.example.ar", "ARS"),
    yuan=(shop(tag("¥4995"), lang="zh-CN"), "shop.example", "CNY"),
)
def test_a_shared_sign_is_the_currency_of_its_page(html, site, unit):
    assert numbers(html, site)["Price"] == (4995, unit)


@cases(
    "offered",
    struck="<p>Price: <del>$329.00</del> $279.00</p>",
    struck_by_style=tag('<span style="text-decoration:line-through">$329.00</span> $279.00'),
    named='<span class="price-old">$329.00</span> <span class="price">$279.00</span>',
    was_and_now=tag("Was $329.00 Now $279.00"),
    now_and_was=tag("$279.00 <small>(was $329.00)</small>"),
    regular="<p>Regular price $329.00</p><p>Sale price $279.00</p>",
    saving=tag("Save $50.00") + tag("$279.00") + tag("RRP $329.00"),
    labelled=table(List_Price="$329.00", Price="$279.00", You_Save="$50.00 (15%)"),
    stale_markup=tag("<s>$329.00</s> $279.00") + script(offers=offer("329.00")),
)
def test_the_price_is_the_one_to_pay_and_the_old_one_is_a_fact_of_its_own(offered):
    found = numbers(shop(offered))
    assert (found["Price"], found["List price"]) == ((279, "USD"), (329, "USD"))


CARDS = "".join(f'<li><a href="/">Steel milk jug {n}</a><p>Price: ${n}4.00' for n in (1, 2, 3))
NEIGHBOURS = f"<section><h2>Customers also bought</h2><ul>{CARDS}</ul></section>"


@cases(
    "html",
    instalments=shop("<p>4 payments of $69.75</p>" + tag("$279.00") + "<p>or $24/mo</p>"),
    delivery=shop("<p>Free shipping over $50</p><p>$279.00</p><p>+ $5.99 delivery</p>"),
    neighbours=shop(tag("$279.00")).replace("</main>", NEIGHBOURS),
    stale_markup=shop(tag("$279.00"), head=script(offers=offer("299.00"))),
)
def test_no_other_amount_passes_for_the_price(html):
    [row] = [row for row in rows_of(columns(html)) if row.name == "price"]
    assert [pair.value for pair in row.cells[0].pairs] == ["$279.00"]


@cases(
    "html",
    sold_out=shop("<p>Sold out</p>").replace("</main>", NEIGHBOURS),
    article=page("<p>We paid $279 for ours, and think that it has been worth every cent.</p>"),
    list_of_goods=page(f"<ul>{CARDS * 2}</ul>".replace("Price: ", ""), title="Milk jugs"),
    advert=shop("", head=script(offers=offer(14)).replace(NAME, "Steel milk jug")),
)
def test_a_page_without_a_price_gets_none(html):
    assert "Price" not in numbers(html)


def test_a_price_keeps_its_tax_note():
    html = page(
        tag("¥1,980<small>（税込）</small>") + table(素材="鋼", 容量="350ml"), "マグカップ", "ja"
    )
    [row] = [row for row in rows_of(columns(html)) if row.name == "price"]
    assert (row.attribute, row.cells[0].qualifiers) == ("価格", ["tax included"])


GRAPH = [
    {"@type": "Product", "name": NAME, "offers": {"@id": "#o"}},
    {"@id": "#o", **offer({"@value": "184.50"})},
]
SPECIFIED = [offer(200, priceType="https://schema.org/ListPrice"), offer("184,50")]


@cases(
    "markup",
    cdata=script(offers=offer(184.5), wrap="/*<![CDATA[*/{}/*]]>*/"),
    comment=script(offers=offer(184.5), wrap="<!--\n{}\n-->"),
    trailing_comma=script(offers=offer(184.5), wrap="[{},]"),
    subtype=script("http://schema.org/ProductModel", offers=offer("$184.50")),
    references=f'<script type="application/ld+json">{json.dumps({"@graph": GRAPH})}</script>',
    specification=script(offers={"priceSpecification": SPECIFIED}),
    nested=script("ProductGroup", hasVariant=[{"offers": {"offers": [offer(184.5)]}}]),
    microdata='<div itemscope itemtype="https://schema.org/Product">'
    f'<meta itemprop="name" content="{NAME}">'
    '<div hidden itemprop="offers" itemscope><i itemprop="price">184.50</i>'
    '<meta itemprop="priceCurrency" content="USD"></div></div>',
    rdfa=f'<div typeof="schema:Product"><meta property="schema:name" content="{NAME}">'
    '<div property="schema:offers" typeof="schema:Offer">'
    '<meta property="schema:price" content="184.50">'
    '<meta property="schema:priceCurrency" content="USD"></div></div>',
    open_graph='<meta property="product:price:amount" content="184.50">'
    '<meta property="product:price:currency" content="USD">',
)
def test_every_form_of_markup_gives_its_price(markup):
    assert numbers(shop(markup))["Price"] == (184.5, "USD")


def test_variants_that_only_the_markup_prices_give_a_range():
    html = shop(script(offers=[offer(30), offer(20), offer(25)]))
    [cell] = next(row.cells for row in rows_of(columns(html)) if row.name == "price")
    assert (cell.number, cell.upper) == (20, 30)
