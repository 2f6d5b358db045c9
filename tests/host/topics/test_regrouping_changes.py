"""Between full passes, only the neighbourhoods of changed pages are regrouped."""

from contextlib import closing

import pytest

from pageglean.topics import grouping
from pageglean_host.history.forgetting import forget_pages
from pageglean_host.history.recording import record_title
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.database import transaction
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import Visit
from pageglean_host.topics import edits, neighbourhood, regrouping, timing
from pageglean_host.topics.listing import get_topic, topics_of_page
from pageglean_host.topics.plan import read_topics
from pageglean_host.topics.settings import REGROUPING
from pageglean_host.topics.state import changes_since_regrouping
from pageglean_host.topics.steps import all_steps, steps_to
from pageglean_host.upkeep.chores import chores_due, do_chores
from support.subjects import START, SUBJECTS, about, address, pages_of, read_about, visit


def change_settings(monkeypatch, **changes):
    """So that a short history is treated as a long one."""
    settings = REGROUPING._replace(most_pages_always_whole=0, share_for_full_pass=9, **changes)
    for module in (timing, regrouping, neighbourhood):
        monkeypatch.setattr(module, "REGROUPING", settings)


@pytest.fixture
def history(db, monkeypatch):
    found = read_about(db, SUBJECTS[:-1])
    bring_topics_up_to_date(db)
    change_settings(monkeypatch)
    return found


def catch_up(db):
    bring_topics_up_to_date(db, is_idle=False)
    assert changes_since_regrouping(db) == 0


def topic_of(db, page_ids):
    return topics_of_page(db, min(page_ids))[0]


def test_a_new_subject_becomes_a_topic_of_its_theme_and_far_pages_are_not_read(
    db, history, monkeypatch
):
    before, group_part, sizes = read_topics(db), grouping.group_part, []

    def watched(vectors, *rest):
        sizes.append(len(vectors))
        return group_part(vectors, *rest)

    monkeypatch.setattr(grouping, "group_part", watched)
    hockey = read_about(db, ["hockey"])["hockey"]
    catch_up(db)

    topic, after = topic_of(db, hockey), read_topics(db)
    assert (pages_of(db, topic), topic.label) == (hockey, "Hockey")
    assert topic.parent == topic_of(db, history["tennis"]).parent
    assert hockey < pages_of(db, get_topic(db, topic.parent))
    assert {key: own.keys() for key, own in after.topics.items() if key != topic.id} == {
        key: own.keys() for key, own in before.topics.items()
    }
    assert before.rows.items() <= after.rows.items()
    assert 6 <= max(sizes) <= 36


def test_where_themes_are_clusters_a_new_page_takes_that_of_its_neighbours(db, history):
    db.execute("UPDATE topic_state SET themes_are_fields = 0")
    hockey = read_about(db, ["hockey"])["hockey"]
    catch_up(db)

    assert topic_of(db, hockey).parent == topic_of(db, history["tennis"]).parent


def test_a_page_that_has_changed_its_subject_moves(db, history):
    moved = visit(db, address("bread", 0), about("comet", 9), at=START + 1)
    catch_up(db)

    assert pages_of(db, topic_of(db, history["comet"])) == history["comet"] | {moved}
    assert pages_of(db, topic_of(db, history["bread"] - {moved})) == history["bread"] - {moved}
    assert moved not in pages_of(db, get_topic(db, topic_of(db, history["curry"]).parent))


def test_a_large_topic_gains_pages_without_being_read_whole(db, monkeypatch):
    comets = read_about(db, SUBJECTS)["comet"] | read_about(db, ["comet"], range(6, 40))["comet"]
    bring_topics_up_to_date(db)
    topic = topic_of(db, comets)
    before = pages_of(db, topic)
    change_settings(monkeypatch, largest_topic_reopened=3)

    new = visit(db, "https://new.example/", about("comet", 0).replace("com0", "new"))
    catch_up(db)

    assert len(before) > 15
    assert pages_of(db, topic) == before | {new}
    assert get_topic(db, topic.id).label == topic.label


