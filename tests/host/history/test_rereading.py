"""After an upgrade, old pages get what the new code would derive from them."""

import gzip
import time

import pytest

from pageglean_host.history import derived, rereading
from pageglean_host.store.pages import find_page, get_page, mark_unread
from pageglean_host.upkeep.chores import chores_due, do_chores
from support.command_line import run, run_json
from support.formats import FIXTURES
from support.stores import address, article, store_page, user_data


@pytest.fixture
def upgrade(monkeypatch):
    """Gives one kind a new version, and returns the list of what is saved from then on."""

    def upgrade(name, dies_after=None):
        saved, version = [], derived.newest_version() + 1

        def noting(kind):
            def save(db, page_id, page):
                if len(saved) == dies_after:
                    saved.append("died")
                    raise KeyboardInterrupt
                saved.append((kind.name, page_id))
                kind.save(db, page_id, page)

            return kind._replace(save=save, version=version if kind.name == name else kind.version)

        monkeypatch.setattr(derived, "DERIVED", tuple(map(noting, derived.DERIVED)))
        return saved

    return upgrade


def test_only_the_changed_kind_is_derived_again_and_the_last_seen_page_first(history, db, upgrade):
    assert not chores_due(db)
    saved = upgrade("learning")
    assert chores_due(db)
    do_chores(db)
    assert {name for name, _ in saved} == {"learning"}
    seen = [get_page(db, page_id).last_seen for _, page_id in saved]
    assert (len(seen), seen) == (24, sorted(seen, reverse=True))
    assert not chores_due(db)


def test_rereading_that_is_cut_short_shows_its_progress_and_goes_on(history, db, upgrade):
    saved = upgrade("search", dies_after=10)
    with pytest.raises(KeyboardInterrupt):
        do_chores(db)
    assert run_json("status")[0]["rereading"] == 14
    assert "10 of 24 pages are up to date" in run("status").stdout
    do_chores(db)
    assert len(saved) - 1 == len(set(saved)) - 1 == 24
    assert "up to date" not in run("status").stdout


def test_edits_and_earlier_values_survive_rereading_everything(history, db):
    mark_unread(db, range(100))
    do_chores(db)
    assert rereading.outdated_pages(db) == []
    assert user_data(db) == history


def test_a_better_extractor_is_no_changed_price_but_a_changed_price_still_is(db, host):
    def price():
        pairs = host.ask("page", url=address(1))["pairs"]
        return next((p["value"], p["earlier"]) for p in pairs if p["attribute"] == "Price")

    page_id = store_page(
        db, address(1), article(1, Price="$20", Weight="1 kg", Color="Red"), at=10**12
    )
    db.execute("UPDATE pairs SET value = '$99' WHERE attribute = 'Price'")
    mark_unread(db, [page_id])
    host.record(
        address(1), article(1, Price="$20", Weight="1 kg", Color="Red"), visited_at=11 * 10**11
    )
    assert price() == ("$20", None)
    mark_unread(db, [page_id])
    host.record(
        address(1), article(1, Price="$15", Weight="1 kg", Color="Red"), visited_at=12 * 10**11
    )
    assert price() == ("$15", {"value": "$20", "seen_at": 11 * 10**11})


def test_a_visit_during_the_rereading_of_its_page_is_not_undone(history, db, host, monkeypatch):
    page_id, extract = find_page(db, address(4)), rereading.extract_pairs

    def extract_slowly(*arguments):
        host.record(address(4), article(4, Price="$1", Weight="77 kg", Color="Red"))
        return extract(*arguments)

    mark_unread(db, [page_id])
    monkeypatch.setattr(rereading, "extract_pairs", extract_slowly)
    rereading.reread_page(db, page_id)
    assert (address(4), "Weight", "77 kg") in user_data(db)["pairs"]


def test_a_host_rereads_an_upgraded_store_by_itself_and_answers_meanwhile(store, request):
    store.parent.mkdir()
    store.write_bytes(gzip.decompress((FIXTURES / "1/store.sqlite3.gz").read_bytes()))
    host, deadline = request.getfixturevalue("host"), time.monotonic() + 300
    assert host.ask("settings")["rereading"] == 26
    host.ask("hello")
    while host.ask("settings")["rereading"]:
        assert [hit["page"]["url"] for hit in host.ask("search", query="serial5x")] == [address(5)]
        assert time.monotonic() < deadline
        time.sleep(0.3)
