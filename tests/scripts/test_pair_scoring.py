"""The scorer of pairs, and the labels that training reads."""

import json

import pytest

from attribute_training.corpus import free_pages, page_of
from attribute_training.marked_up import marked_up_truth
from attribute_training.offset_labels import PageLabels, as_line, letters_of, stretch_of
from attribute_training.scoring import AnswerKey, summarise, values_agree
from pageglean.page.blocks import Blocks
from pageglean.page.html_reader import read_html


def key(pairs, optional=(), site="a.example", kind="en", complete=True):
    listed = [{"attribute": attribute, "value": value} for attribute, value in pairs.items()]
    return AnswerKey(
        {"pairs": listed, "optional": optional, "site": site, "set": kind, "complete": complete}
    )


@pytest.mark.parametrize(
    ("ours", "theirs", "agree"),
    [
        (["oak", "brass"], ["oakbrass"], True),
        (["solidoakframe"], ["solidoakframes"], True),
        (["100万円"], ["1000万円"], False),
        (["oak"], ["solidoakandbrass"], False),
    ],
)
def test_values_agree_however_they_are_split_but_not_on_another_number(ours, theirs, agree):
    assert values_agree(ours, theirs) is agree


def test_a_wrong_value_is_both_missed_and_wrong():
    marks = key({"Weight:": "2 kg", "Colour": "Red", None: "Kettle"}).mark(
        [("ＷＥＩＧＨＴ", "2kg"), ("Colour", "Blue"), ("Share", "Mail")]
    )
    assert (marks.right, marks.missed, marks.wrong) == ({"weight"}, {"colour"}, {"colour", "share"})


def test_optional_and_nested_pairs_are_neither_right_nor_wrong():
    answers = key({"Office": "1 Mill Lane, Tel 555 0142"}, optional=["Posted"])
    marks = answers.mark([("Tel", "555 0142"), ("Posted", "today")])
    assert (marks.right, marks.missed, marks.wrong) == (set(), {"office"}, set())


def test_every_site_weighs_the_same_and_a_partly_labelled_page_has_no_precision():
    many = {f"Part {letter}": "Steel" for letter in "abcdefghi"}
    figures = summarise(
        [
            key(many).mark(many.items()),
            key({"Size": "M", "Fit": "Slim"}, site="b", complete=False).mark([("Cart", "0")]),
            key({}, ["Posted"], site="c", kind="no-pairs").mark([("Posted", "today")]),
            key({}, site="d", kind="no-pairs").mark([("Note", "Hello")]),
        ]
    )
    assert figures == {"en precision": 1, "en recall": 0.5, "en f1": 0.667} | {
        "no-pairs clean": 0.5,
        "no-pairs blank": 0,
    }


def test_offset_labels_are_found_again_after_the_text_has_moved():
    around = "<p>Some words that stand all around the pair.</p>"
    body = f"{around}<p>Weight: 2 kg</p>{around}"
    letters = letters_of(Blocks(read_html(body)))
    at = letters.index("weight")
    labels = PageLabels([(stretch_of(letters, at, at + 6), stretch_of(letters, at + 6, at + 9))])
    moved = as_line(Blocks(read_html(f"<p>A new banner</p>{body}")), labels)
    assert moved["pairs"] == [{"attribute": "weight", "value": "2kg"}]
    assert as_line(Blocks(read_html(around)), labels)["pairs"] == []


def test_json_ld_labels_the_pairs_that_it_repeats():
    markup = '{"@type": "Recipe", "cookTime": "PT25M", "recipeCuisine": "Thai", "author": "Ann"}'
    page = page_of(
        read_html(
            f"<script type=application/ld+json>{markup}</script>"
            "<p>Cook time: 25 minutes<p>Cuisine: Thai<p>Author: Ann<p>Comments: 25"
        )
    )
    assert [page.keys[block] for block in marked_up_truth(page).answers] == ["cook time", "cuisine"]


def test_no_page_of_a_scored_or_sealed_site_is_free_to_learn_from(tmp_path):
    for name, site in (("pairs", "shop.example"), ("pairs-test", "www.sealed.co.uk")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "labels.jsonl").write_text(json.dumps({"site": site, "url": None}))
    urls = [f"https://{host}/" for host in ("m.shop.example", "blog.sealed.co.uk", "other.co.uk")]
    (tmp_path / "more.jsonl").write_text("\n".join(json.dumps({"url": url}) for url in urls))
    assert [line["url"] for line in free_pages(tmp_path, "more.jsonl").values()] == urls[2:]