def test_edits_survive(db, history):
    renamed, merged, target, hidden = (topic_of(db, history[s]) for s in SUBJECTS[:12:3])
    moved, removed = sorted(history["rugby"])[:2]
    edits.rename_topic(db, renamed.id, "Baking")
    edits.merge_topics(db, merged.id, target.id)
    edits.hide_topic(db, hidden.id, True)
    edits.move_page(db, moved, renamed.id)
    edits.move_page(db, removed, None)
    edits.rename_topic(db, renamed.parent, "Kitchen")

    later = read_about(db, [*SUBJECTS[::3], "rugby"], range(6, 8))
    catch_up(db)

    assert get_topic(db, renamed.id).label == "Baking"
    assert pages_of(db, renamed) == history["bread"] | later["bread"] | {moved}
    assert pages_of(db, target) == {p for s in ("sushi", "comet") for p in history[s] | later[s]}
    assert pages_of(db, hidden) == history["galaxy"] | later["galaxy"]
    assert topics_of_page(db, removed) == []
    assert get_topic(db, renamed.parent).label == "Kitchen"
    assert later["bread"] < pages_of(db, get_topic(db, renamed.parent))


def test_a_topic_goes_once_forgetting_has_left_it_one_page(db, history):
    topic = topic_of(db, history["golf"])
    forget_pages(db, sorted(history["golf"])[1:])
    catch_up(db)

    assert get_topic(db, topic.id) is None


def test_what_happens_meanwhile_is_kept(db, history, monkeypatch):
    tennis, group_part, arrived = topic_of(db, history["tennis"]), grouping.group_part, []
    hockey = read_about(db, ["hockey"])["hockey"]

    def meanwhile(*arguments):
        with closing(open_store()) as other:
            edits.rename_topic(other, tennis.id, "Rackets")
            forget_pages(other, hockey)
            arrived.append(visit(other, address("tennis", 9), about("tennis", 9)))
        return group_part(*arguments)

    monkeypatch.setattr(grouping, "group_part", meanwhile)
    regrouping.regroup_changes(db)

    assert get_topic(db, tennis.id).label == "Rackets"
    assert pages_of(db, tennis) == history["tennis"] | set(arrived)
    assert "Hockey" not in {row.label for row in read_topics(db).rows.values()}
    assert changes_since_regrouping(db) > 0


def test_many_changes_are_taken_a_few_at_a_time(db, history, monkeypatch):
    change_settings(monkeypatch, changes_at_once=100)
    with transaction(db):
        for number in range(400):
            record_title(db, Visit(address("any", number), START), f"Part{number // 2} x{number}")
    catch_up(db)

    assert sorted(map(len, read_topics(db).topics.values())) == [2] * 200 + [6] * 14


def test_a_full_pass_waits_for_growth_and_then_for_idleness(db, history):
    read_about(db, ["hockey"])
    do_chores(db)
    assert not timing.full_pass_due(db)

    read_about(db, SUBJECTS, [6, 7])
    do_chores(db)
    assert timing.full_pass_due(db)
    assert not chores_due(db)

    do_chores(db, is_idle=True)
    assert not timing.full_pass_due(db)


def test_the_steps_to_every_page_are_all_steps(db):
    results = "https://find.example/search?q=comet"
    visit(db, results, "<title>comet - Search</title><h1>Results for comet</h1>", profile="p")
    pauses = [1000, 1500, 90_000, 900_000, 901_000, 960_000]
    page_ids = [
        visit(db, address("comet", n), about("comet", n), START + pause, referrer, profile)
        for n, pause in enumerate(pauses)
        for referrer, profile in [(results if n < 3 else "", "" if n == 4 else "p")]
    ]

    assert steps_to(db, page_ids) == all_steps(db)
    assert set(all_steps(db).values()) == {True, False}
