"""In an application each address is its own page."""

import json
import time

import pytest

from support.browser import eventually
from support.pages import CAMERA, LAPTOP, PROSE, page, table

FIRST, SECOND = "http://app.example/laptop", "http://app.example/camera"
PRODUCT = {"@type": "Product", "name": "Aster 14", "sku": "STALE-SKU"}
STALE_HEAD = f"""<link rel="canonical" href="{FIRST}"><meta name="description" content="staleword">
    <script type="application/ld+json">{json.dumps(PRODUCT)}</script>"""
REPLACE = "document.querySelector('main').innerHTML = arguments[0]"


def text_of(browser, url):
    stored = eventually(lambda: browser.ask("page", url=url))
    return browser.ask("stored_page", page_id=stored["page"]["id"])["text"]


def test_the_next_page_gets_none_of_the_last_ones_text_or_metadata(browser):
    browser.visit(FIRST, page(table(LAPTOP), head=STALE_HEAD))

    browser.run(
        f"history.pushState(null, '', '{SECOND}'); setTimeout(() => {{ {REPLACE} }}, 700)",
        f"<h1>Lumen R5</h1>{table(CAMERA)}",
    )

    assert "24 MP" in text_of(browser, SECOND)
    sent = json.dumps(
        [each["snapshot"] for each in browser.sent("record") if each["url"] == SECOND]
    )
    assert [word for word in ("Corvid", "STALE-SKU", "staleword", "Aster") if word in sent] == []
    assert "24 MP" not in text_of(browser, FIRST)
    latest = browser.ask("timeline")[0]
    assert (latest["page"]["title"], latest["came_from"]["url"]) == ("Lumen R5", FIRST)
    browser.find(".pair", "24 MP", "sidebar")


def test_hash_routes_are_pages_and_anchors_and_tracking_are_not(browser):
    browser.visit(f"{FIRST}#/a", page(table(LAPTOP)))
    browser.run(f"location.hash = '#/b'; {REPLACE}", table(CAMERA))
    eventually(browser.stored_urls, [f"{FIRST}#/a", f"{FIRST}#/b"])

    browser.ask("forget", everything=True)
    for address in (SECOND, f"{SECOND}?utm_source=x", f"{SECOND}?fbclid=1#specs"):
        browser.visit(address, page(table(CAMERA)))
    assert browser.ask("settings")["pages"] == 1


def test_a_page_opened_over_another_holds_only_its_own_text(browser):
    browser.visit(FIRST, page(table(LAPTOP)))

    browser.run(
        f"history.pushState(null, '', '{SECOND}');"
        " document.body.insertAdjacentHTML('beforeend', arguments[0])",
        f"<h1>Harbour<span hidden>Menu</span></h1>{PROSE}",
    )

    text = text_of(browser, SECOND)
    assert "harbour" in text
    assert "Corvid" not in text
    assert browser.ask("page", url=SECOND)["page"]["title"] == "Harbour"


def test_a_rewritten_query_stays_the_same_page(browser):
    browser.visit(FIRST, page(PROSE))

    browser.run(
        "history.replaceState(null, '', '?variant=7');"
        " document.body.insertAdjacentHTML('beforeend', arguments[0])",
        table(LAPTOP),
    )

    eventually(lambda: "Corvid" in text_of(browser, FIRST))
    assert browser.stored_urls() == [FIRST]


@pytest.mark.parametrize("private", ["http://app.example/account", "http://app.example/x"])
def test_a_private_page_does_not_leak_into_the_next(browser, private):
    browser.open(private, page(f"<p>secretword</p>{PROSE}", "My account"))
    eventually(lambda: browser.state().get("refusal"), "account")

    browser.run(
        f"history.pushState(null, '', '{SECOND}'); document.title = 'Lumen';"
        f" document.querySelector('h1').remove(); setTimeout(() => {{ {REPLACE} }}, 1000)",
        table(CAMERA),
    )

    assert "24 MP" in text_of(browser, SECOND)
    assert b"secretword" not in browser.wire()


def test_what_a_private_page_loads_late_and_leaves_behind_is_in_no_other(browser):
    browser.open("http://app.example/account", "<!doctype html><main></main><h1></h1>")
    eventually(lambda: browser.state().get("refusal"), "account")
    browser.run(
        "document.title = 'secretword'; document.querySelector('h1').append('secretword');"
        + REPLACE,
        PROSE,
    )
    eventually(lambda: len(browser.sent("admit")) > 1)
    time.sleep(0.5)

    browser.run(f"history.pushState(null, '', '{SECOND}'); {REPLACE}", table(CAMERA))

    assert "24 MP" in text_of(browser, SECOND)
    assert b"secretword" not in browser.wire()


def test_a_page_that_is_slow_to_follow_a_private_one_is_not_taken_for_it(browser):
    browser.open(FIRST, page(PROSE, "My account"))
    eventually(lambda: browser.state().get("refusal"), "account")
    browser.run(f"history.pushState(null, '', '{SECOND}')")
    eventually(lambda: browser.state().get("url"), SECOND)

    browser.run(f"document.title = 'Lumen'; {REPLACE}", table(CAMERA))

    assert "24 MP" in text_of(browser, SECOND)


def test_a_dead_link_keeps_its_stored_copy_and_a_redirect_is_no_page(browser):
    browser.visit(FIRST, page(table(LAPTOP)))
    redirect = f"<script>setTimeout(() => location.replace('{FIRST}'), 700)</script>"
    browser.web.put(FIRST, page(PROSE, "Not found"), Status=404)

    browser.open("http://short.example/x", redirect)

    browser.find(".state", "answered with an error", "sidebar")
    for title in ("Page not found | Shop", "ページが見つかりません"):
        browser.open(FIRST, page(PROSE, title))
        eventually(lambda: browser.state().get("refusal"), "errorPage")
    assert "Corvid" in text_of(browser, FIRST)
    assert browser.stored_urls() == [FIRST]


def test_a_prerendered_page_is_recorded_only_once_it_is_shown(browser):
    if browser.family != "chromium":
        pytest.skip("Firefox does not prerender")
    first, second = "http://localhost/first", "http://localhost/second"
    browser.ask("set_site_rule", site="localhost", rule="allow")
    beacon = "<script>if (document.prerendering) fetch('/was-prerendered')</script>"
    browser.web.put(second, page(table(CAMERA) + beacon))
    rules = json.dumps({"prerender": [{"urls": [second]}]})
    browser.web.put(first, page(f'<script type="speculationrules">{rules}</script>'))
    # The driver loses a tab whose page is swapped for a prerendered one, so this takes its own.
    opening = "return (await chrome.tabs.create({url: arguments[0], windowId: arguments[1]})).id"
    tab = browser.call(opening, first, browser.window_id)
    eventually(browser.stored_urls, [first])
    eventually(lambda: "http://localhost/was-prerendered" in browser.web.requests)
    time.sleep(0.5)
    assert second.encode() not in browser.wire()

    browser.call(
        """const func = (url) => { location.href = url; };
        const target = {tabId: arguments[0]};
        chrome.scripting.executeScript({target, func, args: [arguments[1]]});""",
        tab,
        second,
    )

    eventually(browser.stored_urls, [first, second])
