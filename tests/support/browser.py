"""A real browser with the real extension and host, and the few ways in which tests use it.

It has three windows, all visible at once: `page` for web pages, `sidebar` following that window,
and `control`, an extension page from which to call the browser's and the host's interfaces.
"""

import json
import os
import shutil
import signal
import struct
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from support import waiting
from support.drivers import extension_origin, start_chromium, start_firefox

# The installed launcher, with a copy kept of every byte that the browser sends it.
_TAPPED_LAUNCHER = """#!/bin/bash
echo $$ > '{folder}/host.pid'
exec '{launcher}' "$@" < <(exec tee -a '{folder}/wire')
"""
_HIGHLIGHTED = """
    const view = arguments[1] ? document.querySelector(arguments[1]).contentWindow : window;
    return [...(view.CSS.highlights.get('pageglean-' + arguments[0]) ?? [])]
        .filter((range) => range.startContainer.isConnected)
        .map((range) => range.startContainer.data.slice(range.startOffset, range.endOffset));
"""
_PASSING = (exceptions.StaleElementReferenceException, exceptions.NoSuchElementException)
eventually = partial(waiting.eventually, passing=_PASSING)


class _Element(WebElement):
    """Looks itself up again if its view has been drawn anew."""

    def __init__(self, look):
        self._look = look
        found = eventually(look)
        super().__init__(found.parent, found.id)

    def _execute(self, command, params=None):
        while True:
            try:
                return super()._execute(command, params)
            except exceptions.StaleElementReferenceException:
                self._id = eventually(self._look).id


