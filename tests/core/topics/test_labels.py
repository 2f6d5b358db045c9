import pytest

from pageglean.page.html_reader import read_html
from pageglean.topics.labels import choose_label, owes_words_to
from pageglean.topics.reading import answers_search, read_page
from pageglean.topics.reasons import shared_words
from pageglean.topics.weights import weighed_together


def titled(*titles, text=""):
    read = [read_page(read_html(f"<title>{title}</title><p>{text}")) for title in titles]
    vectors = weighed_together([page.vector for page in read])
    return [page._replace(vector=vector) for vector, page in zip(vectors, read, strict=True)]


@pytest.mark.parametrize(
    ("label", "titles"),
    [
        (
            "Solar panel",
            ["Solar panel: a review", "A review of the solar panel", "Solar panel use"],
        ),
        (
            "Sourdough starter",
            [
                "The Best Sourdough Starter Recipe",
                "Easy Sourdough Starter",
                "Sourdough Starter FAQ",
            ],
        ),
        ("iPhone", ["The iPhone at sea", "An iPhone in snow"]),
        ("Lake Biwa", ["Walking around Lake Biwa", "Lake Biwa in winter"]),
        ("太陽電池工場", ["太陽電池工場の見学", "太陽電池工場を建てる"]),
        ("Comet", ["A comet and its tail", "A comet in ice", "A comet at dawn", "A comet, a tail"]),
    ],
)
def test_a_label_is_the_phrase_that_the_titles_share(label, titles):
    assert choose_label(titled(*titles)) == label


def test_two_subjects_are_both_named():
    pages = titled("Tacos at home", "Tacos for two", "Burritos to go", "Burritos at noon")

    assert choose_label(pages) in ("Tacos and burritos", "Burritos and tacos")


def test_titles_that_share_nothing_leave_the_naming_to_the_text():
    text = "The headphones are light. It is the headphones that we like, and headphones sell."

    assert choose_label(titled("Zorb Q7", "Flim X2", "Vasp 90", text=text)) == "Headphones"


def test_a_label_is_found_even_when_all_are_taken_or_there_are_no_words():
    assert choose_label(titled("A comet", "The comet"), {"comet"}) == "Comet (2)"
    assert choose_label(titled("", ""), {"(1)"}) == "(2)"


def test_a_label_stays_only_while_the_pages_bear_it_out():
    pages = titled("A comet and its tail", "The tail of a comet")

    assert choose_label(pages, current="Tail") == "Tail"
    assert choose_label(pages, current="Tail and dust") == "Comet"


def test_a_label_is_owed_to_a_page_only_for_words_that_it_has_lost():
    old, new = titled("Halley comet", "A comet")

    assert owes_words_to("Halley comet", old, new)
    assert not owes_words_to("Comet and meteor", old, new)


def test_a_reason_repeats_no_word():
    first, second = titled("太陽電池の見学", "太陽電池を作る")

    assert shared_words(first.vector, first.spellings, second.vector) == ["太陽電池"]


def test_a_page_answers_a_search_that_it_has_half_the_words_of():
    [page] = titled("A comet and its tail")

    assert answers_search(page.vector, "why do comets have tails")
    assert not answers_search(page.vector, "comet rye bread")
