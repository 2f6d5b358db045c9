"""What a page is at a glance, and what is then left unread."""

import pytest

from pageglean.attributes import labelled
from pageglean.attributes.extraction import extract
from pageglean.attributes.finding.finder import shipped_finder
from pageglean.page.blocks import Blocks
from pageglean.page.html_reader import read_html

SENTENCE = "The ferry left late, and nobody on the quay seemed to mind very much that morning. "
ARTICLE = (
    '<meta property="og:type" content="article"><title>Ten tips for your first crossing</title>'
    '<article class="post"><h1>Ten tips for your first crossing</h1><time>3 May 2024</time>'
    + "".join(f"<h2>Why it {verb}</h2><p>{SENTENCE * 12}</p>" for verb in ("sways", "waits") * 8)
    + "</article><h2>Related posts</h2><h2>Leave a reply</h2>"
)
PRODUCT = (
    '<title>Brook kettle</title><div class="product"><h1>Brook kettle</h1><p class="price">$49.00'
    f"</p><button>Add to cart</button><h2>Description</h2><p>{SENTENCE}</p><p>SKU: BK-17</p></div>"
)
CARD = '<li><a href="/"><img>Kettle {0}</a><p class="price">${0}.00</p><button>Quick view</button>'
LISTING = (
    "<title>Kettles | Shop all</title><h1>Kettles</h1><p>Filter</p><p>Sort by</p><p>Price</p>"
    f"<ul>{''.join(map(CARD.format, range(20, 60)))}</ul><p>Next</p>"
)


def glance(html):
    return shipped_finder().glance(Blocks(read_html(html)))


@pytest.mark.parametrize("other", [ARTICLE, LISTING], ids=["article", "listing"])
def test_a_product_is_a_thing_and_other_pages_get_no_name_or_price(other):
    assert glance(other).is_a_thing < 0.5 < glance(PRODUCT).is_a_thing
    assert extract(read_html(other)).pairs == []


def test_no_block_of_an_article_is_judged(monkeypatch):
    monkeypatch.setattr(labelled, "Page", lambda *_: pytest.fail("the article was read closely"))
    assert extract(read_html(ARTICLE)).pairs == []


def test_an_article_with_a_table_of_specifications_is_still_read():
    specs = {"Length": "84 m", "Speed": "18 knots", "Capacity": "600", "Weight": "2,100 t"}
    rows = "".join(f"<tr><th>{name}<td>{value}" for name, value in specs.items())
    html = ARTICLE.replace("</time>", f"</time><h2>Specifications</h2><table>{rows}</table>")
    pairs = extract(read_html(html)).pairs
    assert {pair.attribute: pair.value for pair in pairs if pair.origin == "page"} == specs
