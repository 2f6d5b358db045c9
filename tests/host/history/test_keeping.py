"""A dead link or a wrong clock loses nothing, and what was forgotten does not come back."""

import json

import pytest

from pageglean.page.html_reader import read_html
from pageglean_host.history import forgetting
from pageglean_host.history.recording import record_page
from pageglean_host.store import trusted_clock
from pageglean_host.store.pages import count_pages
from pageglean_host.store.settings import change_settings
from pageglean_host.store.visits import Visit, recent_visits
from pageglean_host.system.clock import DAY, now
from support.command_line import run, run_json
from support.host_process import HostProcess
from support.pages import PROSE, page
from support.stores import article, assert_sound, store_page, traces

URL, OTHER = "https://coast.example/keeper", "https://coast.example/tides"
ARTICLE = page(PROSE + "<p>The rock is called Skerrow.</p>", "The last keeper")


def stored(host):
    return host.ask("stored_page", page_id=host.page_id(URL))


@pytest.mark.parametrize(
    "html",
    [
        page("<p>Sorry, this article is no longer available.</p>", "The Coast Review"),
        page("<p>お探しの記事は削除されたか、掲載期間が終了しました。</p>", "海辺通信"),
        page("<p>Buy this domain today.</p>", "coast.example is for sale"),
        page("<p>Checking your browser before you go on.</p>", "Just a moment..."),
    ],
    ids=["removed", "removed, in Japanese", "parked", "wall"],
)
def test_a_page_that_has_gone_keeps_its_copy_and_says_so_until_it_is_back(host, html):
    host.record(URL, ARTICLE, visited_at=now() - DAY)

    assert host.record(URL, html) == {"refusal": None, "highlights": []}
    copy = stored(host)
    assert "Skerrow" in copy["text"]
    assert copy["gone_since"] == copy["visits"][0]["visited_at"]

    host.record(URL, ARTICLE.replace("Skerrow", "Ailsa"))
    assert "Ailsa" in stored(host)["text"]
    assert stored(host)["gone_since"] is None


def test_a_page_that_is_still_loading_replaces_nothing_unless_the_user_insists(host):
    host.record(URL, ARTICLE, visited_at=now() - DAY)
    host.record(URL, page("<p>Menu</p>", "The Coast Review"))
    assert "Skerrow" in stored(host)["text"]

    host.record(URL, page("<p>Menu</p>", "The Coast Review"), insisted=True)
    assert "Skerrow" not in stored(host)["text"]


def import_history(host, *urls, days_ago=1, **fields):
    visits = [{"url": url, "title": "Old", "visited_at": now() - days_ago * DAY} for url in urls]
    totals = host.ask("import_history", profile="test", visits=visits, **fields)
    return {name: count for name, count in totals.items() if count}


@pytest.mark.parametrize("way", ["page", "site", "period", "everything"])
def test_the_browsers_history_brings_back_no_forgotten_page_unless_asked(host, home, way):
    host.record(URL, ARTICLE)
    selections = {
        "page": {"page_ids": [host.page_id(URL)]},
        "site": {"site": "coast.example"},
        "period": {"period": [0, now()]},
        "everything": {"everything": True},
    }
    host.ask("forget", **selections[way])

    assert traces(home, "coast.example") == traces(home, "/keeper") == []
    assert import_history(host, f"{URL}?utm_source=x") == {"forgotten": 1}
    assert import_history(host, OTHER) == {"forgotten" if way == "site" else "imported": 1}
    assert import_history(host, URL, with_forgotten=True) == {"imported": 1}


def test_a_page_found_private_is_taken_back_if_it_was_only_loading_and_is_not_imported(host, home):
    times = {URL: now(), OTHER: now() - 60_000}
    for url, time in times.items():
        host.record(url, ARTICLE, visited_at=time)
        host.ask("withhold", url=url, reason="private", profile="test", visited_at=time)

    assert [visit["page"]["url"] for visit in host.ask("timeline")] == [OTHER]
    assert traces(home, URL) == []
    assert import_history(host, URL) == {"skipped": 1}
    host.ask("set_site_rule", site="coast.example", rule="trust")
    assert import_history(host, URL) == {"imported": 1}


