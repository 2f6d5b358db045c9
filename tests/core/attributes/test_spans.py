"""Any page gives a result, and every pair's spans hold exactly its text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.attributes.extraction import extract
from pageglean.page.blocks import Blocks
from pageglean.page.html_reader import read_html
from pageglean.page.snapshot import NO_PARENT, Node, Snapshot

PIECES = st.sampled_from(
    [
        *("<table>", "<tr>", "<th>", "<td>", "<td colspan=2>", "<td rowspan=3>", "</table>"),
        *(
            "<dl>",
            "<dt>",
            "<dd>",
            "<p>",
            "<br>",
            "<li>",
            "<b>",
            "</b>",
            "<span>",
            "</span>",
            "<h1>",
        ),
        *("<h2>", "<pre>", "<sup>", "<a href=/>", "</a>", "<img>", "<input>", "<i class=sr-only>"),
        *(
            "<div style='white-space: pre'>",
            "<div itemscope itemtype=Product>",
            "<b itemprop=name>",
        ),
        *(
            "Weight",
            "Price",
            "資本金",
            "設　立",
            "16 GB",
            "$",
            "9.99",
            "𠮷田",
            "👩‍👩‍👧",
            "e\u0301",
            "İ",
        ),
        *(": ", "：", " | ", "【", "】", "■", " - ", "　", " ", "\n", "\t", "\xa0", "&amp;", "("),
        *("\x1e", "\x1f", "\x00", "\x85", "\u200b", "\ud800"),
        "<p>Color: red<br>Size: M<br>Material: wool<br>",
        "<table><tr><th>会社名<td>こだま<tr><th>所在地<td>長野県",
    ]
)
PAGES = st.lists(PIECES | st.text(max_size=4), max_size=40).map("".join)


def without_space(text):
    return "".join(text.split())


def check_spans(snapshot, method):
    pairs = extract(snapshot, method).pairs
    for pair in pairs:
        assert 0 <= pair.confidence <= 1
        assert bool(pair.attribute_spans) == (pair.origin == "page")
        assert bool(pair.value_spans) == (pair.origin != "markup")
        for text, spans in ((pair.attribute, pair.attribute_spans), (pair.value, pair.value_spans)):
            if spans:
                held = "".join(snapshot.nodes[node].text[start:end] for node, start, end in spans)
                assert without_space(held) == without_space(text) != ""
                assert held == held.strip()
    starts = [pair.value_spans[0] for pair in pairs if pair.value_spans]
    assert starts == sorted(starts)
    return pairs


@given(PAGES, st.sampled_from(["full", "full", "full", "hmm", "bayes"]))
@settings(derandomize=True, deadline=None, max_examples=400)
def test_spans_hold_exactly_the_text_of_their_pair(html, method):
    check_spans(read_html(html), method)


def test_no_block_begins_or_ends_with_any_kind_of_white_space():
    for space in filter(str.isspace, map(chr, range(0x3001))):
        snapshot = Snapshot([Node(NO_PARENT, "body"), Node(0, "", f"{space}a:{space}b{space}")])
        assert Blocks(snapshot).texts == ["a", "b"]


def test_spans_leave_out_separators_and_count_code_points():
    snapshot = read_html(
        "<p>■ 名前 ： 𠮷田 <ruby>一郎</ruby> <br>■ 年齢 ： 40歳<br>■ 出身 ： 長野県</p>"
    )
    name = check_spans(snapshot, "full")[0]
    assert [span[1:] for span in name.attribute_spans + name.value_spans] == [
        (2, 4),
        (7, 10),
        (0, 2),
    ]


@pytest.mark.parametrize("html", ["", "<p> </p>", "<p>:</p>", "<table><tr><td></table>", "<h1>x"])
@pytest.mark.parametrize("method", ["full", "hmm", "bayes"])
def test_a_page_with_nothing_to_say_has_no_pairs(html, method):
    assert [p for p in extract(read_html(html), method).pairs if p.origin == "page"] == []


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("Opens: 10:30", ["Opens", "10:30"]),
        ("Site: https://a.example/b", ["Site", "https://a.example/b"]),
        ("CO<sub>2</sub>: 95 g/km", ["CO2", "95 g/km"]),
        ("Colour: red, Size: M", ["Colour", "red", "Size", "M"]),
        ("<p>Site:<p>Cord length: 1 m", ["Site", "Cord length", "1 m"]),
        ("Night Ferry (Director: Ida)", ["Night Ferry", "Director", "Ida)"]),
        ("Base width 47 mm", ["Base width", "47 mm"]),
        ("<table><tr><th>Size - folded<td>4 - 5 cm", ["Size - folded", "4", "5 cm"]),
        ("<p>資 本 金　300万円", ["資 本 金", "300万円"]),
        ("<p>TEL.03-0000-0000 FAX.03-0000-0001", ["TEL", "03-0000-0000", "FAX", "03-0000-0001"]),
    ],
)
def test_blocks_end_at_separators_only(html, expected):
    assert Blocks(read_html(html)).texts == expected
