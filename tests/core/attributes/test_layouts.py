"""The layouts that the method `full` must read, and what it must leave alone."""

from itertools import product

import pytest

from pageglean.attributes.extraction import extract
from pageglean.page.html_reader import read_html

KETTLE = {
    "Capacity": "1.7 litres",
    "Limescale filter": "Washable",
    "Power": "2200 W",
    "Lid": "Hinged",
}
SHOP = {
    "会社名": "有限会社こだま製菓",
    "創業": "昭和31年",
    "看板商品": "栗どら焼き",
    "従業員数": "12名",
}
PROSE = (
    "<p>" + "The ferry left late, and nobody on the quay seemed to mind very much. " * 5 + "</p>"
)
JAPANESE_PROSE = (
    "<p>" + "朝から雨が降っていたので、予定を変えて駅前の喫茶店で本を読みました。" * 4 + "</p>"
)


def shown(body, title="Brook Kettle"):
    html = f"<title>{title}</title><main><h1>{title}</h1>{body}</main>"
    return [pair for pair in extract(read_html(html)).pairs if pair.origin == "page"]


def facts(body, title="Brook Kettle"):
    return {pair.attribute: pair.value for pair in shown(body, title)}


def laid_out(whole, row, pairs):
    return whole.format("".join(row.format(*pair) for pair in pairs.items()))


@pytest.mark.parametrize(
    ("whole", "row"),
    [
        ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
        ("<table>{}</table>", "<tr><td><img src=i.png>{}</td><td>{}</td></tr>"),
        ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
        ("<div>{}</div>", "<div><div class=a>{}</div><div class=b>{}</div></div>"),
        ("<ul>{}</ul>", "<li><b>{}:</b> {}</li>"),
        ("<ul>{}</ul>", "<li>{} - {}</li>"),
        ("<p>{}</p>", "{}: {}<br>"),
        ("<p>{}</p>", "{}: {} | "),
        ("<div>{}</div>", "<h3>{}</h3><p>{}</p>"),
        ("<dl>{}</dl>", "<dt>{}<sup><a href=#n>1</a></sup></dt><dd>{}</dd>"),
        ("<dl>{}</dl>", "<dt>{}<div class=tool-tip__content>What this means</div></dt><dd>{}</dd>"),
    ],
)
def test_english_layouts(whole, row):
    assert facts(PROSE + laid_out(whole, row, KETTLE)) == KETTLE


@pytest.mark.parametrize(
    "row",
    [
        "【{}】{}<br>",
        "■{}　{}<br>",
        "{}：{}<br>",
        "・{}　：　{}<br>",
        "{}　　{}<br>",
        "［{}］{}<br>",
    ],
)
def test_japanese_layouts(row):
    assert facts(laid_out("<p>{}</p>", row, SHOP), "こだま製菓") == SHOP


def test_a_spaced_label_is_one_label_and_ruby_readings_are_skipped():
    body = (
        "<p>設　立：1956年<br>代 表 者：<ruby>児玉<rt>こだま</rt></ruby>一郎<br>資本金：300万円</p>"
    )
    assert facts(body, "会社概要") == {
        "設　立": "1956年",
        "代 表 者": "児玉一郎",
        "資本金": "300万円",
    }


def test_labels_in_the_first_row():
    heads, cells = "<th>".join(KETTLE), "<td>".join(KETTLE.values())
    assert facts(f"<table><tr><th>{heads}<tr><td>{cells}</table>") == KETTLE


def test_cards_with_the_value_above_its_label():
    figures = {"Bedrooms": "3", "Bathrooms": "2", "Floor area": "96 m²", "Year built": "1931"}
    row = "<div class=stat><div class=number>{1}</div><div class=label>{0}</div></div>"
    assert facts(laid_out("<div class=stats>{}</div>", row, figures), "8 Mill Lane") == figures


def test_a_value_of_many_items_is_one_value():
    body = laid_out("<dl>{}", "<dt>{}<dd>{}", KETTLE)
    body += "<dt>In the box<dd><ul><li>Kettle<li>Base<li>Spare filter</ul></dl>" + PROSE
    assert facts(body) == KETTLE | {"In the box": "Kettle\nBase\nSpare filter"}


