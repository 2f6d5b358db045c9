"""The settings page's limits, files and masking, and pages that have gone."""

import base64
import gzip
import json
from contextlib import closing

from selenium.webdriver import Keys

from pageglean_host.store.database import connect
from pageglean_host.store.locks import exclusively
from support.browser import eventually
from support.pages import LAPTOP, PROSE, import_pages, page, table

OLD, NEW = "http://news.example/old", "http://news.example/new"
# Keeps the file that the page would hand to the browser's downloads.
CATCH_DOWNLOAD = """const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
        const reader = new FileReader();
        reader.onload = () => { window.downloaded = reader.result.split(',')[1]; };
        reader.readAsDataURL(blob);
        return create(blob);
    };
    HTMLAnchorElement.prototype.click = function () { window.downloadName = this.download; };"""


def test_the_dialog_for_an_age_limit_says_what_would_go(browser):
    import_pages(browser, [(OLD, page(PROSE), 200), (NEW, page(PROSE), 100), (NEW, page(PROSE), 1)])
    browser.open_view("options/options.html")

    browser.find("[name=most_days]").send_keys("90", Keys.ENTER)

    browser.find("dialog", "This would forget 1 page and 2 visits now.")
    browser.click("dialog button", "Cancel")
    assert browser.ask("settings")["settings"]["most_days"] is None


def test_an_export_from_the_settings_is_restored_there_along_with_a_list(browser, tmp_path):
    import_pages(browser, [(OLD, page(table(LAPTOP)), 2)])
    browser.open_view("options/options.html")
    browser.run(CATCH_DOWNLOAD)
    browser.click("button", "Export to a file")
    browser.find(".task-report", "Exported 1 page.")
    export = tmp_path / browser.run("return downloadName")
    export.write_bytes(
        base64.b64decode(eventually(lambda: browser.run("return window.downloaded")))
    )
    assert json.loads(gzip.decompress(export.read_bytes()).splitlines()[1])["url"] == OLD
    browser.ask("forget", everything=True)
    (tmp_path / "list.csv").write_text(f"url,date\n{NEW},2021-02-03\n{NEW}/2,soon\n")

    browser.find("#files input").send_keys(f"{export}\n{tmp_path / 'list.csv'}")

    report = browser.find(".task-report", "2 imported, 0 left out, 1 failed.")
    assert "list.csv:3: 'soon' is not a time" in report.text
    assert browser.stored_urls() == [NEW, OLD]
    assert browser.ask("page", url=OLD)["pairs"]


def test_secrets_in_stored_pages_are_masked_only_in_those_that_the_user_leaves_ticked(browser):
    html = "<p>Password: plum-tree9</p>"
    import_pages(browser, [(OLD, page(html, "Router"), 2), (NEW, page(html, "Printer"), 1)])
    browser.open_view("options/options.html")

    browser.click("button", "Look for secrets")
    browser.find("dialog label", "Printer").find_element("css selector", "input").click()
    assert len(browser.ask("search", query='"plum-tree9"')) == 2
    browser.confirm()

    browser.find(".task-report", "Masked the secrets in 1 page.")
    assert [hit["page"]["url"] for hit in browser.ask("search", query='"plum-tree9"')] == [NEW]


def test_the_progress_of_rereading_is_shown_until_it_is_done(browser):
    import_pages(browser, [(OLD, page(PROSE), 2), (NEW, page(PROSE), 1)])
    store = browser.data / "store.sqlite3"
    with exclusively(store.with_suffix(".regrouping.lock")), closing(connect(store)) as db:
        db.execute("UPDATE pages SET read_with = 0 WHERE url = ?", (OLD,))
        browser.open_view("options/options.html")
        browser.find("#rereading", "1 of 2")

    browser.command("groups")

    eventually(lambda: browser.texts("#rereading"), [])


def test_the_sidebar_says_that_a_page_has_gone_and_shows_its_facts(browser):
    browser.visit(OLD, page(table(LAPTOP)))
    browser.open("about:blank")

    browser.open(OLD, page("<p>Sorry, this article is no longer available.</p>", "The News"))

    browser.find(".banner", "This page has gone", "sidebar")
    browser.find("#view", "Corvid C7", "sidebar")
