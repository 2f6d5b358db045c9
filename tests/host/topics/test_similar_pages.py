import pytest

from pageglean_host.history.forgetting import forget_pages
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.topics.similar import similar_pages
from support.command_line import run, run_json
from support.subjects import SUBJECTS, WORDS, about, address, page, prose, read_about, visit

URL = "https://own.example/page"


@pytest.fixture
def history(db):
    return read_about(db, SUBJECTS[::3])


def close_to(db, page_id, limit=20):
    return [found for found in similar_pages(db, page_id, limit) if not found.weak]


@pytest.mark.parametrize("is_regrouped", [False, True])
def test_pages_on_the_same_subject_come_first_with_the_reason(db, history, is_regrouped):
    if is_regrouped:
        bring_topics_up_to_date(db)
    first = min(history["bread"])

    found = similar_pages(db, first, 5)

    assert {other.id for other in found} == history["bread"] - {first}
    assert [other.score for other in found] == sorted((o.score for o in found), reverse=True)
    for other in found:
        assert not other.weak
        assert other.shared[0] == "Bread"


def test_the_reason_does_not_repeat_a_word_or_give_units(db, history):
    text = "The solar panel has 16 GB, and solar panels 8 GB. A solar panel has an inverter."
    first = visit(db, URL, page("Solar panel specifications", text))
    visit(db, "https://other.example/", page("Solar panels: specifications", text, "A roof."))

    [found] = close_to(db, first)

    assert found.shared == ["Solar panel", "Inverter"]


@pytest.mark.parametrize("html", ["", "<p>It is so.", page("Bagpipes", prose(["drone", "salt"]))])
def test_an_empty_or_unrelated_page_has_nothing_close(db, history, html):
    assert close_to(db, visit(db, URL, html)) == []
    assert "Nothing in your history is close." in run("similar", URL).stdout


def test_common_words_count_less_even_among_the_first_pages_of_a_history(db):
    common, rare = ["home", "time", "year"], ["comet", "coma", "meteor"]
    first = visit(db, URL, page("", prose(common + rare)))
    for name, words in (("rare", rare), ("common", common)):
        visit(db, f"https://{name}.example/", page("", prose([*words, name + "x", name + "y"])))

    nearer, further = similar_pages(db, first, 5)

    assert nearer.site == "rare.example"
    assert nearer.score > 1.3 * further.score


def test_long_pages_with_a_few_words_in_common_are_not_close_in_a_short_history(db):
    shared = ["home", "customer", "review", "day", "product", "time"]
    first, _ = (
        visit(db, address(name, 0), page(name, prose(shared + [f"{name}{n}" for n in range(50)])))
        for name in ("comet", "golf")
    )

    assert [found.weak for found in similar_pages(db, first, 5)] == [True]


def test_two_pages_are_enough(db):
    first, second = (visit(db, address("comet", n), about("comet", n)) for n in range(2))

    assert [found.id for found in close_to(db, first)] == [second]


def test_copies_fold_into_one_and_leave_room_for_others(db, history):
    for number in range(100):
        visit(db, f"https://mirror{number}.example/", about("bread", 99))

    found = similar_pages(db, visit(db, URL, about("bread", 99)), 5)

    assert [other.copies for other in found] == [99, 0, 0, 0, 0]
    assert {other.id for other in found[1:]} < history["bread"]


def test_other_sites_pass_comparably_close_pages_without_shortening_the_list(db, history):
    def comet(site, number):
        words = [*WORDS["comet"][0], f"own{number}", f"more{number}"]
        return visit(db, f"https://{site}.example/{number}", page("comet", prose(words)))

    first, other_site = comet("own", 0), comet("other", 1)
    same_site = {comet("own", number) for number in range(2, 6)}

    found = [other.id for other in close_to(db, first, 5)]

    assert found[0] == other_site
    assert set(found[1:]) == same_site


def test_a_japanese_page_finds_english_ones_on_its_subject(db, history):
    text = "日食では月が太陽を隠し、コロナが見える。月の影が夜のような空を作る。"

    read_about(db, ["eclipse"])
    found = similar_pages(db, visit(db, URL, page("日食の観察", text)), 3)

    assert [other.title for other in found] == ["eclipse"] * 3
    assert not found[0].weak
    assert "太陽" in found[0].shared or "日食" in found[0].shared


def test_text_that_a_site_repeats_does_not_make_its_pages_similar(db):
    notice = prose(["warranty", "delivery", "refund", "voucher", "courier", "invoice"] * 2)
    ids = [
        visit(db, f"https://shop.example/{n}", page(subject, prose(WORDS[subject][0]), notice))
        for n, subject in enumerate(SUBJECTS[:5])
    ]
    bring_topics_up_to_date(db)

    assert [similar_pages(db, page_id, 5) for page_id in ids] == [[]] * 5


def test_a_changed_page_is_found_by_its_new_words_and_a_forgotten_one_not_at_all(db, history):
    bring_topics_up_to_date(db)
    gone, *rest = sorted(history["comet"])
    changed = visit(db, address("bread", 0), about("comet", 50))
    forget_pages(db, [gone])

    assert {other.id for other in similar_pages(db, rest[0], 5)} == {changed, *rest[1:]}


def test_the_command_gives_a_line_for_each_address(db, history):
    known, unknown = run_json("similar", address("sushi", 0), URL, "--limit", 2)

    assert [entry["title"] for entry in known["similar"]] == ["sushi", "sushi"]
    assert unknown == {"url": URL, "similar": []}
