"""Kinds, concepts, and values that the page shows with no label."""

import json

import pytest

from pageglean.attributes.experience import Experience
from pageglean.attributes.extraction import extract
from pageglean.attributes.pair import Extraction
from pageglean.page.html_reader import read_html

SPECS = (
    "<table><tr><th>CPU<td>Intel Core i5<tr><th>RAM<td>16 GB DDR5<tr><th>Weight (approx.)<td>1.2 kg"
    "<tr><th>Battery weight<td>0.2 kg<tr><th>Memory installed<td>16 GB"
    "<tr><th>OS<td>Windows 11</table>"
)
KETTLE = {
    "@type": "Product",
    "name": "Brook Kettle",
    "brand": {"@type": "Brand", "name": "Hearthware"},
    "sku": "BK-17",
    "offers": [{"price": "1249.50", "priceCurrency": "GBP"}],
}
KETTLE_PAGE = (
    "<p>Hearthware</p><h1>Brook Kettle</h1><p><s>£1,400</s> <b>£1,249<sup>.50</sup></b></p>"
)


def script(item):
    text = item if isinstance(item, str) else json.dumps(item)
    return f'<script type="application/ld+json">{text}</script>'


def of_origin(html, origin):
    return {p.attribute: p.value for p in extract(read_html(html)).pairs if p.origin == origin}


def test_a_page_gets_its_kind_and_pairs_get_their_ontology_attribute():
    found = extract(read_html(f"<h1>Aster 14</h1>{SPECS}"))
    concepts = {pair.attribute: pair.concept for pair in found.pairs}
    assert found.kind == "pc"
    assert (concepts["CPU"], concepts["RAM"]) == ("Processor", "Memory")
    assert concepts["Weight (approx.)"].lower() == "weight"
    assert concepts["Battery weight"] == ""
    assert {pair.subject for pair in found.pairs} == {"Aster 14"}


def test_the_hmm_names_a_label_that_the_ontology_does_not_list():
    html = "<h1>Aster 14</h1>" + SPECS.replace("<tr><th>RAM<td>16 GB DDR5", "")
    assert ("Memory installed", "Memory") in [
        (pair.attribute, pair.concept) for pair in extract(read_html(html)).pairs
    ]


def test_the_hmm_names_a_value_that_has_no_label():
    specs = SPECS.replace("<tr><th>CPU<td>Intel Core i5", "")
    html = f"<h1>Aster 14</h1><p>AMD Ryzen 5 with 8 cores</p><p>Loved by students</p>{specs}"
    assert of_origin(html, "inferred") == {
        "Name": "Aster 14",
        "Processor": "AMD Ryzen 5 with 8 cores",
    }


def test_a_price_is_found_past_offers_of_delivery():
    html = f"<h1>Aster 14</h1><p>Free delivery over $50</p><p>$899.00</p>{SPECS}"
    assert of_origin(html, "inferred")["Price"] == "$899.00"


def test_a_price_above_the_name_beats_instalments_and_other_products_below_it():
    html = "<p class=price>$899</p><h1>Aster 14</h1><p>$75 a month</p><p><a href=/>$19</a></p>"
    assert of_origin(html + SPECS, "inferred")["Price"] == "$899"


def test_a_line_in_words_that_no_value_has_gets_no_name():
    html = f"<h1>Aster 14</h1><p>4 Oak 3 Elm Detached</p><p>Limited editions</p>{SPECS}"
    assert of_origin(html, "inferred") == {"Name": "Aster 14"}


def test_the_markup_finds_the_name_under_a_general_heading():
    html = f"<title>Shop: Brook Kettle</title>{script(KETTLE)}<h1>Shop</h1><p>Brook Kettle</p>"
    assert of_origin(html, "inferred") == {"Name": "Brook Kettle"}


def test_a_labelled_name_is_the_subject_and_a_slogan_is_no_name():
    html = "<h1>甘い時間</h1><dl><dt>商号<dd>こだま製菓<dt>設立<dd>1956年<dt>資本金<dd>300万円</dl>"
    assert {(p.origin, p.subject) for p in extract(read_html(html)).pairs} == {
        ("page", "こだま製菓")
    }


def test_a_japanese_price_is_given_once_and_keeps_its_tax():
    html = "<h1>つばめ13</h1><p class=price>98,000円<small>（税込）</small></p>"
    html += "<dl><dt>CPU<dd>Core i5<dt>メモリ<dd>16GB<dt>質量<dd>約900g</dl>"
    inferred = [p.value for p in extract(read_html(html)).pairs if p.origin == "inferred"]
    assert inferred == ["つばめ13", "98,000円（税込）"]


