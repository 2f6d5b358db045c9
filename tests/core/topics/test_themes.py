import random
from collections import Counter

import pytest

from pageglean import group_pages
from pageglean.page.html_reader import read_html
from pageglean.topics.field_names import FIELDS
from pageglean.topics.reading import read_page
from support.subjects import page, prose


@pytest.mark.parametrize(
    ("field", "title"),
    [
        ("food", "Roast parsnips with honey and thyme"),
        ("food", "ふわふわオムレツの作り方"),
        ("property", "Two-bedroom cottage for sale near the harbour"),
        ("property", "駅から近い賃貸アパート"),
        ("software", "Why does my Python script leak memory?"),
        ("pets", "How often to walk a terrier puppy"),
    ],
)
def test_a_title_shows_its_field(field, title):
    assert FIELDS[read_page(read_html(page(title))).field_scores.argmax()] == field


def history(common):
    """Three branches of five subjects, in words that no table knows, and `common` in all."""
    chooser, pages = random.Random(0), []
    for branch in "bdg":
        for subject in "klmnp":
            own = [f"z{branch}{subject}{letter}o" for letter in "qrstvwx"]
            shared = [f"y{branch}{letter}u" for letter in "klmnpqrstv"]
            for _ in range(8):
                words = chooser.sample(own, 5) * 2 + chooser.sample(shared, 8) + common
                pages.append(page(own[0], prose(words)))
    return pages


@pytest.mark.parametrize(
    "common",
    [
        [],
        [
            "recipe",
            "oven",
            "butter",
            "garlic",
            "sauce",
            "onion",
            "flour",
            "tablespoon",
            "dinner",
            "chicken",
        ]
        * 3,
    ],
    ids=["outside the fields", "within one"],
)
def test_a_history_that_the_fields_do_not_divide_is_divided_all_the_same(common):
    themes = group_pages(history(common), broad=True)

    assert sorted(sorted(theme.members) for theme in themes) == [
        list(range(start, start + 40)) for start in (0, 40, 80)
    ]
    assert len({theme.label for theme in themes}) == 3


def test_a_large_topic_divides_by_what_tells_its_pages_apart():
    chooser = random.Random(0)
    common = ["recipe", "oven", "butter", "salt", "dinner", "bowl", "spoon", "minutes"]
    dishes = ["lasagne", "goulash", "paella", "ramen", "quiche", "risotto", "falafel", "chowder"]
    pages = [
        page(f"{dish} recipe", prose([dish, *chooser.sample(common, 7)] * 2))
        for dish in dishes
        for _ in range(15)
    ]

    sizes = Counter(len(topic.members) for topic in group_pages(pages))

    assert max(sizes) <= 40
    assert sum(size * count for size, count in sizes.items()) >= len(pages)


def test_a_history_that_is_mostly_titles_keeps_the_fields():
    titles = [page(f"Forum thread: baking bread with flour {number}") for number in range(130)]

    themes = group_pages(history([]) + titles, broad=True)

    assert "Food and drink" in {theme.label for theme in themes}
