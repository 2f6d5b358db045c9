import random
from collections import Counter
from contextlib import closing

import pytest

from pageglean.topics import grouping
from pageglean_host.history.forgetting import Selection, forget, forget_pages
from pageglean_host.history.recording import record_title
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import Visit
from pageglean_host.topics import edits, plan, regrouping
from pageglean_host.topics.listing import get_topic, list_topics, topic_pages, topics_of_page
from pageglean_host.topics.similar import similar_pages
from pageglean_host.topics.state import changes_since_regrouping
from pageglean_host.upkeep.chores import chores_due
from support.command_line import run, run_json
from support.subjects import (
    HOUR,
    START,
    SUBJECTS,
    WORDS,
    about,
    address,
    all_groups,
    page,
    pages_of,
    prose,
    read_about,
    visit,
)

URL = "https://own.example/page"
FEW = ["bread", "comet", "tennis"]


def grouped(db, subjects):
    history = read_about(db, subjects)
    bring_topics_up_to_date(db)
    return history


@pytest.fixture
def few(db):
    return grouped(db, FEW)


def topic_of(db, page_ids):
    return topics_of_page(db, min(page_ids))[0]


def contents(db):
    return sorted(
        (topic.label, sorted((p.url, p.membership) for p in topic_pages(db, topic.id, 0, 999)))
        for topic in all_groups(db)
    )