def test_a_postal_address_is_found():
    html = "<h1>食堂こだま</h1><p>〒380-0801 長野県長野市青葉1-2-3</p>"
    html += "<dl><dt>営業時間<dd>11:00〜20:00<dt>定休日<dd>水曜日<dt>席数<dd>24席</dl>"
    assert of_origin(html, "inferred") == {
        "名称": "食堂こだま",
        "住所": "〒380-0801 長野県長野市青葉1-2-3",
    }


def test_markup_names_what_is_shown_and_adds_what_is_not():
    html = script({"@graph": [{"@type": "WebSite"}, KETTLE]}) + KETTLE_PAGE
    expected = {"Brand": "Hearthware", "Name": "Brook Kettle", "Price": "£1,249.50"}
    assert of_origin(html, "inferred") == expected | {"List price": "£1,400"}
    assert of_origin(html, "markup") == {"SKU": "BK-17"}


def test_microdata_counts_as_markup():
    html = (
        '<div itemscope itemtype="https://schema.org/Book"><h1 itemprop=name>The Salt Road</h1>'
        '<p itemprop=author itemscope itemtype="https://schema.org/Person">'
        "<span itemprop=name>Ida Marsh</span></p><meta itemprop=isbn content=9780000000002></div>"
    )
    assert of_origin(html, "inferred") == {"Name": "The Salt Road", "Author": "Ida Marsh"}
    assert of_origin(html, "markup") == {"ISBN": "9780000000002"}


@pytest.mark.parametrize(
    "broken",
    [
        '{"@type": "Product", "name": ',
        "[" * 100_000,
        "1" * 5000,
        '{"@type": [null, {}], "name": 3, "@graph": 7}',
        '{"@type": "Product", "name": {"name": []}, "offers": "x"}',
    ],
    ids=["cut short", "deep", "long number", "odd types", "odd values"],
)
def test_broken_json_ld_costs_nothing_else(broken):
    html = script(KETTLE) + KETTLE_PAGE + SPECS
    assert extract(read_html(script(broken) + html)) == extract(read_html(html))
    assert of_origin(script(broken) + html, "markup") == {"SKU": "BK-17"}


def test_markup_about_something_else_is_ignored():
    html = script(KETTLE) + f"<h1>Aster 14</h1>{SPECS}"
    assert extract(read_html(html)) == extract(read_html(f"<h1>Aster 14</h1>{SPECS}"))


def test_a_site_s_other_pages_tell_labels_from_boilerplate():
    class Site(Experience):
        def __init__(self, values):
            self.values = values

        def site_values(self):
            return {"packed weight": self.values}

    def confidence(values):
        html = f"{SPECS}<p>Packed weight: 0.2 kg</p>"
        pairs = extract(read_html(html), "full", Site(values)).pairs
        return sum(pair.confidence for pair in pairs if pair.attribute == "Packed weight")

    assert confidence(["0.2 kg"] * 5) < confidence([]) < confidence(["0.1 kg", "0.3 kg"])


@pytest.mark.parametrize("method", ["hmm", "bayes"])
def test_the_published_methods_pick_no_ontology_for_prose(method):
    html = "<p>The company was founded by a cook from Leeds.<p>Her first book came out in 2004."
    assert extract(read_html(html), method) == Extraction([])


@pytest.mark.parametrize("method", ["hmm", "bayes"])
def test_the_published_methods_read_a_company_page_by_its_words(method):
    html = "<p>資本金<br>1,000万円<br>設立<br>1956年4月<br>従業員数<br>12名</p>"
    found = extract(read_html(html), method)
    assert found.kind == "company"
    assert ("page", "資本金", "1,000万円") in [
        (p.origin, p.attribute, p.value) for p in found.pairs
    ]


def test_the_heading_above_the_pairs_is_the_name_where_the_headline_names_nothing():
    html = f"<title>Products</title><h1>Products</h1><h2>Aster 14</h2>{SPECS}"
    assert of_origin(html, "inferred") == {"Name": "Aster 14"}
    assert of_origin(html.replace("Aster 14", "Specifications"), "inferred") == {}


def test_each_of_several_subjects_has_its_name():
    other = SPECS.replace("16", "32").replace("1.2", "1.8").replace("i5", "i7").replace("11", "10")
    pairs = extract(read_html(f"<h2>Aster 14</h2>{SPECS}<h2>Tern 16</h2>{other}")).pairs
    names = [(pair.subject, pair.value) for pair in pairs if pair.attribute == "Name"]
    assert names == [("Aster 14", "Aster 14"), ("Tern 16", "Tern 16")]


@pytest.mark.parametrize("heading", ["OUTLINE", "Prices", "お問い合わせ", "アクセス"])
def test_the_heading_of_a_section_is_no_name(heading):
    html = f"<title>{heading}</title><h1>{heading}</h1>{SPECS}"
    assert of_origin(html, "page")
    assert heading not in of_origin(html, "inferred").values()
