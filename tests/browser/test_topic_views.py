from support.browser import eventually
from support.pages import import_pages
from support.subjects import SUBJECTS, about, address, page

HISTORY = "history/history.html"
TITLES = ".page-title"


def import_subjects(browser):
    """Returns the ids of the groups by their labels."""
    pages = [(address(own, n), about(own, n), 9 - n) for own in SUBJECTS for n in range(6)]
    pages += [
        ("https://find.example/?q=comet+ice", page("comet ice - Search"), 9.001),
        ("https://own.example/both", about("comet", 9, also="tennis"), 1),
    ]
    import_pages(browser, pages)
    return {group["label"]: group["id"] for group in browser.command("groups")}


def open_topic(browser, ids, label):
    browser.open_view(f"{HISTORY}#/topic/{ids[label]}")
    browser.find("h1", label)


def test_a_topic_shows_its_trail_and_is_hidden_everywhere_until_that_is_undone(browser):
    ids = import_subjects(browser)
    open_topic(browser, ids, "Comet")
    assert browser.texts(".trail .typed") == ["comet ice"]
    browser.find(".left-off", "comet and tennis")
    browser.click(".trail button", "more days")
    eventually(lambda: len(browser.texts(".trail h3")), 7)

    browser.choose(".heading", "", "Hide and pause")
    browser.find(".theme-map", "Food and drink")
    eventually(lambda: not any("comet" in title for title in browser.texts(TITLES)))

    browser.click("button", "Undo hide")
    browser.find("#timeline", "comet")
    assert browser.texts("#tools .button") == []


def test_a_long_name_is_not_lost_and_a_change_made_elsewhere_shows(browser):
    ids = import_subjects(browser)
    open_topic(browser, ids, "Golf")

    browser.choose(".heading", "", "Rename")
    browser.confirm(label="n" * 120)
    assert browser.find("dialog input").get_property("value") == "n" * 120
    browser.confirm(label="Links")
    browser.find("h1", "Links")

    browser.command("forget", address("golf", 0), "--yes")
    browser.find(".summary", "5 pages")


def test_forgetting_a_topic_can_spare_what_another_holds(browser):
    open_topic(browser, import_subjects(browser), "Comet")

    browser.choose(".heading", "", "Forget its pages")
    browser.find("dialog .overlap li", "comet and tennis · Tennis")
    browser.click("dialog [name=keep]")
    browser.confirm()

    eventually(lambda: address("comet", 0) not in browser.stored_urls())
    assert "https://own.example/both" in browser.stored_urls()


def test_a_topic_reopens_as_a_tab_group(browser):
    open_topic(browser, import_subjects(browser), "Golf")
    # A driver cannot answer the browser's question about naming groups.
    browser.run("localStorage.setItem('tabGroupsRefused', 'yes')")

    browser.click("button", "Reopen main pages")

    groups = "return (await chrome.tabs.query({url: 'https://*/golf'})).map((tab) => tab.groupId)"
    eventually(lambda: len(browser.call(groups)), 6)
    if browser.call("return Boolean(chrome.tabs.group)"):
        eventually(lambda: min(browser.call(groups)) == max(browser.call(groups)) != -1)
