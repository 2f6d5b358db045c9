from contextlib import closing

import pytest

from pageglean_host.history.forgetting import forget_pages
from pageglean_host.history.rereading import bring_topics_up_to_date
from pageglean_host.store.opening import open_store
from pageglean_host.store.pages import all_page_ids, mark_unread
from pageglean_host.topics import describing, edits, groups, labelling
from pageglean_host.topics.hiding import shown_visits
from pageglean_host.topics.listing import (
    get_topic,
    list_topics,
    topic_overlap,
    topic_pages,
    topics_of_page,
)
from pageglean_host.topics.settings import DESCRIBING
from pageglean_host.topics.similar import similar_pages
from pageglean_host.topics.undoing import edit_to_undo, undo_edit
from support.subjects import START, SUBJECTS, about, all_groups, page, pages_of, read_about, visit

BETWEEN = "https://own.example/between"


def fill(db):
    history = read_about(db, SUBJECTS)
    history["between"] = {visit(db, BETWEEN, about("comet", 9, also="tennis"))}
    return history


@pytest.fixture
def read(db):
    history = fill(db)
    bring_topics_up_to_date(db)
    return history


@pytest.fixture
def topic(db, read):
    return lambda subject: topics_of_page(db, min(read[subject]))[0]


EDITS = {
    "rename": lambda db, topic: edits.rename_topic(db, topic("comet").id, "Ice"),
    "hide": lambda db, topic: edits.hide_topic(db, topic("comet").id, True),
    "merge": lambda db, topic: edits.merge_topics(db, topic("golf").id, topic("comet").id),
    "merge themes": lambda db, topic: edits.merge_topics(
        db, topic("golf").parent, topic("bread").parent
    ),
    "merge into a theme": lambda db, topic: edits.merge_topics(
        db, topic("golf").id, topic("bread").parent
    ),
    "move": lambda db, topic: edits.move_page(
        db, min(pages_of(db, topic("golf"))), topic("comet").id
    ),
    "move out": lambda db, topic: edits.move_page(db, min(pages_of(db, topic("golf"))), None),
}


def layout(db):
    return {
        group.id: (group.label, group.parent, group.hidden, pages_of(db, group))
        for group in all_groups(db)
    }


def edited(db):
    return [edit | {"pages": set(edit["pages"])} for edit in edits.export_edits(db)]


@pytest.mark.parametrize("is_regrouped", [False, True])
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_undone(db, topic, name, is_regrouped):
    before = layout(db)
    EDITS[name](db, topic)
    assert layout(db) != before
    assert edit_to_undo(db) == name.split()[0]
    if is_regrouped:
        mark_unread(db, [1])
        bring_topics_up_to_date(db)

    undo_edit(db)

    assert layout(db) == before
    assert (edit_to_undo(db), edits.export_edits(db)) == (None, [])


def test_edits_are_undone_in_turn_until_none_is_left(db, topic):
    before = layout(db)
    for name in ("rename", "move out", "hide"):
        EDITS[name](db, topic)

    for _ in range(3):
        undo_edit(db)

    assert layout(db) == before
    with pytest.raises(LookupError, match="no edit"):
        undo_edit(db)


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_holds_exactly_its_pages_through_rereading_and_a_restore(db, topic, name, tmp_path):
    EDITS[name](db, topic)
    made = edited(db)

    mark_unread(db, all_page_ids(db))
    bring_topics_up_to_date(db)
    assert edited(db) == made

    with closing(open_store(tmp_path / "new.sqlite3")) as new:
        fill(new)
        for _ in range(2):
            edits.import_edits(new, edits.export_edits(db))
            bring_topics_up_to_date(new)
            assert edited(new) == made


def test_a_hidden_topic_and_its_search_show_in_no_other_list(db, read, topic):
    visit(db, "https://find.example/?q=comet+tail", page("comet tail - Search"), START - 1000)
    comets, tennis = topic("comet"), topic("tennis")
    hidden = pages_of(db, comets)
    assert read["between"] == hidden & pages_of(db, tennis)

    edits.hide_topic(db, comets.id, True)

    titles = [visit.page.title for visit in shown_visits(db, 999, None)]
    assert len(titles) == 6 * (len(SUBJECTS) - 1)
    assert not any("comet" in title for title in titles)
    assert len(shown_visits(db, 10, None)) == 10
    for group in (comets.parent, tennis.id):
        shown = {page.id for page in topic_pages(db, group, 0, 99, hidden=False)}
        assert len(shown) >= 6
        assert shown.isdisjoint(hidden)
        assert get_topic(db, group, hidden=False).size == len(shown)
    assert hidden.isdisjoint(page.id for page in similar_pages(db, min(read["galaxy"]), 99))
    assert {page.id for page in topic_pages(db, comets.id, 0, 99, hidden=False)} == hidden
    assert topic_overlap(db, tennis.id).examples == []


def test_a_theme_whose_pages_are_all_hidden_is_not_listed(db, topic):
    food = topic("bread").parent
    for own in list_topics(db, food, 0, 99):
        edits.hide_topic(db, own.id, True)

    assert food not in {theme.id for theme in list_topics(db, None, 0, 99)}
    assert food in {theme.id for theme in list_topics(db, None, 0, 99, hidden=True)}


def test_the_pages_that_a_topic_shares_are_known_before_it_is_forgotten(db, read, topic):
    overlap = topic_overlap(db, topic("comet").id)

    assert (set(overlap.only_here), overlap.shared) == (read["comet"], 1)
    assert [(own.page.url, own.topics) for own in overlap.examples] == [(BETWEEN, ["Tennis"])]


def test_undoing_brings_back_nothing_that_was_forgotten(db, read, topic):
    edits.rename_topic(db, topic("bread").id, "Secret")
    edits.merge_topics(db, topic("bread").id, topic("curry").id)

    forget_pages(db, read["bread"])

    assert edit_to_undo(db) is None


def test_a_large_theme_is_described_without_what_is_hidden_or_forgotten(
    db, read, topic, monkeypatch
):
    small = DESCRIBING._replace(largest_summed_on_demand=10)
    for module in (describing, labelling):
        monkeypatch.setattr(module, "DESCRIBING", small)
    late = visit(db, "https://late.example/", about("bread", 20), START + 5000)
    bring_topics_up_to_date(db)
    food = topic("bread").parent
    assert get_topic(db, food).last_seen == START + 5000

    edits.hide_topic(db, topic("bread").id, True)
    assert get_topic(db, food, hidden=False).last_seen == START
    undo_edit(db)
    assert get_topic(db, food, hidden=False).last_seen == START + 5000

    forget_pages(db, [late])
    assert groups.get_group(db, food).last_seen == START
