import json

import pytest
from selenium.webdriver import Keys

from support.browser import eventually
from support.host_process import HostProcess
from support.pages import LAPTOP, PROSE, page, table

URL = "http://place.example/p/1"
SECRET = "<p>secretword</p>"
SIGN_OUT = "<a href='/out'>Sign out</a>"
PASSWORD = "<form><input name='user'><input type='password'></form>"


def links(*names):
    return "".join(f"<a href='/{name}'>{name}</a>" for name in names)


PRIVATE_PAGES = [
    ("signIn", "Welcome back", PASSWORD),
    ("signIn", "会員ログイン", PROSE),
    ("checkout", "Nearly there", f"{PROSE}<input autocomplete='cc-number'>"),
    ("checkout", "ご注文内容の確認｜パソコン堂", table({"お届け日": "明日"})),
    ("banking", "Hello Ann", SIGN_OUT + table({"Available balance": "$9", "Account number": "1"})),
    ("banking", "トップ", table({"普通預金": "本店", "口座番号": "1", "残高": "9円"})),
    ("webmail", "Re: dinner", links("Inbox (3)", "Drafts", "Sent")),
    ("webmail", "メール", links("受信トレイ", "下書き", "迷惑メール")),
    ("medical", "Summary", SIGN_OUT + table({"Patient ID": "7", "Diagnosis": "Flu"})),
    ("medical", "ご案内", table({"患者番号": "7", "検査結果": "A", "次回予約": "明日"})),
    ("account", "December", table({"Employee ID": "7", "Net pay": "$9", "Home address": "X"})),
    (
        "account",
        "プロフィール",
        "<a>ログアウト</a>" + table({"現住所": "東京", "現在の年収": "9円"}),
    ),
]
ORDINARY_PAGES = [
    page(PROSE).replace("<body>", f"<body><header>{PASSWORD}</header>"),
    page(table(LAPTOP)).replace("<body>", f"<body><header>{PASSWORD}</header>"),
    page(PASSWORD + PROSE),
    page(PROSE + links("Sign in", "My account", "Checkout"), "How to design a checkout"),
    page(SIGN_OUT + table({"Date of birth": "1970", "Occupation": "Cellist"}), "Ilse Varnholt"),
    page("<a>ログアウト</a>" + table({"年収": "500万円", "勤務地": "東京"}), "求人情報"),
]
ADDRESSES = {
    "https://www.chase.com/": "banking",
    "https://direct.bk.mufg.jp/": "banking",
    "https://www.rakuten-bank.co.jp/": "banking",
    "https://mail.google.com/mail/u/0/": "webmail",
    "https://mail.yahoo.co.jp/": "webmail",
    "https://accounts.google.com/": "account",
    "https://shop.example/ja/checkout/step1": "checkout",
    "https://shop.example/#/mypage": "account",
    "https://shop.example/users/sign_in": "signIn",
    "https://clinic.example/MyChart/Home": "medical",
    "https://www.linkedin.com/messaging/thread/1": "webmail",
    "https://discord.com/channels/@me": "webmail",
    "https://git.example/settings/tokens": "account",
    "https://developer.apple.com/account/": "account",
    "https://tool.example/ruff/settings/": None,
    "https://tool.readthedocs.io/en/latest/login.html": None,
    "https://x.com/messagesfan": None,
    "https://developer.paypal.com/sdk/checkout": None,
    "http://localhost:3000/": "local",
    "http://nas/": "local",
    "http://printer.local/": "local",
    "http://192.168.1.1/": "local",
    "http://[::1]/": "local",
    "http://shop.example:8000/": None,
    "https://10.example/": None,
    "https://purchase.com/": None,
    "https://en.wikipedia.org/wiki/Login": None,
    "https://id.wikipedia.org/wiki/Kopi": None,
    "https://id.react.example/docs/hooks": None,
    "https://git.example/docs/checkout": None,
    "https://news.example/how-to-login-safely": None,
}


def refusal(browser):
    return eventually(lambda: browser.state().get("refusal"))


def test_private_pages_in_both_languages_send_nothing_and_the_sidebar_says_why(browser):
    for number, (kind, title, body) in enumerate(PRIVATE_PAGES):
        browser.open(f"{URL}{number}", page(body + SECRET, title))
        assert refusal(browser) == kind, title
    browser.find(".state", "It looks like a page about your account.", "sidebar")
    assert browser.sent("record") == []
    assert b"secretword" not in browser.wire()


def test_ordinary_pages_are_not_taken_for_private(browser):
    for number, html in enumerate(ORDINARY_PAGES):
        browser.visit(f"{URL}{number}", html)
    browser.visit("http://place.example/wiki/Login", page(PROSE, "Login - Encyclopedia"))

    assert len(browser.stored_urls()) == len(ORDINARY_PAGES) + 1


def test_addresses_are_judged_by_their_names(browser):
    judged = browser.call(
        """const {addressRefusal} =
            await import(chrome.runtime.getURL('background/private-address.js'));
        return arguments[0].map((url) => addressRefusal(url, {}));""",
        list(ADDRESSES),
    )

    assert dict(zip(ADDRESSES, judged, strict=True)) == ADDRESSES


def test_the_user_can_allow_one_skipped_page_or_its_site(browser):
    first, second = "http://shop.example/checkout/1", "http://shop.example/checkout/2"
    browser.open(first, page(table(LAPTOP), "Checkout"))
    browser.click("button", "Record this page", "sidebar")
    eventually(browser.stored_urls, [first])

    browser.open(second, page(table(LAPTOP), "Checkout"))
    assert refusal(browser) == "checkout"
    browser.click("button", "Always record this site", "sidebar")
    eventually(browser.stored_urls, [first, second])


