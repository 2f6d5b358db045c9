"""From a page to its keywords, in each language."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pageglean.language import japanese
from pageglean.language.lexicon import FOLDER, look_up
from pageglean.language.words import detect_language, word_reader
from pageglean.page.html_reader import read_html
from pageglean.page.main_content import main_passages
from pageglean.topics.keywords import page_keywords
from pageglean.topics.repetition import fingerprint, without_repeated
from pageglean.topics.settings import READING
from pageglean.topics.titles import subject_of_title

ARTICLE = "<p>The comet has a long tail of dust, and it is seen in the sky before the dawn.</p>" * 9


def weights(html, **options):
    return {keyword.term: keyword.weight for keyword in page_keywords(read_html(html), **options)}


def terms(text):
    return {word.term for word in word_reader(detect_language(text))(text)}


def test_each_occurrence_adds_the_weight_of_its_tag():
    html = "<title>Comet</title><h1>Comet</h1><h3>Orbit</h3><p>The comet, <em>dust</em> and a tail."

    assert weights(html) == {"comet": 10 + 9 + 1, "orbit": 7, "dust": 2, "tail": 1}


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav><p>The coupon is for our readers.</p></nav>",
        "<footer>The coupon</footer>",
        "<div class='cookie-banner'><p>We would like to give you a coupon.</p></div>",
        "<div role='complementary'>A coupon</div>",
        "<ul><li><a href='/a'>A coupon for everyone who reads on to the next page</a></li></ul>",
    ],
)
def test_menus_and_footers_give_no_keywords(furniture):
    found = weights(f"<div class='has-sidebar'>{ARTICLE}{furniture}</div>")

    assert "comet" in found
    assert "coupon" not in found


def test_a_page_of_links_alone_still_has_keywords():
    assert "comet" in weights("<nav><a href='/a'>Comets</a></nav>")


def test_what_a_site_repeats_is_dropped_but_copies_do_not_count():
    def content(text):
        return main_passages(read_html(f"<p>{text}</p><p>Free delivery on all orders.</p>"))

    def kept(*others):
        seen = [set(fingerprint(content(text)).tolist()) for text in others]
        return [passage.text for passage in without_repeated(content("A comet's tail."), seen)]

    assert kept("Rye bread.", "Tennis rackets.") == ["A comet's tail."]
    assert len(kept("Rye bread.")) == 2
    assert len(kept("A comet's tail.", "A comet's tail.")) == 2


@pytest.mark.parametrize(
    ("title", "site", "others", "subject"),
    [
        ("Rye loaves | Crumb", "example.org", [], "Rye loaves"),
        ("Crumb News - Rye loaves", "www.crumb.example", [], "Rye loaves"),
        ("Rye loaves - Lemon & Salt", "x.example", ["Curry - Lemon & Salt"], "Rye loaves"),
        ("Aster 14 - Specs", "x.example", ["Aster 14 - Reviews"], "Aster 14 | Specs"),
        ("雪山の装備｜登山通信", "x.example", [], "雪山の装備"),
        ("Crumb", "crumb.example", [], "Crumb"),
    ],
)
def test_the_name_of_the_site_leaves_the_title(title, site, others, subject):
    assert subject_of_title(title, site, "", others) == subject


def test_compounds_and_model_names_are_kept():
    assert {"solar panel", "x100v", "pixel 9", "c++"} <= terms(
        "The solar panels power an X100V, a Pixel 9 and some C++."
    )
    assert {"x100v", "pixel 9"} <= terms("X100VとPixel 9を比べる")
    assert terms("太陽電池の話") >= terms("太陽電池")


def test_stop_words_numbers_and_quantities_are_not_keywords():
    assert terms("It's 16GB, and they were the 3rd of 2024.") == set()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("mice", "mouse"),
        ("batteries", "battery"),
        ("automobile", "car"),
        ("太陽", "sun"),
        ("望遠鏡", "telescope"),
        ("カメラ", "camera"),
        ("ｶﾒﾗ", "カメラ"),
        ("サーバー", "サーバ"),
        ("ＩＰｈｏｎｅを", "iPhone"),
        ("die Häuser und der Garten", "das Haus und die Gärten"),
    ],
)
def test_forms_synonyms_and_translations_share_a_term(first, second):
    assert terms(first) == terms(second) != set()


@pytest.mark.parametrize(("first", "second"), [("bank", "slope"), ("plant", "works")])
def test_words_that_share_only_a_minor_sense_stay_apart(first, second):
    assert terms(f"the {first}").isdisjoint(terms(f"the {second}"))


@pytest.mark.parametrize(
    ("text", "language", "term"),
    [
        ("Les comètes sont dans le ciel et elles ont une queue", "french", "comet"),
        ("Кометы видны в небе, и у них есть хвост", "russian", "комет"),
        ("这颗彗星的尾巴很长，我们在夜里看见它", "other", "彗星"),
        ("혜성의 꼬리는 길다", "other", "혜성"),
        ("会社概要", "japanese", "会社概要"),
    ],
)
def test_other_languages_get_stems_or_character_pairs(text, language, term):
    assert detect_language(text, declared="en") == language
    assert term in terms(text)


def test_janome_gives_the_tokens_that_mecab_does():
    pytest.importorskip("fugashi")
    text = "新しい望遠鏡で東京の夜空を見た。"

    def read(tagger):
        return [(token.surface, token.features.split(",")[:7]) for token in tagger(text)]

    assert read(japanese.janome_tagger()) == read(japanese.mecab_tagger())


@given(st.text(st.characters() | st.sampled_from("あア漢 \0\ud800a1.")))
@settings(deadline=None)
def test_any_text_gives_words_that_can_be_stored_a_line_each(text):
    for language in ("english", "japanese", "german", "other"):
        for word in word_reader(language)(text):
            assert word.term
            assert "\n" not in word.spelling


def test_a_huge_page_keeps_its_heaviest_keywords():
    found = weights("<title>Comet</title><p>" + " . ".join(f"word{n}" for n in range(50_000)))

    assert len(found) == READING.most_keywords
    assert next(iter(found)) == "comet"


@pytest.mark.parametrize("table", sorted(file.stem for file in FOLDER.glob("*.tsv")))
def test_rows_of_each_lexicon_are_found(table):
    lines = (FOLDER / f"{table}.tsv").read_text("utf-8").splitlines()[1:]
    rows = dict(line.split("\t") for line in [*lines[::7], lines[-1]])

    assert {key: look_up(table, key) for key in rows} == rows
    assert [look_up(table, key) for key in ("", "zzzzzz", "\U0010ffff")] == [None] * 3


@pytest.mark.parametrize(
    "notice",
    [
        "We use cookies to improve your experience, and share data with advertising partners.",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit.",
        "This post has affiliate links, from which we earn a small commission.",
        "当サイトはクッキーを使用します。続行すると同意したものとみなします。",
    ],
)
def test_notices_and_placeholders_give_no_keywords(notice):
    found = page_keywords(read_html(f"<title>Comet</title><p>{notice}</p><p>It is the tail.</p>"))

    assert [keyword.term for keyword in found] == ["comet", "tail"]


def test_cookies_from_an_oven_and_a_description_do_give_keywords():
    html = "<meta name=description content='With ginger.'><p>Bake the cookies on a tray.</p>"

    assert {"ginger", "cookies"} <= {found.spelling for found in page_keywords(read_html(html))}
