"""The facts that people decide on, from a page's HTML to the numbers in its column."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.extraction import extract
from pageglean.comparison.facts import read_facts
from pageglean.comparison.kinds import IN_JAPANESE, settled_concepts
from pageglean.comparison.labels import read_label
from pageglean.comparison.table import columns_of, rows_of
from pageglean.page.html_reader import read_html

NAME = "Halden Duo espresso machine"
PROSE = "<p>It stands on a quiet shelf, and has been looked after with care for many years.</p>"


def table(**pairs):
    rows = (f"<tr><th>{name.replace('_', ' ')}<td>{value}" for name, value in pairs.items())
    return f"<table>{''.join(rows)}</table>"


SPECS = table(Brand="Halden", Colour="Graphite", Material="Steel", Warranty="2 years")


def page(body, title=NAME, lang="en", head=""):
    return f'<html lang="{lang}"><title>{title}</title>{head}<main><h1>{title}</h1>{body}</main>'


def shop(offer, **options):
    return page(f"{offer}<button>Add to basket</button>{PROSE}{SPECS}", **options)


def tag(price):
    return f'<div class="price">{price}</div>'


def script(kind="Product", wrap="{}", **properties):
    item = json.dumps({"@type": kind, "name": NAME, **properties})
    return f'<script type="application/ld+json">{wrap.format(item)}</script>'


def offer(price, currency="USD", **more):
    return {"@type": "Offer", "price": price, "priceCurrency": currency, **more}


def columns(html, site="shop.example"):
    return columns_of([read_facts(extract(read_html(html)).pairs, site)])


def numbers(html, site="shop.example"):
    """By the English name of each row that has a number."""
    names = {read_label(fact).name: fact for fact in reversed(IN_JAPANESE)}
    return {
        names.get(row.name, row.name): (cell.number, row.unit)
        for row in rows_of(columns(html, site))
        for cell in row.cells
        if cell and cell.number is not None
    }


def cases(names, **by_id):
    return pytest.mark.parametrize(names, by_id.values(), ids=by_id)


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


def rated(score, **more):
    return script(aggregateRating={"ratingValue": score, "reviewCount": 212, **more})


@cases(
    ("shown", "rating"),
    words=("<p>4.6 out of 5 stars</p>", (4.6, "/5")),
    votes=("<p><b>4.6</b> (212 reviews)</p>", (4.6, "/5")),
    class_name=('<span class="rating-value">4.6</span>', (4.6, "/5")),
    picture=('<i role="img" aria-label="Rated 4.6 out of 5"></i>', (4.6, "/5")),
    german=("<p>4,6 von 5 Sternen</p>", (4.6, "/5")),
    japanese=("<p>5つ星のうち4.6</p>", (4.6, "/5")),
    out_of_ten=("<p><span>8.8</span><span>/10</span></p>", (8.8, "/10")),
    markup=(rated("4.6"), (4.6, "/5")),
    scale_in_markup=('<b class="score">4.6</b>' + rated(4.6, bestRating=10), (4.6, "/10")),
    finer_markup=("<p>4.6 out of 5</p>" + rated(4.5712), (4.57, "/5")),
    stale_markup=("<p>4.6 out of 5</p>" + rated(4.2), (4.6, "/5")),
    photographs=("<p>1/5</p>", None),
    nobody_voted=(rated(5, reviewCount=0), None),
)
def test_a_rating_has_its_scale(shown, rating):
    assert numbers(shop(tag("$249") + shown)).get("Rating") == rating


def test_one_reviewers_stars_are_not_the_rating_and_reviewers_are_not_columns():
    reviews = "".join(
        f"<h3>{name}</h3><p>{stars} out of 5 stars</p>" + table(Age=age, Uses_it=use, Skill=stars)
        for name, stars, age, use in (("Imke", 2, 34, "Daily"), ("Tomas", 4, 51, "Weekly"))
    )
    html = shop(tag("$249")).replace("</main>", f"<h2>Reviews</h2>{reviews}")
    assert "Rating" not in numbers(html)
    assert len(columns(html)) == 1


HOME = {"Bedrooms": (4, ""), "Bathrooms": (2, ""), "Floor area": (185, "m²")}


@cases(
    "figures",
    one_line="<p>4 beds · 2 baths · 185 m²</p>",
    commas="<p>4 bd, 2 ba, 185 sqm</p>",
    items="<ul><li>4 Bedrooms<li>2 Bathrooms<li>185 m<sup>2</sup><li>600 m² plot</ul>",
    captions="<div><p>4<p>beds</div><div><p>2<p>baths</div><div><p>185<p>m²</div>",
    labels_above="<div><p>Beds<p>4</div><div><p>Baths<p>2</div><div><p>Size<p>185 m²</div>",
    table=table(Plot="600 m²", Bedrooms=4, Bathrooms=2, Size="185 m²"),
    german=table(Grundstück="600 m²", Wohnfläche="ca. 185 m²", Schlafzimmer=4, Badezimmer=2),
    french="<ul><li>6 pièces<li>4 chambres<li>2 salles de bain<li>185 m²<li>Terrain 600 m²</ul>",
    spanish="<ul><li>185 m² construidos<li>4 hab.<li>2 baños</ul>",
    italian="<ul><li>4 camere da letto<li>2 bagni<li>185 mq</ul>",
    dutch="<ul><li>185 m² wonen<li>600 m² perceel<li>4 slaapkamers<li>2 badkamers</ul>",
    joined="<ul><li><b>4</b>bed<li><b>2</b>bath<li><b>185</b>sqm<li><b>0.25</b>acre lot</ul>",
    caption_below="<div><p>185 m²<p>Wohnfläche ca.</div><div><p>600 m²<p>Grundstück ca.</div>"
    "<dl><dt>Schlafzimmer<dd>4<dt>Badezimmer<dd>2</dl>",
    others_in_the_building=table(Quartos=4, Banheiros=2, Metragem="185 m²")
    + "<ul><li>1 dormitório<li>2 dormitórios<li>3 dormitórios</ul>",
    colons="<p>Beds: 4 Baths: 2 Living area: 185 m² Lot size: 600 m²</p>",
    icons='<ul><li class="beds"><img>4<li class="stat-baths"><img><b>2</b><li>185 m²</ul>',
    chinese="<p>4室2厅2卫</p><p>185平米</p>",
)
def test_a_home_names_its_own_figures(figures):
    found = numbers(page(tag("€485,000") + figures + PROSE, "12 Alder Road, Millbrook"))
    assert {fact: found.get(fact) for fact in HOME} == HOME
    assert found["Price"] == (485_000, "EUR")


def test_the_title_fills_a_gap_that_the_page_leaves():
    html = page(f"{tag('£485,000')}<p>2 baths</p>{PROSE}", "Alder Road")
    found = numbers(html.replace("<title>", "<title>Three bedroom house for sale, "))
    assert (found["Bedrooms"], found["Bathrooms"]) == ((3, ""), (2, ""))


def test_similar_homes_lend_no_figures():
    others = '<h2>Similar homes</h2><ul><li><a href="/">Elm Row</a> 2 beds 1 bath 700 sqft</ul>'
    found = numbers(page(f"{tag('$485,000')}<p>4 beds 2.5 baths</p>{PROSE}{others}", "Alder Road"))
    assert (found["Bedrooms"][0], found["Bathrooms"][0], found.get("Floor area")) == (4, 2.5, None)


def test_a_japanese_flat_names_its_layout_and_its_walk():
    body = tag("4,980万円") + "<ul><li>3LDK<li>72.5㎡<li>青葉線「若竹」駅 徒歩5分</ul>"
    html = page(body + table(築年月="H22/7/1", 構造="RC造", 所在階="5階"), "若竹ハイツ", "ja")
    found = numbers(html)
    assert (found["Price"], found["Floor area"]) == ((49_800_000, "JPY"), (72.5, "m²"))
    assert (found["Walk to station"], int(found["Year built"][0])) == ((5, "min"), 2010)
    rows = {row.attribute: row.cells[0].pairs[0].value for row in rows_of(columns(html))}
    assert rows["間取り"] == "3LDK"


@cases(
    "details",
    line="<p>483 pages, Paperback</p><p>First published May 26, 1989</p>",
    shop=table(Publisher="Fenwick (May 26, 1989)", Language="English", Paperback="483 pages"),
    library=table(Published="1989", Description="xii, 483 p. ; 24 cm", Language="English"),
    german=table(Seitenzahl=483, Erscheinungsdatum="26. Mai 1989", Sprache="Deutsch"),
    japanese=table(発売日="1989/5/26", 言語="日本語", 文庫="483ページ"),
)
def test_a_book_has_its_pages_and_its_year(details):
    found = numbers(
        page(details + PROSE + table(Author="Imke Varrow", ISBN="9780000000002"), "Salt")
    )
    assert (found["Pages"], int(found["Release date"][0])) == ((483, ""), 1989)


@cases(
    "details",
    bare="<ul><li>2010<li>PG-13<li>2h 15m</ul>",
    french="<p>21 juillet 2010 en salle | 2h 15min | Drame</p>",
    labelled=table(Year=2010, Length="135 min", Country="Iceland"),
    markup=script("Movie", duration="PT2H15M", datePublished="2010-07-16"),
)
def test_a_film_has_its_running_time_and_its_year(details):
    head = '<meta property="og:type" content="video.movie">'
    found = numbers(page(details + PROSE, head=head))
    assert found["Running time"] in ((2.25, "h"), (135, "min"))
    assert int(found["Release date"][0]) == 2010


def test_a_recipe_shows_some_facts_and_marks_up_the_rest():
    markup = script(
        "Recipe",
        totalTime="PT90M",
        recipeYield=["4", "4 bowls"],
        nutrition={"calories": "420 calories"},
        recipeIngredient=["1 onion", "200 g barley"],
    )
    html = page(f"{markup}<p>Serves 6</p>{PROSE}")
    assert numbers(html) == {
        "Servings": (6, ""),
        "Total time": (1.5, "h"),
        "Calories": (420, "kcal"),
    }
    assert "1 onion\n200 g barley" in [fact.pair.value for fact in columns(html)[0].facts]


def test_a_sum_stands_in_for_a_missing_total_and_says_so():
    html = page(table(Prep="15 mins", Cook="1 hr", Serves=4) + PROSE, "Barley stew")
    [row] = [row for row in rows_of(columns(html)) if row.name == "totaltime"]
    assert (row.attribute, row.cells[0].number, row.unit) == ("Prep + cook time", 75, "min")


def test_the_pages_ontology_names_a_count_that_no_list_has():
    details = table(Make="Halden", Engine="2.0 L", Transmission="Manual", Horsepower="150 hp")
    html = page(f"{tag('$21,500')}<ul><li>5 seats<li>3 owls</ul>{details}", "Halden Tern")
    assert [name for name, found in numbers(html).items() if found[1] == ""] == ["seat"]


def test_a_shown_value_is_highlighted_where_it_stands():
    snapshot = read_html(page(tag("\n  $\n  485,000 ") + "<p>4\n beds | 2 baths</p>", "Alder Road"))
    texts = {
        pair.attribute: "".join(
            snapshot.nodes[s.node].text[s.start : s.end] for s in pair.value_spans
        )
        for pair in extract(snapshot).pairs
    }
    assert (texts["Price"], texts["Bedrooms"]) == ("$\n  485,000", "4\n beds")


def test_both_names_of_a_fact_share_a_row():
    assert [f for f, ja in IN_JAPANESE.items() if read_label(f).name != read_label(ja).name] == []
    assert settled_concepts()["価格"] == settled_concepts()["Price"]


PIECES = (
    "<p> <b> </b> <sup> </sup> <s> <h2> <li> <td> <table> 4 99 1,299 2010 . , - / ( ) : $ € ￥"
    " kr CHF 万 円 beds baths pages m² h min stars Price Rating Serves 徒歩 分 3LDK May \u200b \xa0"
)
JSON = st.recursive(
    st.sampled_from([None, True, 0, 4.5, "", "PT1H", "1.299", "1e999", NAME, "#o", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["@id", "@value", "price", "ratingValue", "value"]), inner
        )
    ),
    max_leaves=4,
)
PROPERTIES = "offers aggregateRating totalTime weight address nutrition additionalProperty"


@settings(deadline=None, max_examples=150, derandomize=True)
@given(
    st.lists(st.sampled_from([*PIECES.split(" "), " "]), max_size=25).map("".join),
    st.sampled_from(["Product", "House", "Recipe", "Movie", "Book"]),
    st.dictionaries(st.sampled_from(PROPERTIES.split()), JSON, max_size=3),
)
def test_any_page_gives_values_that_lie_in_its_text(body, kind, properties):
    snapshot = read_html(page(body, head=script(kind, **properties)))
    for pair in extract(snapshot).pairs:
        assert pair.value
        assert bool(pair.value_spans) == (pair.origin != "markup")
        assert all(s.start < s.end <= len(snapshot.nodes[s.node].text) for s in pair.value_spans)
