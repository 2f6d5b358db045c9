"""Each of the extension's views in turn, filled from the sample history."""

from support.pages import import_samples
from support.web import sample_address


def each_view(browser):
    """Yields a view's name and its window, while it is on show."""
    topic = import_samples(browser)[0]["id"]
    other = browser.visit(sample_address("northbyte/tern-15"))["page"]["id"]
    stored = browser.visit(sample_address("voltmarket/aster-14"))["page"]["id"]
    browser.find(".similar-page", window="sidebar")
    browser.click(".unfold", window="sidebar")
    yield "sidebar", "sidebar"
    browser.click(".unfold[aria-expanded=true]", window="sidebar")

    for path, landmark in [
        ("history/history.html", ".topic-card"),
        (f"history/history.html#/topic/{topic}", ".summary"),
        (f"history/history.html#/page/{stored}", ".stored-text"),
        ("history/history.html#/search?q=battery", ".snippet"),
        (f"compare/compare.html?pages={stored},{other}", ".sorter"),
        ("options/options.html", ".shortcuts"),
        ("welcome/welcome.html", ".import-controls"),
    ]:
        browser.open("about:blank")
        browser.open_view(path)
        browser.find(landmark)
        yield path, "page"

    with browser.host_down():
        browser.open_view("history/history.html")
        browser.find(".failure button")
        yield "failure", "page"
