"""How much work a page causes. How long that work takes is for the benchmarks."""

import time

from support.browser import eventually
from support.pages import LAPTOP, page, table

URL = "http://shop.example/busy"
# Longer than the content script waits for a page to settle.
SETTLING_SECONDS = 1
# Counts the walks and the observed roots, from inside the content script's own world.
SPY = """const [tab] = await chrome.tabs.query({active: true, windowId: arguments[0]});
    const [{result}] = await chrome.scripting.executeScript({target: {tabId: tab.id}, func: () => {
        if (!globalThis.spied) {
            globalThis.spied = {walks: 0, changes: 0};
            const take = LiveSnapshot.take, note = Watcher.prototype.noteChange;
            LiveSnapshot.take = (...all) => (spied.walks++, take(...all));
            Watcher.prototype.noteChange = function () { spied.changes++; note.call(this); };
        }
        return globalThis.spied;
    }});
    return result;"""
ADD = (
    "document.body.append(Object.assign(document.createElement('p'), {textContent: Math.random()}))"
)


def spy(browser):
    return browser.call(SPY, browser.window_id)


def test_a_burst_of_mutations_causes_one_extraction(browser):
    browser.visit(URL, page(table(LAPTOP)))
    spy(browser)

    browser.run(
        f"return (async () => {{ for (let n = 0; n < 2000; n++) {{ {ADD}; await 0; }} }})()"
    )

    eventually(lambda: len(browser.sent("record")), 2)
    time.sleep(SETTLING_SECONDS)
    assert (spy(browser)["walks"], len(browser.sent("record"))) == (1, 2)


def test_a_page_that_never_settles_is_read_ever_less_often(browser):
    browser.visit(URL, page(table(LAPTOP)))

    browser.run(f"setInterval(() => {ADD}, 300)")
    time.sleep(6)

    # Twenty changes, each with time after it to be read. The rests double from half a second.
    assert 2 <= len(browser.sent("record")) <= 6


def test_a_change_of_style_alone_sends_no_page(browser):
    browser.visit(URL, page(table(LAPTOP)))
    spy(browser)

    browser.run("document.querySelector('table').className = 'scrolled'")

    eventually(lambda: spy(browser)["walks"], 1)
    time.sleep(SETTLING_SECONDS)
    assert len(browser.sent("record")) == 1


def test_a_blocked_site_has_no_observer(browser):
    browser.visit(URL, page(table(LAPTOP)))
    browser.ask("set_site_rule", site="shop.example", rule="block")
    eventually(lambda: browser.state().get("refusal"), "blocked")
    spy(browser)

    browser.run(ADD)

    assert spy(browser) == {"walks": 0, "changes": 0}


def test_returning_to_a_tab_adds_no_observer_and_sends_nothing(browser):
    browser.visit(URL, page(table(LAPTOP)))
    spy(browser)

    browser.run("""for (let n = 0; n < 200; n++) {
        document.dispatchEvent(new Event('visibilitychange'));
        dispatchEvent(new Event('focus')); }""")
    browser.call(
        """const [tab] = await chrome.tabs.query({active: true, windowId: arguments[0]});
        const other = await chrome.tabs.create({url: 'about:blank', windowId: arguments[0]});
        for (let n = 0; n < 20; n++) {
            await chrome.tabs.update(n % 2 ? tab.id : other.id, {active: true});
        }""",
        browser.window_id,
    )
    assert (spy(browser)["walks"], len(browser.sent("admit"))) == (0, 1)
    browser.run(ADD)

    assert spy(browser)["changes"] == 1


def test_background_tabs_send_nothing_until_they_are_shown(browser):
    urls = [f"{URL}?tab={number}" for number in range(5)]
    browser.web.put(
        URL, page(f"{table(LAPTOP)}<script>fetch('/loaded' + location.search)</script>")
    )
    tabs = browser.call(
        """return Promise.all(arguments[1].map(async (url) =>
            (await chrome.tabs.create({url, windowId: arguments[0], active: false})).id))""",
        browser.window_id,
        urls,
    )
    eventually(lambda: "http://shop.example/loaded?tab=4" in browser.web.requests)
    time.sleep(SETTLING_SECONDS)
    assert b"shop.example" not in browser.wire()

    browser.call("await chrome.tabs.update(arguments[0], {active: true})", tabs[2])

    eventually(browser.stored_urls, [urls[2]])