@pytest.mark.parametrize("is_restored_first", [True, False])
def test_a_restore_and_the_browsers_history_double_no_visit(
    host, tmp_path, monkeypatch, is_restored_first
):
    time, export = now() - DAY, tmp_path / "export.jsonl"
    for url in (URL, OTHER):
        host.record(url, ARTICLE, visited_at=time, in_browser_history=True)
    run("forget", OTHER)
    run("export", export)
    monkeypatch.setenv("PAGEGLEAN_HOME", str(tmp_path / "new"))
    past = [{"url": url, "title": "Old", "visited_at": time} for url in (URL, OTHER)]

    with HostProcess() as new:
        if is_restored_first:
            run("import", export)
        new.ask("import_history", profile="new", visits=past[: 1 + is_restored_first])
        run("import", export)
        assert [visit["page"]["url"] for visit in new.ask("timeline")] == [URL]
        assert new.ask("browser_visits", profile="new") == [[time, URL]]


def test_visits_that_the_browser_has_expired_stay(host):
    times = {URL: now() - 9 * DAY, OTHER: now() - 2 * DAY}
    for url, time in times.items():
        host.record(url, ARTICLE, visited_at=time, in_browser_history=True)

    missing = {"urls": list(times), "times": list(times.values())}
    host.ask("browser_deleted", profile="test", **missing, kept_since=now() - 7 * DAY)

    assert [visit["page"]["url"] for visit in host.ask("timeline")] == [URL]


def test_a_limit_says_what_it_would_take_and_takes_just_that(host, db):
    for url, days in [(URL, 200), (URL, 100), (OTHER, 120), (OTHER, 1)]:
        store_page(db, url, ARTICLE, now() - days * DAY)

    assert host.ask("limit_effect", most_days=90) == {"pages": 1, "visits": 3}
    assert host.ask("limit_effect", most_megabytes=100) == {"pages": 0, "visits": 0}
    change_settings(db, {"most_days": 90})
    assert forgetting.forget_beyond_age(db) == len(host.ask("timeline")) == 1


@pytest.fixture
def set_clock(monkeypatch):
    start = now()
    return lambda days: monkeypatch.setattr(trusted_clock, "now", lambda: start + days * DAY)


def test_the_age_limit_follows_a_clock_that_has_jumped_only_once_it_has_run_on(db, set_clock):
    store_page(db, URL, ARTICLE)
    change_settings(db, {"most_days": 90})
    for days in (0, 365, 365, 366, 1, 365, 367):
        set_clock(days)
        assert forgetting.forget_beyond_age(db) == 0

    set_clock(369)
    assert forgetting.forget_beyond_age(db) == 1


def test_visits_dated_ahead_move_back_but_a_clock_that_is_behind_moves_none(db, set_clock):
    def times():
        return [visit.visited_at for visit in recent_visits(db, 9, before=None, page_id=None)]

    true_time = now() - DAY
    store_page(db, URL, ARTICLE, true_time)
    for days in (0, -365, 365):
        set_clock(days)
        trusted_clock.settle_future_visits(db)
    store_page(db, OTHER, ARTICLE, now() + 365 * DAY)

    set_clock(0)
    trusted_clock.settle_future_visits(db)

    assert true_time == times()[1] < times()[0] <= now()


def test_secrets_in_stored_pages_are_listed_and_masked_only_when_asked(db, home):
    old, new, token = (f"zq{word}7Xw4Kp9Lm2Vb" for word in ("old", "new", "token"))
    for days, password in [(2, old), (1, new)]:
        html = article(1, Password=password)
        store_page(db, f"{URL}?token={token}", html, now() - days * DAY)
    store_page(db, URL, article(2))
    record_page(db, Visit(OTHER, now()), read_html(article(3)))

    listed = run("mask", "--json").stdout
    assert [json.loads(line)["url"] for line in listed.splitlines()] == [URL]
    assert all(traces(home, secret) for secret in (old, new, token))

    assert run_json("mask", "--yes")[0]["masked"]
    assert [traces(home, secret) for secret in (old, new, token)] == [[], [], []]
    assert (count_pages(db), len(run_json("search", "serial1x"))) == (3, 1)
    assert run_json("mask") == []
    assert_sound(db)


def test_allowing_a_public_suffix_does_not_allow_other_owners_sites(host):
    for site in ("github.io", "coast.example"):
        host.ask("set_site_rule", site=site, rule="trust")

    assert host.ask("admit", url="https://ann.github.io/")["rules"] == {}
    assert host.ask("admit", url="https://a.coast.example/")["rules"] == {"trust": "coast.example"}
