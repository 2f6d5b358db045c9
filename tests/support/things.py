"""Made-up pages about one thing, and the facts that are read from them."""

import json

import pytest

from pageglean.attributes.extraction import extract
from pageglean.comparison.facts import read_facts
from pageglean.comparison.kinds import IN_JAPANESE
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