def test_topics_lie_inside_themes_and_their_numbers_come_from_the_data(db):
    history = grouped(db, SUBJECTS)
    groups = all_groups(db)
    themes = [group for group in groups if group.children]

    assert len(themes) == 3
    assert len(groups) == 3 + 15
    for at, subject in enumerate(SUBJECTS):
        topic = topic_of(db, history[subject])
        assert pages_of(db, topic) == history[subject]
        assert topic.label.lower().startswith(subject)
        siblings = set().union(*(history[name] for name in SUBJECTS[at // 5 * 5 :][:5]))
        assert pages_of(db, get_topic(db, topic.parent)) == siblings


def test_themes_have_the_names_of_fields_in_the_language_asked_for(db):
    grouped(db, SUBJECTS)

    def names(language):
        return {theme.label for theme in list_topics(db, None, 0, 99, language=language)}

    assert names("en") == {"Food and drink", "Science and environment", "Sport and outdoors"}
    assert names("ja") == {"料理・グルメ", "科学・環境", "スポーツ・アウトドア"}


def test_japanese_and_english_pages_share_a_theme(db):
    history = grouped(db, SUBJECTS)
    text = "鶏肉と玉ねぎを醤油と砂糖で煮て、卵でとじる料理のレシピです。"
    japanese = visit(db, URL, page("親子丼の作り方", text))
    bring_topics_up_to_date(db)

    assert japanese in pages_of(db, get_topic(db, topic_of(db, history["curry"]).parent))


def test_memberships_never_collapse(db):
    grouped(db, SUBJECTS)

    for group in all_groups(db):
        assert min(member.membership for member in topic_pages(db, group.id, 0, 99)) > 0.6


def test_a_page_on_two_subjects_is_in_both_and_a_stray_in_none(db, few):
    both = visit(db, URL, about("comet", 9, also="tennis"))
    stray = visit(db, URL + "2", page("Bagpipes", prose(["drone", "chanter", "reed", "salt"])))
    bring_topics_up_to_date(db)

    assert {topic.id for topic in topics_of_page(db, both)} == {
        topic_of(db, few[subject]).id for subject in ("comet", "tennis")
    }
    assert not any(stray in pages_of(db, group) for group in all_groups(db))


def test_a_stray_has_no_theme(db):
    stray = visit(db, URL, page("Zorblat", prose(["quenk", "flimmer", "vasp"])))
    grouped(db, SUBJECTS)

    assert any(group.children for group in all_groups(db))
    assert not any(stray in pages_of(db, group) for group in all_groups(db))


def test_no_page_is_in_more_than_three_topics(db):
    read_about(db, SUBJECTS)
    everything = [word for subject in SUBJECTS[:6] for word in WORDS[subject][0]]
    visit(db, URL, page("All", prose(everything)))
    bring_topics_up_to_date(db)

    places = Counter(p for t in all_groups(db) if not t.children for p in pages_of(db, t))

    assert 1 <= max(places.values()) <= 3


@pytest.mark.parametrize(
    ("visited", "joins"),
    [
        ({"at": START + 9 * HOUR}, False),
        ({"at": START + 9 * HOUR, "referrer": address("comet", 0)}, True),
        ({"at": START + HOUR + 60_000}, True),
    ],
)
def test_a_link_or_reading_on_brings_in_a_page_that_words_alone_do_not(db, few, visited, joins):
    visit(db, address("comet", 0), about("comet", 0), START + HOUR, profile="p")
    words = ["comet", *(f"own{number}" for number in range(70))]
    doubtful = visit(db, URL, page("", prose(words)), profile="p", **visited)
    bring_topics_up_to_date(db)

    assert (doubtful in pages_of(db, topic_of(db, few["comet"]))) == joins


def test_a_link_does_not_join_pages_with_nothing_in_common(db, few):
    stray = visit(db, URL, page("Bagpipes", prose(["drone"])), referrer=address("comet", 0))
    bring_topics_up_to_date(db)

    assert topics_of_page(db, stray) == []


@pytest.mark.parametrize(
    ("url", "html"),
    [
        ("https://find.example/?q=comet", page("comet - Search", prose(WORDS["comet"][0]))),
        (URL, page("Page not found", prose(WORDS["comet"][0]))),
        (URL, page("Sign in to Comet", prose(WORDS["comet"][0]))),
    ],
)
def test_clutter_is_in_no_group_and_like_no_page(db, few, url, html):
    clutter = visit(db, url, html)
    bring_topics_up_to_date(db)

    assert not any(clutter in pages_of(db, group) for group in all_groups(db))
    assert clutter not in {other.id for other in similar_pages(db, min(few["comet"]), 50)}


def test_a_label_loses_the_words_of_a_forgotten_page(db):
    words = prose(WORDS["comet"][0])
    ids = [
        visit(db, address("comet", n), page(title, words))
        for n, title in enumerate(["Halley comet"] * 9 + ["A comet"] * 2)
    ]
    bring_topics_up_to_date(db)
    assert topic_of(db, ids).label == "Halley comet"

    forget_pages(db, ids[:9])

    assert [group.label for group in all_groups(db)] == ["Comet"]


def test_a_regrouping_outlives_forgetting_everything(db, few, monkeypatch):
    find_groups = grouping.group_pages

    def meanwhile(*arguments):
        forget(db, Selection(everything=True))
        return find_groups(*arguments)

    monkeypatch.setattr(grouping, "group_pages", meanwhile)
    regrouping.regroup(db)

    assert all_groups(db) == []
    assert changes_since_regrouping(db) == 0


def test_labels_are_in_the_language_of_the_pages(db, few):
    words = ["温泉", "旅館", "露天風呂", "浴衣", "源泉", "宿泊"]
    ids = [
        visit(db, address("onsen", n), page("温泉の話", "と".join(words[:n] + words[n + 1 :])))
        for n in range(1, 6)
    ]
    bring_topics_up_to_date(db)

    assert topic_of(db, ids).label.startswith("温泉")


def test_a_new_page_joins_its_topic_at_once(db, few):
    new = visit(db, URL, about("tennis", 9))

    assert [topic.id for topic in topics_of_page(db, new)] == [topic_of(db, few["tennis"]).id]


def test_ids_and_labels_outlast_regrouping(db):
    history = grouped(db, SUBJECTS[:-1])
    before = {group.id: (group.label, group.parent) for group in all_groups(db)}
    topics = {subject: topic_of(db, ids).id for subject, ids in history.items()}

    read_about(db, SUBJECTS[:4], range(6, 8))
    grouped(db, SUBJECTS[-1:])

    assert {subject: topic_of(db, ids).id for subject, ids in history.items()} == topics
    assert before.items() < {g.id: (g.label, g.parent) for g in all_groups(db)}.items()


def test_every_edit_survives_regrouping(db):
    history = grouped(db, SUBJECTS[::3])
    renamed, merged, target, hidden, source = (topic_of(db, ids) for ids in history.values())
    moved, removed = sorted(pages_of(db, source))[:2]
    together = pages_of(db, merged) | pages_of(db, target)
    edits.rename_topic(db, renamed.id, "  Weekend   baking ")
    edits.merge_topics(db, merged.id, target.id)
    edits.hide_topic(db, hidden.id, True)
    edits.move_page(db, moved, renamed.id)
    edits.move_page(db, removed, None)

    later = read_about(db, SUBJECTS[::3], range(6, 8))
    bring_topics_up_to_date(db)

    assert get_topic(db, renamed.id).label == "Weekend baking"
    assert pages_of(db, renamed) == history["bread"] | later["bread"] | {moved}
    assert pages_of(db, target) == together | later["sushi"] | later["comet"]
    assert get_topic(db, merged.id) is None
    assert hidden.id not in {topic.id for topic in all_groups(db, hidden=False)}
    assert pages_of(db, hidden) == history["galaxy"] | later["galaxy"]
    assert [topic.id for topic in topics_of_page(db, moved)] == [renamed.id]
    assert topics_of_page(db, removed) == []


def test_edits_to_themes_survive_regrouping(db):
    history = grouped(db, SUBJECTS)
    food, sky, sport = (topic_of(db, history[subject]).parent for subject in FEW)
    golf = topic_of(db, history["golf"])
    edits.rename_topic(db, food, "Food")
    edits.merge_topics(db, golf.id, sky)

    read_about(db, SUBJECTS, [6])
    bring_topics_up_to_date(db)

    assert get_topic(db, food).label == "Food"
    assert get_topic(db, golf.id).parent == sky
    assert topic_of(db, history["tennis"]).parent == sport


def test_bad_edits_say_what_is_wrong_and_change_nothing(db, few):
    topic, before = topic_of(db, few["comet"]), contents(db)

    with pytest.raises(ValueError, match="1 to 100 characters"):
        edits.rename_topic(db, topic.id, " ")
    with pytest.raises(ValueError, match="itself"):
        edits.merge_topics(db, topic.id, topic.id)
    with pytest.raises(LookupError, match="no longer exists"):
        edits.move_page(db, min(few["comet"]), 999)
    with pytest.raises(LookupError, match="no longer stored"):
        edits.move_page(db, 999, topic.id)

    assert contents(db) == before


def test_what_happens_during_a_regrouping_is_kept(db, few, monkeypatch):
    comets, find_groups, arrived = topic_of(db, few["comet"]), grouping.group_pages, []

    def meanwhile(*arguments):
        with closing(open_store()) as other:
            edits.rename_topic(other, comets.id, "Ice")
            forget_pages(other, few["tennis"])
            arrived.append(visit(other, URL, about("comet", 9)))
        return find_groups(*arguments)

    monkeypatch.setattr(grouping, "group_pages", meanwhile)
    regrouping.regroup(db)

    assert len(all_groups(db)) == 2
    assert get_topic(db, comets.id).label == "Ice"
    assert pages_of(db, comets) == few["comet"] | set(arrived)


@pytest.mark.parametrize(("count", "sizes"), [(0, []), (1, []), (2, [2]), (10, [5, 5])])
def test_tiny_histories(db, count, sizes):
    for number in range(count):
        visit(db, address("any", number), about(FEW[number // 5], number))

    assert [len(group["pages"]) for group in run_json("groups")] == sizes


def test_identical_pages_make_one_topic_and_empty_ones_none(db):
    with transaction(db):
        same = {visit(db, address("same", n), about("comet", 0)) for n in range(150)}
        for number in range(20):
            visit(db, address("empty", number), "")
    bring_topics_up_to_date(db)

    assert [pages_of(db, group) for group in all_groups(db)] == [same]


def test_the_same_history_gives_the_same_topics_in_any_order(db, tmp_path):
    grouped(db, SUBJECTS)
    pages = [(subject, number) for subject in SUBJECTS for number in range(6)]
    random.Random(0).shuffle(pages)
    with closing(open_store(tmp_path / "other.sqlite3")) as other:
        for subject, number in pages:
            visit(other, address(subject, number), about(subject, number))
        bring_topics_up_to_date(other)

        assert contents(other) == contents(db)


def test_nothing_is_recomputed_after_a_restart(db, few):
    with closing(open_store()) as restarted:
        assert not chores_due(restarted)
        bring_topics_up_to_date(restarted)

        assert restarted.total_changes() == 0
        assert len(all_groups(restarted)) == 3


def test_titles_alone_are_grouped_and_fill_in_when_visited(db):
    for subject in FEW:
        for number, word in enumerate(WORDS[subject][0][1:6]):
            title = f"The {word} of a {subject} | Daily Post"
            record_title(db, Visit(f"https://post.example/{subject}/{number}", START), title)
    bring_topics_up_to_date(db)
    assert sorted((t.label.lower(), t.size) for t in all_groups(db)) == [
        (s, 5) for s in sorted(FEW)
    ]

    filled = visit(db, "https://post.example/comet/0", about("tennis", 0))
    bring_topics_up_to_date(db)

    assert topic_of(db, [filled]).label.startswith("Tennis")


def test_titles_that_arrive_in_bulk_are_found_after_the_next_regrouping(db):
    with transaction(db):
        for number in range(400):
            record_title(db, Visit(address("any", number), START), f"Part{number // 2} x{number}")
    bring_topics_up_to_date(db)

    new = visit(db, URL, page("Part199", "It is so."))

    assert [topic.size for topic in topics_of_page(db, new)] == [3]


def test_titles_alone_have_themes(db):
    with transaction(db):
        for subject in SUBJECTS:
            for number, (own, shared) in enumerate(zip(*WORDS[subject], strict=False)):
                title = f"The {subject}, the {own} and the {shared}"
                record_title(db, Visit(address(subject, number), START), title)
    bring_topics_up_to_date(db)

    assert {"Food and drink", "Sport and outdoors"} <= {group.label for group in all_groups(db)}


def test_the_published_method_can_be_chosen_and_stores_nothing(db):
    assert "No topics yet" in run("groups", "--method", "fcm").stdout
    read_about(db, FEW)

    clusters = run_json("groups", "--method", "fcm")

    assert sum(len(cluster["pages"]) for cluster in clusters) == 18
    assert all(len({p["title"] for p in cluster["pages"]}) == 1 for cluster in clusters)
    assert all_groups(db) == []


def test_a_theme_keeps_its_field_though_most_of_its_pages_lean_to_another(db):
    home, software = dict.fromkeys(range(1, 10), 0.6), {1: 0.4, 2: 0.4, 3: 0.4, 10: 1.0, 11: 1.0}
    found = plan.FoundGroups([home, software], ["home", "software"], [])

    planned = plan.arrange(found, plan.read_topics(db))

    assert [theme.row.field for theme in planned] == ["home", "software"]