def test_a_link_to_do_something_is_no_part_of_the_value():
    body = laid_out("<table>{}</table>", "<tr><th>{}<td>{}", KETTLE)
    assert facts(body.replace("litres", "litres <a href=/>See all sizes</a>")) == KETTLE


def test_markup_inside_a_label_does_not_split_it():
    body = laid_out("<p>{}", "<span>{}</span>: {}<br>", KETTLE)
    body += "<span>Cord</span> <span>length</span>: 75 cm</p>"
    assert facts(body) == KETTLE | {"Cord length": "75 cm"}


def test_a_label_written_twice_for_two_screen_widths_is_one_label():
    row = "<h3><span class=wide>{0}</span> <span class=narrow>{0}</span></h3><p>{1}</p>"
    pairs = {name: value for name, value in KETTLE.items() if name != "Lid"}
    assert facts(laid_out("<div>{}</div>", row, pairs)) == pairs


def test_markup_inside_a_value_does_not_cut_it_short():
    body = laid_out("<p>{}</p>", "{}: {}<br>", KETTLE).replace("litres", "<b>litres</b>")
    assert facts(body) == KETTLE


def test_the_comma_after_a_value_is_no_part_of_it():
    assert facts(laid_out("<ul>{}</ul>", "<li>{}: {},", KETTLE)) == KETTLE


def test_single_facts_around_a_product_s_buttons():
    body = "<div><span>SKU:</span> <span>BK-17</span></div><button>Add to cart</button>"
    body += f"<p><b>Availability:</b> In stock</p>{PROSE}"
    assert facts(body) == {"SKU": "BK-17", "Availability": "In stock"}


MODELS = [
    ["", "Brook S", "Brook M", "Brook L"],
    ["Capacity", "1 litre", "1.5 litres", "2 litres"],
    ["Power", "1800 W", "2200 W", "3000 W"],
    ["Weight", "0.8 kg", "1 kg", "1.3 kg"],
]


@pytest.mark.parametrize("rows", [MODELS, list(zip(*MODELS, strict=True))], ids=["across", "down"])
def test_a_table_of_three_models_gives_three_subjects(rows):
    body = "".join(f"<tr><th>{row[0]}<td>{'<td>'.join(row[1:])}" for row in rows[1:])
    pairs = shown(f"<table><tr><th>{'<th>'.join(rows[0])}{body}</table>")
    assert {(pair.subject, pair.attribute): pair.value for pair in pairs} == {
        (subject, row[0]): value
        for row in MODELS[1:]
        for subject, value in zip(MODELS[0][1:], row[1:], strict=True)
    }


def test_the_same_attributes_under_two_headings_give_two_subjects():
    card = "<h2>{}</h2><ul><li>Born: {}<li>Position: {}<li>Hometown: {}</ul>"
    body = card.format("Ida Marsh", 1990, "Goalkeeper", "Hull")
    body += card.format("Noor Aziz", 1997, "Defender", "Derby")
    assert [p.subject for p in shown(body, "Our squad")] == ["Ida Marsh"] * 3 + ["Noor Aziz"] * 3


def test_attributes_that_come_round_again_give_a_subject_each_time():
    card = "<div><p>{}</p><p>年齢：{}歳</p><p>出身：{}</p><p>趣味：{}</p></div>"
    body = card.format("みどり", 24, "長野県", "登山") + card.format("たける", 31, "香川県", "将棋")
    assert [p.subject for p in shown(body, "メンバー紹介")] == ["みどり"] * 3 + ["たける"] * 3


def test_a_whole_essay_is_no_value():
    body = laid_out("<dl>{}</dl>", "<dt>{}<dd>{}", KETTLE | {"Notes": "word " * 2000})
    assert facts(body) == KETTLE


@pytest.mark.parametrize("models", [12, 30, 150])
def test_a_long_catalogue_of_tables_is_read_to_its_end(models):
    table = laid_out("<table>{}</table>", "<tr><th>{}<td>{}", KETTLE)
    assert len(shown("".join(f"<h2>Brook {n}</h2>{table}" for n in range(models)))) == 4 * models


def test_a_table_of_hundreds_of_rows_is_read_to_its_end():
    names = product(
        ("Front", "Rear", "Left", "Right", "Upper", "Lower"),
        ("door", "seat", "wheel", "lamp", "shelf", "window", "mirror"),
        ("width", "height", "length", "depth", "clearance", "thickness", "travel"),
    )
    pairs = {" ".join(name): f"{n + 40} mm" for n, name in enumerate(names)}
    assert facts(laid_out("<table>{}</table>", "<tr><th>{}<td>{}", pairs)) == pairs


