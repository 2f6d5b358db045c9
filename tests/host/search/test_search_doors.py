import pytest

from pageglean_host.topics.edits import import_edits
from support.command_line import run, run_json


@pytest.fixture(autouse=True)
def pages(shelf):
    shelf.add("Diary | The kettle has limescale.", "https://diary.example/", days_ago=1)
    shelf.add("Shop | A kettle of hammered copper.", "https://shop.example/")


def test_scripts_get_every_word_unless_they_ask_for_less(host):
    assert run_json("search", "kettle limescsale") == host.ask("search", query="kettle zinc") == []
    assert run_json("search", "kettle yesterday") == []

    assert run_json("search", "kettle limescsale", "--loose")[0]["title"] == "Diary"
    assert host.ask("search", query="limescsale", loose=True)[0]["page"]["title"] == "Diary"


def test_people_get_the_forgiving_search_and_are_told():
    printed = run("search", "kettle", "limescsale", "zxqvjk", "-hammered").stdout

    for line in ('Read "limescsale" as "limescale".', "Left out: zxqvjk.", "Without hammered."):
        assert line in printed
    assert printed.index("--exact") < printed.index("Loose matches") < printed.index("Diary")
    assert "No page matches" in run("search", "limescsale", "--exact").stdout


def test_wrong_calls_name_their_cause():
    dates = ("--since", "2026-03-02", "--until", "2026-03-01")

    assert "first is after the last" in run("search", "kettle", *dates, status=2).stderr
    assert "1,000 characters" in run("search", "the " * 8000, status=1).stderr
    assert "not both" in run("search", "kettle", "--exact", "--loose", status=2).stderr
    run("search", "kettle", "-copper", "--json", status=2)


@pytest.mark.parametrize("exact", [False, True])
def test_pages_of_hidden_topics_are_found_only_on_request(host, db, exact):
    pages = {"https://diary.example/": 1.0}
    topic = {"is_theme": False, "name": "Mine", "hidden": True, "pages": pages, "moved": []}
    import_edits(db, [{"edit": "topic", **topic}])

    found = host.ask("find", query="kettle", exact=exact)

    assert ([hit["page"]["title"] for hit in found["hits"]], found["has_hidden"]) == (
        ["Shop"],
        True,
    )
    assert host.ask("find", query="kettle limescsale", exact=exact)["corrections"] == {}
    assert len(host.ask("find", query="kettle", exact=exact, hidden=True)["hits"]) == 2
    assert len(host.ask("search", query="kettle")) == 2
