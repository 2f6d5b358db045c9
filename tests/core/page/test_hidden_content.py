"""What a snapshot keeps of the parts of a page that are not drawn."""

import pytest

from pageglean.page.html_reader import read_html
from pageglean.page.snapshot_rules import MOST_UNDRAWN
from pageglean.page.text import plain_text


@pytest.mark.parametrize(
    "html",
    [
        "<button aria-controls=a>Tech Specs</button><p>Between<div id=a hidden>1 kg</div>",
        "<a href=#a>商品仕様</a><div id=a style='display:none'>1 kg</div>",
        "<b role=tab id=t>Details</b><p>A<div role=tabpanel aria-labelledby=t hidden>1 kg</div>",
        "<h3>Dimensions</h3><div class=accordion__body hidden>1 kg</div>",
        "<h3><button aria-expanded=false>Technische Daten</button></h3><div hidden>1 kg</div>",
        "<div role=tabpanel id=specifications hidden>1 kg</div>",
    ],
)
def test_a_closed_panel_of_facts_is_read_and_marked(html):
    nodes = read_html(html).nodes
    assert nodes[-1].text == "1 kg"
    assert nodes[nodes[-1].parent].has("unopened")


@pytest.mark.parametrize(
    "html",
    [
        "<button aria-controls=a>Specifications</button><dialog id=a>1 kg</dialog>",
        "<a href=#a>Details</a><div id=a class=modal hidden>1 kg</div>",
        "<button aria-controls=a aria-haspopup=dialog>Details</button><div id=a hidden>1 kg</div>",
        "<button aria-controls=a>15-inch</button><div id=a class=specs role=tabpanel hidden>1 kg",
        "<h3>Specifications</h3><div class=product-details hidden>1 kg</div>",
        "<h3 aria-expanded=false>Payment details</h3><div hidden>1 kg</div>",
        "<h3 aria-expanded=false>Special offers</h3><div hidden>1 kg</div>",
        "<a href=#a>Details</a><div id=a hidden><p hidden>1 kg</p><textarea>1 kg</textarea></div>",
        "<div hidden class=variant><b itemprop=weight>1 kg</b></div>",
        "<div hidden><p role=dialog><b itemprop=weight>1 kg</b></div>",
        "<template><p>1 kg</template>",
        "<div><template shadowrootmode=open>No slot</template>1 kg</div>",
    ],
)
def test_dialogs_variants_and_personal_panels_stay_out(html):
    assert "1 kg" not in repr(read_html(html))


def test_hidden_markup_is_kept_as_markup_and_not_as_text():
    page = read_html("<div hidden itemscope><p>Note<b itemprop=price> 5 </b></div>")
    assert [(node.parent, node.tag, node.attributes) for node in page.nodes[1:]] == [
        (0, "meta", {"itemscope": "", "undrawn": ""}),
        (1, "meta", {"itemprop": "price", "undrawn": "", "content": "5"}),
    ]
    assert len(read_html("<p hidden itemprop=a>b" * 1000).nodes) == MOST_UNDRAWN + 1


def test_slots_are_filled_through_nested_shadow_roots():
    inner = "<x-b><template shadowrootmode=open>[<slot></slot>]</template><slot></slot></x-b>"
    page = read_html(f"<x-a><template shadowrootmode=closed>({inner})</template>text</x-a>")
    assert plain_text(page).split() == ["(", "[text]", ")"]
