from pageglean.page.html_reader import read_html
from pageglean.topics.keywords import page_keywords
from pageglean.topics.labels import LabelledPage, choose_label, search_label, shared_words
from pageglean.topics.weights import unweighed, weighed_together


def titled(*titles):
    read = [unweighed(page_keywords(read_html(f"<title>{title}</title>"))) for title in titles]
    vectors = weighed_together([vector for vector, _ in read])
    return [LabelledPage(vector, words) for vector, (_, words) in zip(vectors, read, strict=True)]


def test_a_compound_stands_for_its_words_and_vague_words_give_way():
    pages = titled("Solar panel: a review", "A review of the solar panel", "Solar panel on a roof")

    assert choose_label(pages) == "Solar panel"


def test_a_word_of_few_pages_is_left_out_unless_a_sibling_has_the_label():
    pages = titled("A comet and its tail", "A comet in ice", "A comet at dawn", "A comet, a tail")

    assert choose_label(pages) == "Comet"
    assert choose_label(pages, {"comet"}) == "Comet, tail"


def test_a_label_is_found_even_when_all_are_taken_or_there_are_no_words():
    assert choose_label(titled("A comet", "The comet"), {"comet"}) == "Comet (2)"
    assert choose_label(titled("", ""), {"(1)"}) == "(2)"


def test_a_label_stays_only_while_the_pages_bear_it_out():
    pages = titled("A comet and its tail", "The tail of a comet")

    assert choose_label(pages, current="Tail") == "Tail"
    assert choose_label(pages, current="Tail, dust") == "Comet, tail"


def test_a_name_keeps_its_capitals():
    assert choose_label(titled("The iPhone at sea", "An iPhone in snow")) == "iPhone"


def test_a_long_japanese_name_is_shown_whole_and_once():
    first, second = titled("太陽電池工場の見学", "太陽電池工場を建てる")

    assert choose_label([first, second]) == "太陽電池工場"
    assert shared_words(first.vector, first.spellings, second.vector) == ["太陽電池工場"]


def test_a_search_is_a_label_only_if_the_pages_are_about_it():
    pages = titled("A comet and its tail", "The tail of a comet")

    assert search_label("https://find.example/?q=comet+tails", pages) == "comet tails"
    assert search_label("https://find.example/?q=rye+bread", pages) is None
