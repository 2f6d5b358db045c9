"""Each way for the host to fail has its own message, and the extension recovers by itself."""

import shlex
import signal
import sys
from pathlib import Path

import pytest

from support.browser import Browser, eventually
from support.pages import LAPTOP, page, table

URL = "http://shop.example/aster"
# A host from another release: it greets, and speaks only the given protocol.
OTHER_RELEASE = """exec '{python}' -c 'import json, struct, sys
size, = struct.unpack("=I", sys.stdin.buffer.read(4))
greeting = {{"version": "0.1.0", "protocols": [{protocol}], "paused": False, "empty": True}}
reply = json.dumps({{"id": json.loads(sys.stdin.buffer.read(size))["id"], "result": greeting}})
sys.stdout.buffer.write(struct.pack("=I", len(reply)) + reply.encode())
sys.stdout.flush()
sys.stdin.read()'"""


@pytest.mark.parametrize(
    ("launcher", "words", "remedy"),
    [
        (None, "has moved or was removed", "install.sh"),
        ("exit 1", "stopped unexpectedly", "pageglean doctor"),
        (
            OTHER_RELEASE.format(python=sys.executable, protocol=0),
            "program is too old",
            "install.sh",
        ),
        (
            OTHER_RELEASE.format(python=sys.executable, protocol=1),
            "program is too old",
            "install.sh",
        ),
        (
            OTHER_RELEASE.format(python=sys.executable, protocol=2),
            "extension is too old",
            "install",
        ),
    ],
    ids=["moved", "crashing", "outdated", "first release", "newer"],
)
def test_a_failing_host_is_named_with_its_remedy(browser, launcher, words, remedy):
    with browser.host_down(launcher):
        browser.open(URL, page(table(LAPTOP)))

        assert remedy in browser.find(".failure", words, "sidebar").text
        assert browser.call("return chrome.action.getBadgeText({})") == "!"

    browser.find(".pair", "16 GB", "sidebar")
    assert browser.call("return chrome.action.getBadgeText({})") == ""


def test_a_killed_host_is_started_again(browser):
    browser.visit(URL, page(table(LAPTOP)))

    browser.signal_host(signal.SIGKILL)

    browser.visit(f"{URL}?id=2")
    assert len(browser.stored_urls()) == 2


def test_first_run_without_a_host_then_a_restart_with_a_new_profile(running_browser, tmp_path, web):
    browser = Browser(running_browser.family, tmp_path, web)
    set_aside = browser.host_manifest.rename(tmp_path / "manifest")
    browser.start(awaits_welcome=True)
    try:
        tabs = "return chrome.extension.getViews().map((view) => view.location.pathname)"
        eventually(lambda: "/welcome/welcome.html" in browser.call(tabs))
        browser.open_view("welcome/welcome.html")
        browser.find(".failure", "not set up for this browser")
        [line] = browser.texts(".failure .command")
        assert shlex.split(line) == ["sh", str(Path(__file__).parents[2] / "install.sh")]
        browser.click(".failure button", "Copy the line")
        browser.find(".failure button", "Copied")

        set_aside.rename(browser.host_manifest)
        browser.find("#status", str(browser.data))

        browser.visit(URL, page(table(LAPTOP)))
        browser.ask("set_site_rule", site="blocked.example", rule="block")
        browser.ask("change_settings", changes={"paused": True})
        browser.call("await chrome.storage.local.clear()")
    finally:
        browser.quit()

    browser.start()
    try:
        eventually(lambda: "paused" in browser.call("return chrome.action.getTitle({})"))
        assert browser.stored_urls() == [URL]
        assert browser.ask("settings")["rules"] == [{"site": "blocked.example", "rule": "block"}]
    finally:
        browser.quit()


def test_open_tabs_are_read_again_after_the_extension_was_off(running_browser, tmp_path, web):
    if running_browser.family != "chromium":
        pytest.skip("Firefox enters open tabs by itself")
    browser = Browser("chromium", tmp_path, web)
    browser.start()
    try:
        browser.visit(URL, page(table(LAPTOP)))
        # The extension's own windows close with it.
        browser.window("control").get("chrome://extensions")
        for is_on in (False, True):
            script = "await chrome.management.setEnabled(...arguments)"
            browser.call(script, browser.origin.split("//")[1], is_on)

        browser.run("document.querySelector('td').textContent = 'Corvid X2'")

        eventually(lambda: b"Corvid X2" in browser.wire())
    finally:
        browser.quit()


@pytest.mark.parametrize(
    ("source", "is_windows", "line"),
    [
        ("", False, "sh install.sh"),
        ("", True, r".\install.cmd"),
        ("/home/o'hara", False, r"sh '/home/o'\''hara/install.sh'"),
        (r"C:\R & D", True, r'cmd /c call "C:\R & D\install.cmd"'),
    ],
)
def test_each_system_is_shown_its_own_line(browser, source, is_windows, line):
    script = "return (await import('/common/setup-line.js')).setupLine(...arguments)"
    assert browser.call(script, source, is_windows) == line
    assert source or line in (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")


def test_installing_again_with_the_browser_open_replaces_its_host(browser):
    browser.visit(URL, page(table(LAPTOP)))
    before = (browser.folder / "host.pid").read_text()

    browser.command("install", "--browser", "chromium", "--profile", browser.folder / "another")

    browser.visit(f"{URL}?id=2")
    assert (browser.folder / "host.pid").read_text() != before
    assert len(browser.stored_urls()) == 2
