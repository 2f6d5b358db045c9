"""A page has the facts of the thing that it shows, however the thing got there."""

import time

import pytest

from support.browser import eventually
from support.pages import CAMERA, LAPTOP, PROSE, import_pages, page, table

URL, NEXT = "http://shop.example/laptop", "http://shop.example/camera"
OFFER = {"Price": "$999", "Seller": "Volt", "Condition": "New", "Warranty": "1 year"}
FILL = "document.querySelector(arguments[0]).innerHTML = arguments[1]"
APPEND = "document.body.insertAdjacentHTML('beforeend', arguments[0])"


def facts(browser, url=URL):
    stored = browser.ask("page", url=url) or {"pairs": []}
    return {pair["attribute"]: pair for pair in stored["pairs"] if pair["origin"] == "page"}


def has_only(browser, expected, url=URL):
    eventually(lambda: {name: p["value"] for name, p in facts(browser, url).items()}, expected)


def settle():
    """Nothing is kept of what a page shows in its first seconds."""
    time.sleep(3.2)


def test_another_variant_leaves_none_of_the_last_ones_facts(browser):
    black = {"Colour": "Black", "Coating": "Matte"}
    browser.visit(URL, page(f"<div id=facts>{table(OFFER | black)}</div>"))
    settle()

    browser.run(FILL, "#facts", table(OFFER | {"Colour": "Silver"}))

    has_only(browser, OFFER | {"Colour": "Silver"})


def test_a_cheaper_variant_is_no_price_drop_but_a_cheaper_price_is(browser):
    def shop(price):
        return page(f"<div id=facts>{table(OFFER | {'Price': price})}</div>")

    def price():
        found = facts(browser)["Price"]
        return found["value"], found["earlier"] and found["earlier"]["value"]

    import_pages(browser, [(URL, shop("$1,099"), 2)])
    browser.visit(URL, shop("$999"))
    assert price() == ("$999", "$1,099")

    browser.run(FILL, "#facts", table(OFFER | {"Price": "$799"}))
    eventually(price, ("$799", None))
    browser.run(FILL, "#facts", table(OFFER))
    eventually(price, ("$999", "$1,099"))


@pytest.mark.parametrize(
    "holder", ["role=dialog", "class=quick-view style='position: fixed; top: 0'", "class=x"]
)
def test_a_quick_view_leaves_nothing_behind(browser, holder):
    browser.visit(URL, page(table(LAPTOP) + "<p id=note>"))
    settle()

    browser.run(APPEND, f"<div id=over {holder}><h2>Lumen R5</h2>{table(CAMERA)}</div>")
    browser.run(FILL, "#note", "Opened")
    eventually(lambda: b"Opened" in browser.wire())
    # Only where nothing tells it from the page is it read at all.
    assert (b"24 MP" in browser.wire()) == (holder == "class=x")
    browser.run("over.remove()")

    has_only(browser, LAPTOP)


def test_a_dialog_of_the_pages_own_specifications_is_read(browser):
    browser.visit(URL, page(table(OFFER)))
    settle()
    browser.run(APPEND, f"<dialog open><h2>Specifications</h2>{table(LAPTOP)}</dialog>")
    has_only(browser, OFFER | LAPTOP)


def test_a_route_in_the_fragment_leaves_nothing_behind_but_a_tab_is_kept_and_marked(browser):
    browser.visit(URL, page(f"<div id=facts>{table(LAPTOP)}</div>"))
    settle()

    browser.run(f"location.hash = 'shipping'; {FILL}", "#facts", table(OFFER))
    has_only(browser, OFFER | LAPTOP)
    assert {name for name, pair in facts(browser).items() if pair["last_shown"]} == set(LAPTOP)
    browser.find(".pair.kept", "Corvid C7", "sidebar")

    other = {"Sensor": "24 MP", "Lens mount": "Type R", "Viewfinder": "OLED"}
    browser.run(f"location.hash = 'lumen'; {FILL}", "#facts", table(other))
    has_only(browser, other)


