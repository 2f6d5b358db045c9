import json
import signal

from selenium.webdriver import ActionChains, Keys

from support.browser import eventually
from support.host_process import HostProcess
from support.pages import CAMERA, LAPTOP, PROSE, page, table

URL = "http://shop.example/aster"


def rows(browser):
    script = """return Object.fromEntries([...document.querySelectorAll('.pair')].map((row) =>
        ['.attribute', '.value'].map((part) => row.querySelector(part).textContent)))"""
    return browser.run(script, window="sidebar")


def test_clicking_a_pair_scrolls_to_it_and_pointing_picks_out_its_row(browser):
    browser.visit(URL, page(f"<div style='height: 4000px'></div>{table(LAPTOP)}"))

    browser.click(".pair-text", "Weight", "sidebar")

    eventually(lambda: browser.highlighted("chosen"), ["Weight", "1.2 kg"])
    assert browser.run("return scrollY") > 3000
    ActionChains(browser.window("page")).move_to_element(browser.find("td", "Corvid")).perform()
    browser.find(".pair.pointed", "Corvid C7", "sidebar")


def test_a_hidden_attribute_is_remembered_for_the_site(browser):
    browser.visit(URL, page(table(LAPTOP)))

    browser.choose(".pair", "Weight", "whole site", "sidebar")

    eventually(lambda: "1.2 kg" not in browser.highlighted())
    browser.visit("http://shop.example/camera", page(table(CAMERA)))
    eventually(lambda: "Sensor" in rows(browser))
    assert "Weight" not in rows(browser)
    browser.click("summary", "Hidden", "sidebar")
    browser.click("button", "Show again", "sidebar")
    eventually(lambda: "640 g" in browser.highlighted())


def test_a_corrected_value_lasts_and_can_be_undone(browser):
    browser.visit(URL, page(table(LAPTOP)))

    browser.choose(".pair", "Weight", "Correct the value", "sidebar")
    browser.confirm("sidebar", value="1.3 kg")

    eventually(lambda: rows(browser).get("Weight"), "1.3 kg")
    assert "1.3 kg" in [pair["value"] for pair in browser.visit(URL)["pairs"]]
    browser.choose(".pair", "Weight", "Undo the correction", "sidebar")
    eventually(lambda: rows(browser).get("Weight"), "1.2 kg")


def test_a_missed_pair_is_added_from_the_selection(browser):
    browser.visit(URL, page(f"{PROSE}<p>It comes in <i>sea green</i> this year.</p>"))
    browser.run("getSelection().selectAllChildren(document.querySelector('i'))")

    browser.click("[aria-label='Add a fact']", window="sidebar")
    browser.confirm("sidebar", attribute="Colour")

    eventually(lambda: rows(browser).get("Colour"), "sea green")
    eventually(lambda: "sea green" in browser.highlighted())


def test_one_pair_or_all_are_copied(browser):
    browser.web.put("http://paste.example/", page("<textarea></textarea>"))

    def pasted():
        browser.find(".notice", "Copied.", "sidebar")
        browser.run("document.querySelector('.notice').remove()", window="sidebar")
        browser.run("document.body.append(document.createElement('textarea'))", window="sidebar")
        field = browser.find("textarea", window="sidebar")
        field.send_keys(Keys.CONTROL, "v")
        return browser.run(
            "arguments[0].remove(); return arguments[0].value", field, window="sidebar"
        )

    browser.visit(URL, page(table(LAPTOP)))
    browser.choose(".pair", "Weight", "Copy attribute and value", "sidebar")
    assert pasted() == "Weight: 1.2 kg"
    browser.click("[aria-label='Copy all']", window="sidebar")
    assert "Processor: Corvid C7\nMemory: 16 GB\n" in pasted()


