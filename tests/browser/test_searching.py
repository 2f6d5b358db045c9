import pytest
from selenium.webdriver import Keys

from support.browser import eventually
from support.pages import PROSE, import_pages, page

HISTORY = "history/history.html"
TITLES = "#view .page-row .page-title"
BAKING = "http://baking.example/weekend"
MARKUP = "<match>Q&A</match> <b> &amp; more"
LONG_PAGE = page(
    PROSE * 60 + "<p>Feed the sour-smelling sourdough starter at night.</p>" + PROSE * 20,
    MARKUP.replace("&", "&amp;").replace("<", "&lt;"),
)
IS_IN_VIEW = """const {top} = [...document.querySelectorAll(arguments[0])]
    .find((each) => each.textContent.includes('sourdough')).getBoundingClientRect();
    return scrollY > 0 && top > 0 && top < innerHeight"""


@pytest.fixture
def browser(browser):
    browser.web.put(BAKING, LONG_PAGE)
    motors = page("<p>Why a starter clicks.</p>", "Motors")
    import_pages(browser, [(BAKING, LONG_PAGE, 1), ("http://cars.example/", motors, 40)])
    return browser


def test_results_say_what_was_corrected_and_offer_the_exact_search(browser):
    browser.open_view(f"{HISTORY}#/search?q=sourdugh starter")

    assert "“sourdugh” as “sourdough”" in browser.find(".liberties").text
    assert browser.texts(TITLES)[0] == MARKUP
    assert browser.texts(".missing s") == ["sourdugh"]
    browser.click(".liberties a")
    browser.find(".state", "Nothing found")
    assert browser.find("[name=exact]").is_selected()

    browser.open_view(f"{HISTORY}#/search?q=starter clicks zxqvjk")
    browser.find(".liberties", "Left out: zxqvjk")
    assert browser.texts(".loose-start") == ["Loose matches"]
    assert browser.texts(".missing s") == []


def test_filters_in_the_query_are_shown_and_removed(browser):
    browser.open_view(f"{HISTORY}#/search?q=starter past week -site:baking.example")

    browser.find(".state", "Nothing found")
    assert len(browser.texts(".narrowing")) == 2
    browser.click("[aria-label='Remove the filter: Not on baking.example']")
    eventually(lambda: browser.texts(TITLES), [MARKUP])
    assert browser.find("[name=q]").get_property("value") == "starter past week"

    browser.open_view(f"{HISTORY}#/search?q=starter&from=2026-03-02&to=2026-03-01")
    browser.find(".state", "No day fits")


def test_a_hit_opens_at_its_passage_and_so_does_its_stored_copy(browser):
    browser.open_view(f"{HISTORY}#/search?q=sourdough")
    driver = browser.window("page")
    here, before = driver.current_window_handle, set(driver.window_handles)

    browser.click(TITLES)
    [opened] = eventually(lambda: set(driver.window_handles) - before)
    driver.switch_to.window(opened)
    eventually(lambda: driver.execute_script("return scrollY"))
    eventually(lambda: driver.execute_script(IS_IN_VIEW, "p"))
    driver.close()
    driver.switch_to.window(here)

    browser.choose("#view .page-row", MARKUP, "stored")
    browser.find(".stored-text mark", "sourdough")
    eventually(lambda: browser.run(IS_IN_VIEW, ".stored-text mark"))


def test_the_address_bar_suggests_pages_as_text_and_opens_their_passages(browser):
    driver = browser.window("page")
    if browser.family == "firefox":
        with driver.context(driver.CONTEXT_CHROME):
            driver.execute_script("gURLBar.focus()")
            box = driver.execute_script("return gURLBar.inputField")
            box.send_keys("pg sourdugh")
            rows = """return [...document.querySelectorAll('.urlbarView-title')]
                .map((each) => each.textContent)"""
            eventually(lambda: any(MARKUP in row for row in driver.execute_script(rows)))
            box.send_keys(Keys.DOWN, Keys.ENTER)
    else:
        # No driver reaches Chromium's own address bar, so this calls what its events would.
        shown = browser.run(
            """return import('/background/omnibox.js').then(async (bar) => {
                const [{content, description}] = await bar.suggestions('sourdugh');
                await chrome.omnibox.setDefaultSuggestion({description});
                window.enter = () => bar.open(content, 'newForegroundTab');
                const parsed = new DOMParser().parseFromString(`<a>${description}</a>`, 'text/xml');
                return parsed.documentElement.textContent;
            }).catch((error) => error.message)""",
            window="control",
        )
        assert shown.startswith(MARKUP)
        before = set(driver.window_handles)
        browser.call("await enter()")
        here, [opened] = (
            driver.current_window_handle,
            eventually(lambda: set(driver.window_handles) - before),
        )
        driver.switch_to.window(opened)

    eventually(lambda: driver.execute_script("return scrollY"))
    eventually(lambda: driver.execute_script(IS_IN_VIEW, "p"))
    if browser.family == "chromium":
        driver.close()
        driver.switch_to.window(here)
