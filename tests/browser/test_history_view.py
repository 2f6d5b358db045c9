from support.browser import eventually
from support.pages import PROSE, import_pages, import_samples, page, table

HISTORY = "history/history.html"
TITLES = "#view .page-row .page-title"


def search(browser, text):
    box = browser.find("[name=q]")
    box.clear()
    box.send_keys(text)
    browser.find("h1", text)


def test_search_finds_phrases_and_japanese_and_filters_them(browser):
    import_pages(
        browser,
        [
            ("http://old.example/", page(f"{PROSE}<p>A lantern for the owls.</p>", "Old"), 21),
            ("http://new.example/", page(f"{PROSE}<p>Owls dislike a lantern.</p>", "New"), 0),
            ("http://jp.example/", page("<p>本社は東京にあり、メモリは16GBです。</p>", "会社"), 0),
        ],
    )
    browser.open_view(HISTORY)

    search(browser, "lantern for the owls")
    assert browser.texts(TITLES)[0] == "Old"
    assert "lantern" in browser.texts(".snippet mark")
    for text in ("東京", "ﾒﾓﾘ", "１６ＧＢ", '(東京*" -'):
        search(browser, text)
        assert browser.texts(TITLES) == ["会社"]
    search(browser, "lantern")
    browser.find("[name=site]").send_keys("old.example")
    eventually(lambda: browser.texts(TITLES), ["Old"])

    yesterday = browser.run("return new Date(Date.now() - 864e5).toISOString().slice(0, 10)")
    browser.open_view(f"{HISTORY}#/search?q=lantern&from={yesterday}")
    eventually(lambda: browser.texts(TITLES), ["New"])


def test_search_waits_for_the_input_method(browser):
    browser.open_view(HISTORY)
    box = browser.find("[name=q]")

    browser.run(
        """const box = arguments[0];
        box.value = 'とうきょ';
        box.dispatchEvent(new InputEvent('input', {bubbles: true, isComposing: true}));
        return new Promise((resolve) => setTimeout(resolve, 600)).then(() => {
            box.value = '東京';
            box.dispatchEvent(new CompositionEvent('compositionend', {bubbles: true}));
        });""",
        box,
    )

    browser.find("h1", "東京")
    assert [request["query"] for request in browser.sent("find")] == ["東京"]


def test_topics_are_renamed_merged_hidden_reopened_and_forgotten(browser):
    groups = import_samples(browser)
    parents = {group["parent"] for group in groups}
    first, second, third, *_ = [group for group in groups if group["id"] not in parents]
    moved = third["pages"][0]

    def open_topic(group):
        browser.open_view(f"{HISTORY}#/topic/{group['id']}")
        browser.find("h1", group["label"])

    def pick(label):
        browser.find("dialog input").send_keys(label)
        browser.click("dialog option", label)
        browser.confirm()

    open_topic(first)
    browser.choose(".heading", "", "Rename")
    browser.confirm(label="My pile")
    browser.find("h1", "My pile")

    open_topic(second)
    browser.choose(".heading", "", "Merge into")
    pick("My pile")
    browser.find("h1", "My pile")
    eventually(lambda: {each["title"] for each in second["pages"]} <= set(browser.texts(TITLES)))

    open_topic(third)
    browser.choose("#view .page-row", moved["title"], "Move to a topic")
    pick("My pile")
    eventually(lambda: moved["title"] not in browser.texts(TITLES))
    browser.choose(".heading", "", "Hide and pause")
    browser.find(".theme-map")
    assert browser.ask("topic", topic_id=third["id"])["topic"]["hidden"]
    assert browser.ask("settings")["settings"]["paused"]

    open_topic({**first, "label": "My pile"})
    assert moved["title"] in browser.texts(TITLES)
    browser.run("localStorage.setItem('tabGroupsRefused', 'yes')")
    browser.click("button", "Reopen main pages")
    count_tabs = "return (await chrome.tabs.query({url: 'http://*/*'})).length"
    eventually(lambda: browser.call(count_tabs) >= 5)

    browser.choose(".heading", "", "Forget its pages")
    browser.confirm()
    browser.find(".theme-map")
    assert not {each["url"] for each in first["pages"]} & set(browser.stored_urls())


def test_text_from_a_page_stays_text(browser):
    markup = "<img src=x onerror=window.ran=1>"
    escaped = markup.replace("<", "&lt;")
    html = page(table({"Colour": escaped, "Memory": "16 GB", "Weight": "1 kg"}) + PROSE, escaped)
    import_pages(browser, [("javascript:window.ran=1//<b>", html, 0)])
    browser.visit("http://shop.example/", html.replace("soft", "mild"))
    browser.find(".value", markup, "sidebar")
    assert browser.texts("img, a[href^=javascript]", "sidebar") == []

    browser.open_view(f"{HISTORY}#/search?q=onerror")
    eventually(lambda: browser.texts(TITLES), [markup] * 2)
    assert len(browser.texts("#view a.page-title")) == 1
    browser.choose("#view .page-row", markup, "Show the stored copy")
    browser.find(".stored-pairs td", markup)

    assert browser.texts(".columns img, .columns b, a[href^=javascript]") == []


def test_a_period_is_forgotten_from_the_settings(browser):
    import_pages(browser, [(f"http://news.example/{days}", page(PROSE), days) for days in (0, 3)])
    browser.open_view("options/options.html")

    browser.click("button", "Forget…")
    browser.confirm()

    eventually(browser.stored_urls, ["http://news.example/3"])
