"""Someone chooses a laptop across shops, and someone else shortlists Japanese companies."""

import csv
import io

import pytest

from support.browser import eventually
from support.pages import import_pages, import_samples
from support.web import sample_address

ROWS = """return [...document.querySelectorAll('tr:has(> [scope=row])')].map((row) => [
    row.querySelector('.sorter').textContent,
    ...[...row.querySelectorAll('td')].map((td) => (td.querySelector('.source') ?? td).textContent),
])"""
# A headless browser has no clipboard to read back, nor anyone to answer a download's dialog.
CATCH_EXPORTS = """
    navigator.clipboard.writeText = async (text) => { window.copied = text; };
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => { window.saved = blob; return create(blob); };
    HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download; };
"""
SAVED_BYTES = "return window.saved?.arrayBuffer().then((data) => [...new Uint8Array(data)])"
CHOSEN = """
    const range = [...(CSS.highlights.get('pageglean-chosen') ?? [])].at(-1);
    const box = range?.startContainer.parentElement.getBoundingClientRect();
    return range && scrollY > 1000 && box.top > 0 && box.bottom < innerHeight
        && range.startContainer.data.slice(range.startOffset, range.endOffset);
"""


def sample(browser, page):
    return browser.web.get(sample_address(page))[0]


def opened_by(browser, action):
    """The address of the tab that `action` opens, which is closed again."""
    query = "return chrome.tabs.query({url: chrome.runtime.getURL('compare/*')})"
    known = {tab["id"] for tab in browser.call(query)}
    action()
    [tab] = eventually(lambda: [tab for tab in browser.call(query) if tab["id"] not in known])
    browser.call("await chrome.tabs.remove(arguments[0])", tab["id"])
    return tab["url"]


def row_with(browser, value):
    rows = eventually(lambda: [row for row in browser.run(ROWS) if value in row[1:]])
    return rows[0]


def tick(browser, title, window="page"):
    browser.click(f'input[type=checkbox][aria-label*="{title}"]', window=window)


def test_five_laptops_from_closed_tabs_make_one_table(browser):
    shops = ["halden/aster", "voltmarket/kestrel-13", "pasokondo/tsubame-13", "northbyte/aster-14"]
    for page in [*shops, "voltmarket/aster-14"]:
        browser.visit(sample_address(page))

    # The same model in the other shop, and the other weights in place.
    same = browser.find(".same-things", "Same model number", window="sidebar").text
    assert "northbyte.example" in same
    assert "£949.00" in same
    assert "halden" not in same
    browser.click('.unfold[aria-label^="Item Weight"]', window="sidebar")
    assert "1.27 kg" in browser.find(".other-values li", "northbyte", window="sidebar").text
    assert browser.texts(".other-values .own", window="sidebar") == ["2.8 lb≈ 1.27 kgthis page"]

    tick(browser, "Kestrel", window="sidebar")
    browser.open_view("history/history.html#/search?q=weight<=1.3kg")
    browser.find(".conditions", "weight <= 1.3kg")
    for title in ("Tsubame", "northbyte", "Compare Aster laptops"):
        tick(browser, title)
    browser.find(".tray", "5 pages")
    browser.open(opened_by(browser, lambda: browser.click(".tray button", "Compare")))

    assert browser.find(".sorter").text == "Price"
    memory = ["16 GB", "8 GB", "16GB", "16GB", "8 GB", "16 GB", "32 GB"]
    assert row_with(browser, "32 GB")[1:] == memory
    assert browser.texts("thead .page-title")[-3:] == ["Aster 13", "Aster 14", "Aster 16"]
    assert row_with(browser, "Slate Blue")[-1] == "not found"
    assert browser.texts("[scope=rowgroup]")[0] == "Differences"
    assert "Mixed currencies" in browser.find("tr", "154,800円（税込）").text

    browser.click(".sorter", "Weight")
    lightest = ["約880g", "2 lb 2 oz", "1.05 kg", "2.8 lb", "1.27 kg", "1.27 kg", "1.84 kg"]
    eventually(lambda: row_with(browser, "2.8 lb")[1:], lightest)
    assert "≈ 0.964 kg" in browser.find("td", "2 lb 2 oz").text

    browser.click('[aria-label="Hide the row Warranty"]')
    browser.choose(".entry", "Slate Blue", "Correct")
    browser.confirm(value="=Navy")
    browser.find("td", "=Navy")
    browser.window("page").refresh()
    assert row_with(browser, "=Navy")[2] == "=Navy"

    browser.run(CATCH_EXPORTS)
    browser.click("#exports button", "spreadsheet")
    lines = eventually(lambda: browser.run("return window.copied")).splitlines()
    assert lines[1].split("\t")[1] == sample_address("pasokondo/tsubame-13")
    assert "\t".join(["Weight", *lightest]) in lines
    assert any("\t'=Navy\t" in line for line in lines)
    assert not any(line.startswith("Warranty") for line in lines)


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_cell_opens_its_source_at_that_text(browser, is_paused):
    url = "http://long.example/kestrel"
    html = sample(browser, "voltmarket/kestrel-13")
    html = html.replace("<h2>Spec", '<div style="height: 4000px"></div><h2>Spec')
    page = browser.visit(url, html)["page"]
    browser.ask("change_settings", changes={"paused": is_paused})
    browser.open_view(f"compare/compare.html?pages={page['id']}")
    driver = browser.window("page")
    table, known = driver.current_window_handle, set(driver.window_handles)
    browser.click("a.source", "2 lb 2 oz")
    [source] = eventually(lambda: set(driver.window_handles) - known)
    driver.switch_to.window(source)
    try:
        if is_paused:
            eventually(lambda: driver.execute_script("return scrollY > 3000"))
        else:
            eventually(lambda: driver.execute_script(CHOSEN), "2 lb 2 oz")
    finally:
        driver.close()
        driver.switch_to.window(table)


