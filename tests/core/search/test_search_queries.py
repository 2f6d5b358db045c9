from datetime import date

import pytest

from pageglean.search.passages import Sought, best_passage
from pageglean.search.query import take_restrictions

WEDNESDAY = date(2026, 1, 14)


def read(query):
    return take_restrictions(query, WEDNESDAY, lambda phrase: False)


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("tea yesterday", "2026-01-13", "2026-01-13"),
        ("tea I read Last Week", "2026-01-05", "2026-01-11"),
        ("last month's tea", "2025-12-01", "2025-12-31"),
        ("tea in March", "2025-03-01", "2025-03-31"),
        ("in Feb 2024 tea", "2024-02-01", "2024-02-29"),
        ("tea on Wednesday", "2026-01-07", "2026-01-07"),
        ("tea in the last 3 days", "2026-01-11", "2026-01-14"),
        ("tea two days ago", "2026-01-11", "2026-01-13"),
        ("先週のtea", "2026-01-05", "2026-01-11"),
        ("tea　去年の１月", "2025-01-01", "2025-01-31"),
        ("1ヶ月前に読んだtea", "2025-11-24", "2026-01-03"),
        ("tea after:2025/12/31", "2026-01-01", "None"),
    ],
)
def test_a_period_is_taken_out_of_the_query(query, first, last):
    words, [restriction] = read(query)

    assert (words, restriction.rest) == ("tea", "tea")
    assert tuple(map(str, restriction.period)) == (first, last)


@pytest.mark.parametrize(
    "query",
    [
        '"last week" tonight',
        "march madness",
        "made in marble",
        "yesterdays",
        "今日子",
        "発売 > 2020年3月",
        "on:2026-02-30",
        "ls -l --all",
        "temperature > -5",
        "e-bike",
    ],
)
def test_other_words_are_no_filter(query):
    assert read(query) == (query, [])


def test_the_passage_is_where_most_of_the_words_stand_together():
    lines = [
        "Tea",
        "Cups. " * 80,
        "Some say so. Warm the pot, then pour tea into cups slowly. Done.",
    ]

    passage = best_passage("\n".join(lines), [Sought("tea", 0), Sought("pour", 1)])

    assert passage.pieces[1::2] == ["pour", "tea"]
    assert passage.anchors == ["then pour tea into cups slowly"]


def test_marks_stay_in_place_where_folding_changes_lengths():
    text = "Straße ㈱\n㍿のﾌﾟﾘﾝﾀと、soft\u00adware ﬁle"

    passage = best_passage(text, [Sought("プリンタ", 0), Sought("software", 1), Sought("file", 2)])

    assert passage.pieces[1::2] == ["ﾌﾟﾘﾝﾀ", "soft\u00adware", "ﬁle"]
