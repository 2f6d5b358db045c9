"""Pages that are private by several signs together, and public pages that share some of them."""

import pytest

from support.browser import eventually
from support.private_pages import PRIVATE_PAGES, PUBLIC_PAGES


def verdict(browser, url, html):
    browser.open(url, html)
    eventually(lambda: browser.state().get("phase") in ("recorded", "skipped"))
    return browser.state().get("refusal")


@pytest.mark.parametrize("kind", sorted({name.partition(":")[0] for name in PRIVATE_PAGES}))
def test_a_private_page_stays_in_its_tab_and_the_sidebar_names_its_kind(browser, kind):
    for name, (url, html) in PRIVATE_PAGES.items():
        if name.startswith(kind):
            assert verdict(browser, url, html) == kind, name

    assert "like" in browser.find(f"[data-refusal={kind}]", window="sidebar").text
    assert browser.sent("record") == []


def test_public_pages_that_resemble_private_ones_are_recorded(browser):
    verdicts = {name: verdict(browser, *page) for name, page in PUBLIC_PAGES.items()}

    assert verdicts == dict.fromkeys(PUBLIC_PAGES)


def test_a_page_that_shows_its_signs_only_once_loaded_is_taken_back(browser):
    url, html = PRIVATE_PAGES["chat: assistant"]
    browser.visit(url, "<title>Rash on my arm</title><p>Wren is starting up for you</p>")

    browser.run("document.body.innerHTML = arguments[0]", html)

    eventually(browser.stored_urls, [])
