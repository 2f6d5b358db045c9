from support.browser import eventually
from support.pages import import_samples
from support.web import sample_address

LAPTOP_PAGE = sample_address("voltmarket/aster-14")


def test_a_page_lights_up_finds_its_like_and_joins_a_topic(browser):
    import_samples(browser)
    browser.open(LAPTOP_PAGE)

    eventually(lambda: {"16 GB", "512 GB SSD", "2.8 lb"} <= set(browser.highlighted("value")))
    assert {"RAM", "Storage", "Item Weight"} <= set(browser.highlighted("attribute"))
    assert "Add to cart" not in browser.highlighted("value") + browser.highlighted("attribute")

    assert browser.find(".pair-text", "RAM", "sidebar").text.split() == ["RAM", "16", "GB"]
    closest = browser.find(".similar-page", window="sidebar")
    assert "Aster" in closest.text
    assert ".example" in closest.text
    assert browser.texts(".similar-page .keywords li", "sidebar")
    assert not any("Risotto" in title for title in browser.texts(".similar-page", "sidebar"))

    topic = browser.find(".topics a", window="sidebar")
    label, address = topic.text, topic.get_attribute("href")
    browser.open(address)
    browser.find("h1", label)
    titles = browser.texts("#view .page-row .page-title")
    assert "Halden Aster 14 Laptop | Voltmarket" in titles
    assert not any("Risotto" in title for title in titles)

    themes = [group["label"] for group in browser.command("groups") if group["parent"] is None]
    assert len(themes) >= 3
    browser.open_view("history/history.html")
    eventually(lambda: sorted(browser.texts(".theme-map strong")), sorted(themes))
    assert browser.texts("#timeline .page-title")[0] == "Halden Aster 14 Laptop | Voltmarket"


def test_a_japanese_page_lights_up(browser):
    browser.open(sample_address("aobaseiki/company"))

    eventually(
        lambda: "資本金" in [text.replace("　", "") for text in browser.highlighted("attribute")]
    )
    browser.find(".pair", "円", "sidebar")


def test_the_browsers_own_sidebar_shows_the_page(browser):
    browser.visit(LAPTOP_PAGE)
    if browser.family == "chromium":
        opening = f"chrome.sidePanel.open({{windowId: {browser.window_id}}})"
        command = {"expression": opening, "userGesture": True}
        browser.window("control").execute_cdp_cmd("Runtime.evaluate", command)
    else:
        with browser.window("page").context("chrome"):
            browser.driver.execute_script(
                "SidebarController.show('extension_pageglean-sidebar-action')"
            )
    panel = """const panel = chrome.extension.getViews()
        .find((view) => view.location.href.endsWith('sidebar.html'));"""

    eventually(
        lambda: (
            "512 GB SSD" in browser.call(f"{panel} return panel?.document.body?.textContent ?? ''")
        )
    )

    if browser.family == "chromium":
        browser.call(f"{panel} panel.close()")
    else:
        with browser.window("page").context("chrome"):
            browser.driver.execute_script("SidebarController.hide()")
