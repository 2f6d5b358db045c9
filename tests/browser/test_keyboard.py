"""Every view can be worked without a mouse."""

import pytest
from selenium.webdriver import ActionChains, Keys

from support.browser import eventually
from support.views import each_view

CONTROLS = """return [...document.querySelectorAll(
    'a[href], button, input, select, textarea, summary, [tabindex]')]
    .filter((each) => each.checkVisibility() && !each.disabled && each.tabIndex >= 0)"""
MARK_CONTROLS = f"""
    const controls = (() => {{ {CONTROLS} }})();
    window.unreached = new Set(controls);
    window.unseen = [];
    const shows = (each) => {{
        const style = getComputedStyle(each);
        return style.outlineStyle !== 'none' || style.boxShadow !== 'none';
    }};
    document.addEventListener('keyup', () => {{
        const focused = document.activeElement;
        if (!unreached.delete(focused)) return;
        if (!shows(focused) && !shows(focused.parentElement)) unseen.push(focused.outerHTML);
    }});
    const start = Object.assign(document.createElement('span'), {{tabIndex: -1}});
    document.body.prepend(start);
    start.focus();
    // A date field takes a press for each of its parts.
    return controls.length + 3 * controls.filter((each) => each.type === 'date').length;"""
FAULTS = """return {
    unreached: [...unreached].filter((each) => each.isConnected).map((each) => each.outerHTML),
    unseen,
    mouseOnly: [...document.querySelectorAll('body *')]
        .filter((each) => each.checkVisibility() && getComputedStyle(each).cursor === 'pointer')
        .filter((each) => !each.closest('a, button, input, select, summary, label, [tabindex]'))
        .map((each) => each.outerHTML),
}"""


@pytest.fixture
def chromium(browser):
    if browser.family != "chromium":
        pytest.skip("headless Firefox gives a background window no focus")
    return browser


def test_tab_reaches_every_control_of_every_view_and_shows_where_it_is(chromium):
    faults = {}
    for name, window in each_view(chromium):
        presses = chromium.run(MARK_CONTROLS, window=window)
        assert presses, name
        ActionChains(chromium.window(window), duration=0).send_keys(Keys.TAB * presses).perform()
        found = chromium.run(FAULTS, window=window)
        faults |= {(name, kind): controls[0] for kind, controls in found.items() if controls}
    assert faults == {}


def test_a_double_click_or_a_second_enter_starts_one_import(browser):
    # A long history would be sent in several parts.
    browser.call("await chrome.history.deleteAll()")
    browser.call("await chrome.history.addUrl({url: 'http://old.example/a'})")
    browser.open_view("options/options.html")
    start = ".import-controls button"

    browser.find(".shortcuts")
    browser.run("arguments[0].scrollIntoView({block: 'center'})", browser.find(start))
    ActionChains(browser.window("page")).double_click(browser.find(start)).perform()

    assert "Stopped" not in browser.find("#import-report", "Visits").text
    assert len(browser.sent("import_history")) == 1

    browser.run("const b = document.querySelector(arguments[0]); b.click(); b.click()", start)
    eventually(lambda: len(browser.sent("import_history")) > 1)
    browser.find(start, "Import")
    assert len(browser.sent("import_history")) == 2