class Browser:
    def __init__(self, family, folder, web, language="en", python=sys.executable):
        self._program = Path(python).with_name("pageglean")
        self.family, self.folder, self.web = family, folder, web
        self.origin = extension_origin(family)
        self.data = folder / "data"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("XDG_")},
            "HOME": str(folder),
            "PAGEGLEAN_HOME": str(self.data),
            "LANGUAGE": "en",
        }
        profile = ["--profile", str(folder / "profile")] if family == "chromium" else []
        [installed] = self.command("install", "--browser", family, *profile)
        self.extension = Path(installed["extension"])
        self.host_manifest = Path(installed["manifests"][0])
        self._tap_host()
        # The browser then has no other language to offer.
        messages = self.extension / "_locales"
        if language != "en":
            shutil.copy(messages / language / "messages.json", messages / "en")

    def command(self, *arguments):
        """Run `pageglean` on this browser's store, and return its JSON lines."""
        finished = subprocess.run(
            [self._program, *map(str, arguments), "--json"],
            env=self.environment,
            capture_output=True,
        )
        assert finished.returncode == 0, finished.stderr.decode()
        return [json.loads(line) for line in finished.stdout.splitlines()]

    def _tap_host(self):
        manifest = json.loads(self.host_manifest.read_text())
        self.launcher = self.folder / "tapped-launcher"
        self.launcher.write_text(
            _TAPPED_LAUNCHER.format(folder=self.folder, launcher=manifest["path"])
        )
        self.launcher.chmod(0o755)
        self.host_manifest.write_text(json.dumps({**manifest, "path": str(self.launcher)}))
        (self.folder / "wire").touch()

    def start(self, *, awaits_welcome=False):
        start = start_chromium if self.family == "chromium" else start_firefox
        driver = start(self.folder / "profile", self.extension, self.web.port, self.environment)
        self.driver, self._windows, self._current = driver, {}, None
        driver.set_script_timeout(300)
        self._windows["page"] = driver.current_window_handle
        # Firefox's driver may otherwise blank the welcome tab as it opens a window.
        if awaits_welcome and self.family == "firefox":
            [tab] = eventually(lambda: set(driver.window_handles) - {self._windows["page"]})
            driver.switch_to.window(tab)
            eventually(lambda: driver.current_url, f"{self.origin}/welcome/welcome.html")
        for name in ("control", "sidebar"):
            driver.switch_to.new_window("window")
            self._windows[name] = driver.current_window_handle
        self.window("control").get(f"{self.origin}/options/options.html")
        self.window("page").get(f"{self.origin}/options/options.html")
        self.window_id = self.window("page").execute_script(
            "return chrome.windows.getCurrent().then((found) => found.id)"
        )
        self.window("page").get("about:blank")
        self.window("sidebar").get(f"{self.origin}/sidebar/sidebar.html?window={self.window_id}")
        self.window("sidebar").set_window_size(500, 900)

    def quit(self):
        self.driver.quit()

    def window(self, name):
        if self._current != self._windows[name]:
            self._current = self._windows[name]
            self.driver.switch_to.window(self._current)
        return self.driver

    def run(self, script, *arguments, window="page"):
        return self.window(window).execute_script(script, *arguments)

    def call(self, script, *arguments):
        """Run the body of an async function where `chrome` is the extension's."""
        return self.run(f"return (async () => {{ {script} }})()", *arguments, window="control")

    def ask(self, request, **fields):
        script = "return chrome.runtime.sendMessage(JSON.parse(arguments[0]))"
        reply = self.call(script, json.dumps({"type": request, "fields": fields}))
        assert "error" not in reply, reply
        return reply.get("result")

    def open(self, url, html=None, **headers):
        if html is not None:
            self.web.put(url, html, **headers)
        self.window("page").get(url)

    def visit(self, url, html=None, **headers):
        """Open a page and wait until it is stored. Returns what the host knows of it."""
        self.open(url, html, **headers)
        eventually(lambda: self.state().get("phase"), "recorded")
        return self.ask("page", url=url)

    def open_view(self, path):
        self.window("page").get(f"{self.origin}/{path}")

    def state(self):
        """What the page's content script would tell a sidebar."""
        return self.call(
            """const [tab] = await chrome.tabs.query({active: true, windowId: arguments[0]});
            return new Promise((resolve) => {
                const port = chrome.tabs.connect(tab.id, {frameId: 0});
                port.onMessage.addListener(({state}) => { port.disconnect(); resolve(state); });
                port.onDisconnect.addListener(() => resolve({gone: !!chrome.runtime.lastError}));
            });""",
            self.window_id,
        )

    def highlighted(self, role="value", frame=None):
        return self.run(_HIGHLIGHTED, role, frame)

    def texts(self, selector, window="page"):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector, window=window)

    def find(self, selector, text=None, window="page"):
        """Wait for an element that matches, and that holds `text` if that is given."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((each) => each.textContent.includes(arguments[1]))"""
        return _Element(lambda: self.run(script, selector, text or "", window=window))

    def click(self, selector, text=None, window="page"):
        eventually(lambda: self.find(selector, text, window).click() or True)

    def choose(self, holder, text, item, window="page"):
        """Pick an item from the menu of the `holder` that holds `text`."""

        def open_menu():
            found = self.find(holder, text, window)
            opener = found.find_element(By.CSS_SELECTOR, "[aria-haspopup]")
            self.run("arguments[0].focus()", opener, window=window)
            opener.click()
            return True

        eventually(open_menu)
        self.click("[role=menuitem]", item, window)

    def confirm(self, window="page", **fields):
        for name, value in fields.items():
            field = self.find(f"dialog [name={name}]", window=window)
            field.clear()
            field.send_keys(value)
        self.click("dialog button[value=yes]", window=window)

    def wire(self):
        """Every byte sent to the host since the last reset."""
        return (self.folder / "wire").read_bytes()

    def sent(self, request):
        data, messages = self.wire(), []
        while len(data) >= 4 and len(data) >= (end := 4 + struct.unpack("=I", data[:4])[0]):
            messages.append(json.loads(data[4:end]))
            data = data[end:]
        return [message for message in messages if message.get("type") == request]

    def stored_urls(self):
        return sorted({visit["page"]["url"] for visit in self.ask("timeline", limit=10_000)})

    def signal_host(self, number):
        os.kill(int((self.folder / "host.pid").read_text()), number)

    @contextmanager
    def host_down(self, launcher=None):
        """Stop the host, and put a script or nothing in the place of its launcher."""
        self.ask("hello")
        working = self.launcher.rename(self.folder / "working-launcher")
        if launcher:
            self.launcher.write_text(f"#!/bin/sh\n{launcher}\n")
            self.launcher.chmod(0o755)
        self.signal_host(signal.SIGKILL)
        try:
            yield
        finally:
            working.replace(self.launcher)
            eventually(
                lambda: "result" in self.call("return chrome.runtime.sendMessage({type: 'hello'})")
            )

    def reset(self):
        """Leave one blank tab, an empty store and the default settings."""
        self.window("page").get("about:blank")
        self.call(
            """const tabs = await chrome.tabs.query({windowId: arguments[0]});
            await chrome.tabs.remove(tabs.slice(1).map((tab) => tab.id));""",
            self.window_id,
        )
        for rule in self.ask("settings")["rules"]:
            self.ask("set_site_rule", **rule, enabled=False)
        defaults = {"highlights": True, "follow_browser_deletions": True}
        self.ask(
            "change_settings", changes={**defaults, "paused": False, "allowed_sites_only": False}
        )
        self.ask("forget", everything=True)
        self.run("document.querySelector('dialog')?.close()", window="sidebar")
        (self.folder / "wire").write_bytes(b"")