def test_a_return_visit_marks_what_changed_and_keeps_what_is_folded_away(browser):
    url, html = "http://weekend.example/kestrel", sample(browser, "voltmarket/kestrel-13")
    import_pages(browser, [(url, html, 1)])
    later = html.replace("$999.00", "$899.00").replace(
        "<tr><th>Warranty", "<tr hidden><th>Warranty"
    )
    browser.visit(url, later)
    browser.find(".pair", "$899.00", window="sidebar")
    assert browser.texts(".changed", window="sidebar") == ["was $999.00 (Yesterday)"]
    assert "last shown: Yesterday" in browser.find(".pair.kept", "Warranty", window="sidebar").text


def test_companies_are_aligned_filtered_and_saved_for_excel(browser):
    own_sites = [f"{name}/company" for name in ("aobaseiki", "hinatazaka", "kitashiro")]
    for page in [*own_sites, "shigotonomori/minatogumo", "shigotonomori/aobaseiki"]:
        browser.visit(sample_address(page))
    assert "aobaseiki.example" in browser.find(".same-things", "address", window="sidebar").text

    browser.open_view("history/history.html#/search?q=資本金 >= 1億円")
    capitals = ["120百万円", "240百万円", "1億2,000万円"]
    eventually(lambda: browser.texts(".snippet mark"), capitals)
    browser.open_view("history/history.html#/search?q=資本金 1000万円以上")
    compare = lambda: browser.click(".conditions button", "Compare these 5")  # noqa: E731
    browser.open(opened_by(browser, compare))

    staff = ["311名（連結）", "102名", "615名（連結）", "132名", "248名（単体）"]
    assert row_with(browser, "102名")[1:] == staff
    assert "Consolidated and not" in browser.find("tr", "102名").text
    assert row_with(browser, "大正12年")[0] == "創業"
    assert not any("1963年" in "".join(row) for row in browser.run(ROWS))
    browser.click(".sorter", "設立")
    founded = ["1970年10月1日", "昭和45年10月1日", "1982年7月", "平成10年3月", "2014年6月2日"]
    eventually(lambda: row_with(browser, "平成10年3月")[1:], founded)
    assert "= 1998" in browser.find("td", "平成10年3月").text

    # Two pages of one firm are left, and what they write in two ways is no difference.
    browser.find(".filter input").send_keys("資本金 = 1億2000万円")
    browser.find("#summary", "2 of 5")
    assert {"設立", "資本金"} <= set(browser.texts("tr.same .sorter"))
    assert "従業員数" in browser.texts("tr.differs .sorter")

    browser.find(".filter input").clear()
    browser.find(".filter input").send_keys("年間休日125以上")
    eventually(lambda: row_with(browser, "127日"), ["年間休日", "127日"])
    browser.run(CATCH_EXPORTS)
    browser.click("#exports button", "CSV")
    data = bytes(eventually(lambda: browser.run(SAVED_BYTES)))
    grid = list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert data.startswith(b"\xef\xbb\xbf")
    assert browser.run("return window.savedAs").endswith(".csv")
    assert grid[1] == ["Address", sample_address("shigotonomori/minatogumo")]
    assert ["資本金", "8,500万円"] in grid


def test_a_topic_opens_as_a_table_only_if_its_pages_share_attributes(browser):
    groups = import_samples(browser)

    def open_topic_of(page):
        holding = (g for g in groups if sample_address(page) in [p["url"] for p in g["pages"]])
        group = min(holding, key=lambda group: len(group["pages"]))
        browser.open_view(f"history/history.html#/topic/{group['id']}")
        browser.find("h1", group["label"])

    open_topic_of("hivenotes/swarms")
    assert "Open as a table" not in browser.texts(".heading button")
    open_topic_of("voltmarket/kestrel-13")
    browser.open(opened_by(browser, lambda: browser.click(".heading button", "Open as a table")))
    assert "4.6 lb" in row_with(browser, "2 lb 2 oz")


def test_markup_in_a_value_stays_text_and_a_forgotten_page_leaves_the_table(browser):
    value = "<img src=x onerror=alert(1)>"
    html = sample(browser, "voltmarket/kestrel-13").replace(
        "Slate Blue", value.replace("<", "&lt;")
    )
    page = browser.visit("http://odd.example/kestrel", html)["page"]
    browser.open_view(f"compare/compare.html?pages={page['id']}")
    assert row_with(browser, value) == ["Color", value]
    browser.ask("forget", page_ids=[page["id"]])
    browser.find(".state", "no pages to compare")