@pytest.mark.parametrize("address", [NEXT, f"{URL}?id=2"])
def test_a_route_whose_content_comes_late_gets_none_of_the_last_ones_facts(browser, address):
    browser.visit(URL, page(f"<div id=facts>{table(LAPTOP)}</div>{PROSE}"))
    other = {"Sensor": "24 MP", "Lens mount": "Type R", "Viewfinder": "OLED"}

    browser.run(f"history.pushState(null, '', '{address}'); {FILL}", "h1", "Lumen R5")
    time.sleep(4)
    browser.run(FILL, "#facts", table(other))

    has_only(browser, other, address)
    has_only(browser, LAPTOP)


def test_an_unopened_panel_gives_its_facts_unhighlighted_until_it_is_opened(browser):
    variant = {"Sensor": "24 MP", "Lens mount": "Type R", "Viewfinder": "OLED"}
    browser.visit(
        URL,
        page(
            f"""{table(OFFER)}<details><summary>Specifications</summary>{table(LAPTOP)}</details>
            <style>.off {{ display: none }}</style><button aria-controls=pro>Pro</button>
            <div id=pro class=off role=tabpanel>{table(variant)}</div>
            <dialog><h2>Details</h2>{table(variant)}</dialog>"""
        ),
    )

    has_only(browser, OFFER | LAPTOP)
    assert "16 GB" not in browser.highlighted()
    browser.find(".pair.unopened", "16 GB", "sidebar")
    assert browser.texts(".unopened.note", "sidebar") == ["in a closed tab"]
    browser.click(".pair-text", "Memory", "sidebar")
    eventually(lambda: "16 GB" in browser.highlighted())
    eventually(lambda: facts(browser)["Memory"]["is_unopened"], False)


def test_a_correction_holds_for_one_subject(browser):
    rows = [("", "Air", "Pro"), ("Weight", "1 kg", "1 kg"), ("Memory", "8 GB", "16 GB")]
    rows += [("Storage", "256 GB", "1 TB"), ("Battery", "40 Wh", "60 Wh")]
    head = "<tr><th>{}<th>{}<th>{}".format(*rows[0])
    body = "".join("<tr><th>{}<td>{}<td>{}".format(*row) for row in rows[1:])
    browser.visit(URL, page(f"<table>{head}{body}</table>"))

    def weights():
        pairs = browser.ask("page", url=URL)["pairs"]
        return {pair["subject"]: pair["value"] for pair in pairs if pair["attribute"] == "Weight"}

    browser.choose(".pair", "Weight", "Correct the value", "sidebar")
    browser.confirm("sidebar", value="0.9 kg")

    eventually(weights, {"Air": "0.9 kg", "Pro": "1 kg"})


def test_not_a_pair_hides_one_pair_until_it_is_shown_again(browser):
    browser.visit(URL, page(table(LAPTOP) + "<h2>In the box</h2>" + table(CAMERA)))

    def weights():
        return sorted({"1.2 kg", "640 g"} & set(browser.highlighted()))

    browser.choose(".pair", "640 g", "Not a pair", "sidebar")
    eventually(weights, ["1.2 kg"])
    browser.click("summary", "Hidden", "sidebar")
    browser.click("button", "Show again", "sidebar")
    eventually(weights, ["1.2 kg", "640 g"])


def test_the_emphasis_goes_when_the_tab_is_left(browser):
    browser.visit(URL, page(table(LAPTOP)))
    # What the page holds at the very moment it is left, before any timer could clear it.
    browser.run(
        """document.addEventListener('visibilitychange', () => {
            window.seen ??= [window.before, CSS.highlights.has('pageglean-chosen')]; });
        addEventListener('visibilitychange', () => {
            window.before = CSS.highlights.has('pageglean-chosen'); }, {capture: true});"""
    )
    position = facts(browser)["Weight"]["position"]

    browser.call(
        """const [tab] = await chrome.tabs.query({active: true, windowId: arguments[0]});
        const other = await chrome.tabs.create({windowId: arguments[0], active: false});
        await chrome.tabs.sendMessage(tab.id, {type: 'reveal', position: arguments[1]});
        await chrome.tabs.update(other.id, {active: true});
        await new Promise((resolve) => setTimeout(resolve, 500));
        await chrome.tabs.remove(other.id);""",
        browser.window_id,
        position,
    )

    eventually(lambda: browser.run("return window.seen"), [True, False])
