"""Choosing between things from the first screen of their table."""

from support.browser import eventually
from support.pages import page, table

DETAILS = ("Heating", "Windows", "Roof", "Flooring", "Sewer", "Water", "Fence", "Cooling", "Siding")
HEADPHONES = {"Brand": "Halden", "Model Number": "HA700-BLK", "Weight": "250 g", "Colour": "Black"}


def house(browser, name, price, beds):
    details = table({f"{detail}{' type' * (beds % 2)}": "Original" for detail in DETAILS})
    body = f'<div class="price">{price}</div><p>{beds} beds · 2 baths · {beds}00 m²</p>{details}'
    return browser.visit(f"http://{name}.example/home", page(body, f"{name} Road"))["page"]["id"]


def test_a_table_opens_on_the_deciding_facts_and_a_filter_owns_up_to_gaps(browser):
    houses = [("alder", "$485,000", 4), ("birch", "$350,000", 3), ("cedar", "Price on request", 2)]
    pages = ",".join(str(house(browser, *each)) for each in houses)
    browser.open_view(f"compare/compare.html?pages={pages}")
    eventually(lambda: browser.texts(".sorter"), ["Price", "Bedrooms", "Bathrooms", "Floor area"])

    browser.click("[data-key=fold]", "more attributes")
    browser.window("page").refresh()
    browser.find(".sorter", "Heating")
    browser.click("[data-key=fold]", "only the main facts")
    eventually(lambda: len(browser.texts(".sorter")), 4)

    browser.find(".filter input").send_keys("price < $400000")
    assert "1 could not be judged" in browser.find("#summary", "1 of 3").text
    assert browser.texts("thead .page-title") == ["birch Road"]
    browser.click("#summary button", "Show anyway")
    assert "No value for the filter" in browser.find("thead th", "cedar Road").text


def test_another_shop_is_quoted_at_its_current_price(browser):
    reduced = table({"List Price": "$349.00", "Price": "<del>$329.00</del> $279.00"} | HEADPHONES)
    browser.visit("http://cheap.example/halden", page(reduced, "Halden 700"))
    own = f'<div class="price">$299.00</div>{table(HEADPHONES)}'
    browser.visit("http://dear.example/halden", page(own, "Halden 700"))
    same = browser.find(".same-things li", "cheap.example", window="sidebar")
    assert "$279.00" in same.text
    browser.click('.unfold[aria-label^="Price"]', window="sidebar")
    eventually(lambda: browser.texts(".other-values .source", window="sidebar"), ["$279.00"])


def test_a_value_with_no_label_opens_its_closed_page_at_that_text(browser):
    body = f'{table(HEADPHONES)}<div style="height: 4000px"></div><p>30 hours of battery life</p>'
    html = page(f'<div class="price">$299.00</div>{body}', "Halden 700")
    stored = browser.visit("http://long.example/halden", html)["page"]
    browser.open_view(f"compare/compare.html?pages={stored['id']}")
    driver = browser.window("page")
    comparison, known = driver.current_window_handle, set(driver.window_handles)
    browser.click("a.source", "30 hours")
    [source] = eventually(lambda: set(driver.window_handles) - known)
    driver.switch_to.window(source)
    try:
        eventually(lambda: driver.execute_script("return scrollY > 3000"))
    finally:
        driver.close()
        driver.switch_to.window(comparison)