def test_what_the_user_types_and_tokens_and_cards_are_never_stored(browser):
    form = """<input id="a" value="presetword"><textarea id="b"></textarea>
        <div id="c" contenteditable>draftword</div><div role="textbox">editorword</div>
        <div class="CodeMirror"><pre>editorword</pre></div><div class="xterm">editorword</div>
        <select><option>chosenword</select>
        <iframe srcdoc="<body contenteditable>frameword"></iframe>
        <a href="/next?token=linkword">Next</a>
        <p>Paid with 4111 1111 1111 1111.</p><p id="end"></p>"""
    browser.visit("http://shop.example/done?id=7&access_token=tokenword", page(PROSE + form))
    for field in "abc":
        browser.find(f"#{field}").send_keys("typedword")
    browser.run("end.textContent = 'lastword'")

    [hit] = eventually(lambda: browser.ask("search", query="lastword"))
    words = ["presetword", "draftword", "editorword", "chosenword", "frameword", "linkword"]
    assert [word for word in [*words, "typedword"] if word.encode() in browser.wire()] == []
    stored = json.dumps(browser.ask("stored_page", page_id=hit["page"]["id"]))
    assert hit["page"]["url"] == "http://shop.example/done?id=7"
    assert "4111" not in stored
    assert not any(
        b"tokenword" in file.read_bytes() for file in browser.data.glob("*.*") if file.is_file()
    )


def test_one_click_pauses_and_the_toolbar_shows_it(browser):
    browser.click("[aria-label='Pause recording']", window="sidebar")
    eventually(lambda: "paused" in browser.call("return chrome.action.getTitle({})"))

    browser.open(URL, page(SECRET))
    assert refusal(browser) == "paused"
    assert b"secretword" not in browser.wire()

    browser.click("button", "Resume recording", "sidebar")
    eventually(browser.stored_urls, [URL])
    assert browser.call("return chrome.action.getTitle({})") == "Pageglean"


def test_the_toolbar_follows_a_pause_set_elsewhere(browser):
    browser.ask("change_settings", changes={"paused": True})
    with HostProcess(env=browser.environment) as other_browser:
        other_browser.ask("change_settings", changes={"paused": False})

    browser.visit(URL, page(PROSE))

    eventually(lambda: browser.call("return chrome.action.getTitle({})"), "Pageglean")


def test_pausing_while_a_page_loads_keeps_it_in_its_tab(browser):
    browser.web.put("http://place.example/wait.js", "")
    release = browser.web.hold("http://place.example/wait.js")
    browser.web.put(URL, page(f"{SECRET}<script src='/wait.js'></script>"))
    browser.call(
        """const [tab] = await chrome.tabs.query({active: true, windowId: arguments[0]});
        await chrome.tabs.update(tab.id, {url: arguments[1]});""",
        browser.window_id,
        URL,
    )
    eventually(lambda: browser.sent("admit"))

    browser.ask("change_settings", changes={"paused": True})
    browser.state()
    release()

    assert refusal(browser) == "paused"
    assert b"secretword" not in browser.wire()


def test_allow_only_mode_sends_nothing_else_and_a_block_beats_an_allow(browser):
    browser.open_view("options/options.html")
    browser.click("[name=allowed_sites_only]")
    eventually(lambda: browser.ask("settings")["settings"]["allowed_sites_only"])
    for rule, site in [("allow", "place.example"), ("block", "http://hr.place.example/x")]:
        eventually(
            lambda rule=rule, site=site: (
                browser.find(f"#{rule} input").send_keys(site, Keys.ENTER) or True
            )
        )
        browser.find(f"#{rule} .chip")

    for url, title, expected in [
        ("http://other.example/", "News", "not_allowed"),
        ("http://hr.place.example/", "News", "blocked"),
        ("http://place.example/", "Checkout", "checkout"),
    ]:
        browser.open(url, page(SECRET, title))
        assert refusal(browser) == expected
    browser.visit(URL, page(PROSE))

    assert browser.stored_urls() == [URL]
    assert b"secretword" not in browser.wire()


def test_the_extension_cannot_run_in_private_windows(browser):
    assert browser.call("return chrome.runtime.getManifest().incognito") == "not_allowed"
    assert browser.call("return chrome.extension.isAllowedIncognitoAccess()") is False


@pytest.mark.parametrize(
    "message",
    [
        {"type": "timeline", "fields": {}},
        {"type": "admit", "url": "http://another.example/"},
    ],
)
def test_a_web_page_cannot_ask_for_the_history(browser, message):
    browser.visit(URL, page(PROSE))

    reply = browser.call(
        """const [tab] = await chrome.tabs.query({active: true, windowId: arguments[0]});
        const func = (text) => chrome.runtime.sendMessage(JSON.parse(text));
        const [{result}] = await chrome.scripting.executeScript(
            {target: {tabId: tab.id}, func, args: [arguments[1]]});
        return result;""",
        browser.window_id,
        json.dumps(message),
    )

    assert reply["error"]["code"] == "forbidden"


def test_showing_the_history_fetches_nothing(browser):
    browser.visit(URL, page(table(LAPTOP), head="<link rel='icon' href='data:,'>"))
    browser.web.requests.clear()

    browser.open_view("history/history.html")
    browser.choose(".page-row", "Aster 14", "Show the stored copy")
    browser.find(".stored-text", "Corvid")

    assert [url for url in browser.web.requests if ".example" in url] == []