def test_a_slash_or_a_unit_does_not_split_a_label():
    body = laid_out("<p>{}", "<b>{}</b>: {}<br>", KETTLE)
    body += "Base / lid material: Steel<br><b>Cord length</b> (cm): 75</p>"
    assert facts(body) == KETTLE | {"Base / lid material": "Steel", "Cord length (cm)": "75"}


def test_japanese_values_stay_whole():
    values = {
        "発売日": "<span>2019</span>年<span>5</span>月",
        "顔認証": "○（正面）",
        "色": "赤　　　青",
    }
    assert facts(laid_out("<dl>{}</dl>", "<dt>{}<dd>{}", values), "見守りカメラ") == {
        "発売日": "2019年5月",
        "顔認証": "○（正面）",
        "色": "赤　青",
    }


def test_a_part_of_a_saved_page_that_react_streamed_is_read():
    assert facts(laid_out("<div hidden id=S:1><dl>{}</dl></div>", "<dt>{}<dd>{}", KETTLE)) == KETTLE


NOT_PAIRS = {
    "menu": "<nav><ul><li>Kettles: <a href=/>all</a><li>Toasters: <a href=/>new</a></ul></nav>",
    "footer": "<footer><p>Language: English</p><p>Currency: GBP</p><p>Country: UK</p></footer>",
    "form": "<form><p>Name: <input> required<p>Phone: <input> optional<p>Address: <input></form>",
    "code": "<pre>Name: kettle\nVersion: 2.1\nLicense: MIT\nAuthor: Ida Marsh\nSize: 4 kB</pre>",
    "inline code": "<p><code>width: 40px;<br>height: 20px;<br>color: red;<br>top: 0</code></p>",
    "headlines": "<ul><li><a href=/>Budget: what it means for you</a>"
    "<li><a href=/>Weather: storms on the way</a><li><a href=/>Review: a quiet film</a></ul>",
    "timeline": "<dl><dt>1956<dd>The works open<dt>1980<dd>First export<dt>2004<dd>New hall</dl>",
    "archive": "<ul><li><a href=/>News</a> (12)<li><a href=/>Audio</a> (4)"
    "<li><a href=/>Software</a> (31)<li><a href=/>Design</a> (7)</ul>",
    "filters": "".join(
        f"<h3>{name}</h3><ul><li><label>{one}</label><li><label>{other}</label></ul>"
        for name, one, other in (("Color", "Red", "Steel"), ("Wattage", "800 W", "900 W"))
    ),
    "related": "<div class=related><h2>You may also like</h2><ul>"
    + "".join(f"<li><a href=/><img>Toaster {n}</a><p>Price: £{n}9</p>" for n in range(2, 7))
    + "</ul></div>",
}


@pytest.mark.parametrize("body", NOT_PAIRS.values(), ids=NOT_PAIRS)
def test_what_only_looks_like_pairs_is_left_alone(body):
    assert extract(read_html(f"<h1>A late ferry</h1>{PROSE}{body}{PROSE}")).pairs == []
    assert facts(laid_out("<dl>{}</dl>", "<dt>{}<dd>{}", KETTLE) + PROSE + body) == KETTLE


def test_an_article_s_byline_is_left_alone():
    byline = "<p>By: Ida Marsh | Published: March 3, 2024 | Tags: <a href=/>boats</a></p>"
    assert shown(byline + PROSE * 3, "A late ferry") == []


def test_japanese_headlines_and_timelines_are_left_alone():
    body = "<ul><li><a href=/>【速報】新駅が開業</a><li><a href=/>【動画】初雪の朝</a></ul>"
    body += "<p>1956年4月　創業<br>1980年6月　新工場が完成<br>2004年1月　通信販売を開始</p>"
    assert shown(JAPANESE_PROSE + body, "雨の日の過ごし方") == []
    timeline = {"昭和31年4月": "創業", "平成9年": "工場を新設"}
    assert facts(laid_out("<table>{}</table>", "<tr><th>{}<td>{}", SHOP | timeline)) == SHOP