def test_a_changing_page_takes_neither_a_click_nor_what_is_unfolded(browser):
    browser.visit(URL, page(table(LAPTOP)))
    browser.choose(".pair", "Weight", "Not a pair", "sidebar")
    browser.click("summary", "Hidden", "sidebar")
    row = browser.find(".pair-text", "Memory", "sidebar")
    # Once the button is down, the news that makes the sidebar draw a new value arrives.
    browser.run(
        """addEventListener('pointerdown', async () => {
            const ask = (type, fields) => chrome.runtime.sendMessage({type, fields});
            const {result} = await ask('page', {url: arguments[0]});
            await ask('correct_value',
                {page_id: result.page.id, attribute: 'Battery', original: '52 Wh', value: '9 Wh'});
            new BroadcastChannel('pageglean').postMessage({type: 'storeChanged'});
        }, {once: true})""",
        URL,
        window="sidebar",
    )

    ActionChains(browser.window("sidebar")).click_and_hold(row).pause(0.6).release().perform()

    eventually(lambda: browser.highlighted("chosen"), ["Memory", "16 GB"])
    browser.find(".pair", "9 Wh", "sidebar")
    browser.find("details[open]", "Weight", "sidebar")


def test_the_currency_that_markup_gives_for_a_price_is_not_listed(browser):
    offer = {"@type": "Offer", "price": "899.00", "priceCurrency": "CAD"}
    product = json.dumps({"@type": "Product", "name": "Aster 14", "offers": offer})
    script = f'<script type="application/ld+json">{product}</script>'
    html = page(f"{script}<p class=price>$899.00</p><button>Add to cart</button>{table(LAPTOP)}")
    stored = browser.visit(URL, html)

    browser.find(".pair", "$899.00", "sidebar")
    assert "CAD" in {pair["value"] for pair in stored["pairs"]}
    assert not any("CAD" in text for text in browser.texts(".pair", "sidebar"))


def test_a_late_reply_about_another_tab_is_never_shown(browser):
    browser.visit(URL, page(table(LAPTOP)))
    camera = browser.web.put("http://shop.example/camera", page(table(CAMERA), "Camera"))
    tabs = browser.call(
        """const [first] = await chrome.tabs.query({windowId: arguments[0]});
        const second = await chrome.tabs.create({url: arguments[1], windowId: arguments[0]});
        return [first.id, second.id];""",
        browser.window_id,
        camera,
    )
    browser.find(".pair", "24 MP", "sidebar")
    browser.run(
        """window.seen = '';
        new MutationObserver(() => { seen += document.body.textContent; })
            .observe(document.body, {subtree: true, childList: true});""",
        window="sidebar",
    )

    browser.signal_host(signal.SIGSTOP)
    try:
        for tab, url in zip(tabs, (URL, camera), strict=True):
            browser.call("await chrome.tabs.update(arguments[0], {active: true})", tab)
            # The sidebar may ask about one tab twice, so counting the requests would not do.
            eventually(lambda: browser.sent("page")[-1]["url"], url)
    finally:
        browser.signal_host(signal.SIGCONT)

    browser.find(".pair", "24 MP", "sidebar")
    assert "Corvid" not in browser.run("return seen", window="sidebar")


def test_it_says_when_nothing_is_similar_and_when_it_cannot_read(browser):
    browser.visit(URL, page(PROSE))
    browser.find("#similar", "Nothing in your history is close", "sidebar")

    browser.open("http://shop.example/data.js", "var x")
    browser.find(".state", "cannot read this tab", "sidebar")


def test_a_forgotten_page_does_not_come_back_while_its_tab_stays_open(browser):
    browser.visit(URL, page(table(LAPTOP)))
    browser.find(".pair", window="sidebar")

    browser.choose("#toolbar", "shop.example", "Forget this page", "sidebar")
    browser.confirm("sidebar")

    eventually(lambda: browser.state().get("refusal"), "forgotten")
    assert (browser.stored_urls(), browser.highlighted()) == ([], [])
    browser.click("button", "Record this page", "sidebar")
    eventually(browser.stored_urls, [URL])

    # The command line tells no tab, so only the sidebar finds out.
    browser.find(".pair", window="sidebar")
    with HostProcess(env=browser.environment) as elsewhere:
        elsewhere.ask("forget", everything=True)
    browser.ask("change_settings", changes={"highlights": False})
    browser.click("button", "Record this page", "sidebar")
    eventually(browser.stored_urls, [URL])
