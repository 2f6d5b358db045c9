"""Each expected tree is the one that the HTML standard's parser builds, less its `tbody`."""

import pytest

from pageglean.errors import UnreadablePageError
from pageglean.page.html_reader import read_html


def outline(nodes, parent=0):
    return " ".join(
        f"{node.tag}({outline(nodes, index)})" if node.tag else node.text
        for index, node in enumerate(nodes)
        if node.parent == parent
    )


@pytest.mark.parametrize(
    ("html", "tree"),
    [
        (
            "<table><td><font>a<tr><td><div>b<td>c</table>d",
            "table(tr(td(font(a))) tr(td(div(b)) td(c))) d",
        ),
        ("<table><form><tr><td>a</form>b</table>", "table(tr(td(ab)))"),
        ("<div><table><td>a</div>b</table>c</div>d", "div(table(tr(td(ab))) c) d"),
        ("<table><td><table><td>a</table>b<td>c", "table(tr(td(table(tr(td(a))) b) td(c)))"),
        ("<table><td>a</td><table><td>b", "table(tr(td(a))) table(tr(td(b)))"),
        ("<dl><dt><span>a<dd><div>b<dt>c</dl>d", "dl(dt(span(a)) dd(div(b)) dt(c)) d"),
        ("<ul><li>a<ul><li>b</ul>c<li>d</ul>", "ul(li(a ul(li(b)) c) li(d))"),
        ("<p>a<section>b</section>c</p>d", "p(a) section(b) c d"),
        ("<span><div>a</span>b</div>", "span(div(ab))"),
        ("<h2>a</h3>b<h1>c<h2>d", "h2(a) b h1(c) h2(d)"),
        ("<a>a<a>b</A >c", "a(a) a(b) c"),
        ("<form><div>a</form>b</div>c", "form(div(ab)) c"),
        ("a</br>b<wbr>c<div/>d", "a br() b c div(d)"),
        ("<svg><path/><title>x</title></svg>a<svg><p>b", "a p(b)"),
        ("<table><td><select><option>x<td>a", "table(tr(td(select()) td(a)))"),
        ("<ruby>漢<rt>kan<rb>字</ruby>", "ruby(漢 rb(字))"),
        ("<div><script>'</div>'</script><!-- </div> -->a</div>", "div(a)"),
        ("<b>a<p>b</b>c", "b(a) p(b(b) c)"),
        ("<table>a<td>b", "a table(tr(td(b)))"),
        ("<xmp></b><body></xmp>", "xmp(</b><body>)"),
        ("<body>a</body></html><p>b", "a p(b)"),
    ],
)
def test_elements_nest_as_in_a_browser(html, tree):
    assert outline(read_html(html).nodes) == tree


def test_end_tags_inside_titles_data_and_attributes_stay_as_written():
    page = read_html(
        '<title>a</b></title><meta name=description content="</i>">'
        '<script type="application/ld+json">"</p>"</script>'
    )
    assert (page.title, page.metadata, page.json_ld) == (
        "a</b>",
        {"description": "</i>"},
        ['"</p>"'],
    )


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div>" * 30_000 + "</div>" * 30_000, "nests over"),
        ("".join(f"<p><b id={number}>a" for number in range(5000)), "formatting tags unclosed"),
    ],
    ids=["deep", "reopened"],
)
def test_nesting_that_would_take_minutes_to_parse_is_refused(html, cause):
    with pytest.raises(UnreadablePageError, match=cause):
        read_html(html)


@pytest.mark.parametrize(
    "row", ["<tr><td><font size={0}><div>{0}", "<li>{0}<br>", "<script>'<div>'</script><p>{0}"]
)
def test_a_long_page_without_end_tags_is_read_to_its_end(row):
    page = read_html("<table>" * row.startswith("<tr") + "".join(map(row.format, range(21_000))))
    assert [node.text for node in page.nodes if node.text][-1] == "20999"
