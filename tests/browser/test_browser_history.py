"""Importing the browser's own history, and following deletions from it."""

import time

import pytest

from support.browser import eventually
from support.pages import PROSE, import_pages, page
from support.private_pages import PRIVATE_PAGES

FIRST, SECOND = "http://news.example/first", "http://news.example/second"
DELETE_SINCE = (
    "await chrome.history.deleteRange({startTime: arguments[0], endTime: Date.now() + 1000})"
)


@pytest.fixture(autouse=True)
def _empty_browser_history(browser):
    browser.call("await chrome.history.deleteAll()")
    eventually(lambda: browser.call("return chrome.storage.local.get('clearedAt')"), {})
    for url in (FIRST, SECOND):
        browser.web.put(url, page(PROSE, url[-6:]))


def visit_times(browser):
    return [visit["visited_at"] for visit in browser.ask("timeline")]


def test_deleting_an_address_forgets_it(browser):
    browser.visit(FIRST)
    browser.visit(SECOND)

    browser.call("await chrome.history.deleteUrl({url: arguments[0]})", FIRST)

    eventually(browser.stored_urls, [SECOND])


def test_deleting_the_last_hour_drops_those_visits_alone(browser):
    browser.visit(FIRST)
    [kept] = visit_times(browser)
    browser.visit(SECOND)
    browser.visit(FIRST)
    browser.open("about:blank")
    assert len(visit_times(browser)) == 3

    browser.call(DELETE_SINCE, kept + 5)

    eventually(lambda: visit_times(browser), [kept])


def test_a_visit_whose_address_held_a_token_is_not_taken_for_deleted(browser):
    browser.visit(f"{FIRST}?token=abc")
    browser.visit(f"{FIRST}?token=abc&utm_source=x")
    browser.visit(f"{FIRST}?token=abc")

    browser.ask("catchUp")

    assert len(visit_times(browser)) == 3


def test_clearing_everything_spares_imported_files(browser):
    import_pages(browser, [(SECOND, page(PROSE), 1)])
    browser.visit(FIRST)
    browser.visit(SECOND)

    browser.call("await chrome.history.deleteAll()")

    eventually(lambda: [visit["page"]["url"] for visit in browser.ask("timeline")], [SECOND])


@pytest.mark.parametrize("deletion", ["deleteAll()", f"deleteUrl({{url: '{FIRST}'}})"])
def test_a_deletion_while_the_host_is_down_is_followed_later(browser, deletion):
    browser.visit(FIRST)
    browser.open("about:blank")

    with browser.host_down():
        browser.call(f"await chrome.history.{deletion}")
        eventually(lambda: browser.call("return chrome.storage.local.get('owesComparison')"))
        assert "news.example" not in str(browser.call("return chrome.storage.local.get()"))

    eventually(browser.stored_urls, [])


def test_keeping_the_history_is_a_choice(browser):
    browser.ask("change_settings", changes={"follow_browser_deletions": False})
    browser.visit(FIRST)

    browser.call("await chrome.history.deleteAll()")

    eventually(lambda: browser.sent("browser_deleted"))
    assert browser.stored_urls() == [FIRST]


def test_the_old_history_is_imported_once_under_the_privacy_rules(browser):
    browser.ask("change_settings", changes={"paused": True})
    browser.web.put(SECOND, page("<p>bodyword</p>", "Keeping bees"))
    for url in (FIRST, SECOND, "http://news.example/login", "http://blocked.example/"):
        browser.open(url, None if url in (FIRST, SECOND) else page(PROSE))
    browser.open_view("welcome/welcome.html")
    browser.ask("change_settings", changes={"paused": False})
    browser.ask("set_site_rule", site="blocked.example", rule="block")
    before, browser.web.requests[:] = time.time() * 1000, []

    browser.click("button", "Import history")
    browser.find("#import-report", "Done. Visits: 2 imported, 0 already known")
    browser.click("button", "Import history")
    browser.find("#import-report", "Done. Visits: 0 imported, 2 already known")

    assert browser.stored_urls() == [FIRST, SECOND]
    assert max(visit_times(browser)) < before
    assert [url for url in browser.web.requests if ".example" in url and "favicon" not in url] == []
    assert [hit["page"]["url"] for hit in browser.ask("search", query="bees")] == [SECOND]
    browser.visit(SECOND)
    assert [hit["page"]["url"] for hit in browser.ask("search", query="bodyword")] == [SECOND]


def test_an_import_can_be_cancelled(browser):
    browser.call("""await Promise.all(Array.from({length: 300}, (_, n) =>
        chrome.history.addUrl({url: `http://many.example/${n}`})))""")
    browser.open_view("welcome/welcome.html")
    browser.find("button", "Import history")

    # Cancel while the first batch is on its way.
    browser.run("""const controls = document.querySelector('.import-controls');
        new MutationObserver(() => controls.querySelector('progress + button')?.click())
            .observe(controls, {subtree: true, attributeFilter: ['max']});
        controls.querySelector('button').click();""")

    browser.find("#import-report", "Stopped.")
    assert 0 < len(browser.stored_urls()) < 300


def test_the_import_leaves_out_private_and_forgotten_pages(browser):
    by_title, by_signs = "http://shop.example/o/1", "http://club.example/rota"
    browser.ask("change_settings", changes={"paused": True})
    browser.open(by_title, page(PROSE, "Thanks, Ann! Your order is confirmed"))
    browser.open(SECOND)
    browser.open("about:blank")
    browser.ask("change_settings", changes={"paused": False})
    browser.open(by_signs, PRIVATE_PAGES["signedIn: anything"][1])
    eventually(lambda: browser.sent("withhold"))
    page_id = browser.visit(FIRST)["page"]["id"]
    browser.open_view("options/options.html")
    browser.ask("forget", page_ids=[page_id])

    browser.click("button", "Import history")
    browser.find("#import-report", "you forgot their pages: 1 visit.")
    assert browser.stored_urls() == [SECOND]

    browser.click("button", "Import those too")
    eventually(browser.stored_urls, [FIRST, SECOND])


def test_the_browsers_expiry_of_its_oldest_visits_is_no_deletion(browser):
    if browser.family != "firefox":
        pytest.skip("only Firefox lets a visit be added with a date")
    urls = {f"http://news.example/{days}": days for days in (40, 20, 10, 5)}
    browser.call(
        """for (const [url, days] of Object.entries(arguments[0]))
            await chrome.history.addUrl({url, visitTime: Date.now() - days * 86400000});""",
        urls,
    )
    browser.open_view("options/options.html")
    browser.click("button", "Import history")
    eventually(browser.stored_urls, sorted(urls))
    expired, _, deleted, _ = urls

    for url in (expired, deleted):
        browser.call("await chrome.history.deleteUrl({url: arguments[0]})", url)

    eventually(browser.stored_urls, sorted(set(urls) - {deleted}))
    browser.ask("catchUp")
    assert expired in browser.stored_urls()
