"""Start a browser of Chromium's family with the extension loaded.

Branded Chrome ignores --load-extension. Every build accepts an extension over the DevTools
pipe, which only the process that started the browser can reach.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from pageglean_host.browsers import SetupError
from pageglean_host.browsers.extension import copy_extension, extension_id, manifest_for
from pageglean_host.trial.process import Launch, Process, ending, watchdog

_HISTORY_VIEW = "history/history.html"
_OPEN_SIDE_PANEL = "chrome.windows.getCurrent(({id}) => chrome.sidePanel.open({windowId: id}))"
_FLAGS = (
    "--no-first-run",
    "--no-default-browser-check",
    "--remote-debugging-pipe",
    # On Windows, Chrome in an elevated shell and Edge would each start again, without the pipe.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    # Edge would otherwise sign the profile in with the user's Windows account, and say so.
    "--disable-features=msImplicitSignin",
    "--disable-sync",
    "--enable-unsafe-extension-debugging",
    # A throwaway profile should not ask for the user's keyring.
    "--password-store=basic",
    "--use-mock-keychain",
    "--window-size=1360,900",
)


@contextmanager
def run_chromium(launch: Launch) -> Iterator[Process]:
    copy_extension(launch.extension, manifest_for("chromium"))
    _pin_toolbar_button(launch.profile)
    command = [str(launch.program), f"--user-data-dir={launch.profile}", *_FLAGS]
    if launch.headless:
        command.append("--headless")
    if sys.platform != "win32" and os.geteuid() == 0:
        command.append("--no-sandbox")  # Chromium refuses to start as root without it.
    process, commands, replies = _start([*command, "about:blank"], launch)
    with ending(process), commands, replies:
        with watchdog(process):
            _show_samples(_DevTools(commands, replies), launch)
        yield process


def _pin_toolbar_button(profile: Path) -> None:
    preferences = {"extensions": {"pinned_extensions": [extension_id("chromium")]}}
    (profile / "Default").mkdir(parents=True, exist_ok=True)
    (profile / "Default" / "Preferences").write_text(json.dumps(preferences), encoding="utf-8")


def _start(command: list[str], launch: Launch) -> tuple[Process, IO[bytes], IO[bytes]]:
    its_input, commands = os.pipe()
    replies, its_output = os.pipe()
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(its_input), msvcrt.get_osfhandle(its_output)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        command = [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"]
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        process = launch.start(command, startupinfo=inherited)
    else:
        # The browser expects the pipe on descriptors 3 and 4, which Popen cannot arrange.
        shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        process = launch.start([*shell, *command], stdin=its_input, stdout=its_output)
    os.close(its_input)
    os.close(its_output)
    return process, os.fdopen(commands, "wb", buffering=0), os.fdopen(replies, "rb")


class _DevTools:
    def __init__(self, commands: IO[bytes], replies: IO[bytes]) -> None:
        self._commands, self._replies = commands, replies
        self._last_id = 0

    def call(self, method: str, session: str | None = None, **parameters: object) -> Any:
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": parameters}
        if session:
            request["sessionId"] = session
        self._commands.write(json.dumps(request).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._last_id:
            pass
        if "error" in reply:
            raise SetupError(f"The browser refused {method}: {reply['error']['message']}")
        return reply["result"]

    @contextmanager
    def attached(self, target: str) -> Iterator[str]:
        """Detach afterwards: nobody reads the pipe later, so no events may pile up in it."""
        session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        try:
            yield session
        finally:
            self.call("Target.detachFromTarget", sessionId=session)

    def _receive(self) -> Any:
        message = bytearray()
        while (byte := self._replies.read(1)) != b"\0":
            if not byte:
                raise ConnectionError
            message += byte
        return json.loads(message)


def _show_samples(browser: _DevTools, launch: Launch) -> None:
    """Leave the sample page in front with the side panel open, and the history view behind."""
    identifier = browser.call("Extensions.loadUnpacked", path=str(launch.extension))["id"]
    targets = browser.call("Target.getTargets")["targetInfos"]
    blank_tabs = [target["targetId"] for target in targets if target["url"] == "about:blank"]
    sample = browser.call("Target.createTarget", url=launch.url)["targetId"]
    address = f"chrome-extension://{identifier}/{_HISTORY_VIEW}"
    history = browser.call("Target.createTarget", url=address, background=True)["targetId"]
    for tab in blank_tabs:
        browser.call("Target.closeTarget", targetId=tab)
    browser.call("Target.activateTarget", targetId=sample)
    with browser.attached(history) as session:
        _open_side_panel(browser, session)


def _open_side_panel(browser: _DevTools, session: str) -> None:
    """Ask until the page has loaded. A browser without side panels is left as it is."""
    for _ in range(100):
        # Evaluating fails while the page is between documents.
        with suppress(SetupError):
            outcome = browser.call(
                "Runtime.evaluate", session, expression=_OPEN_SIDE_PANEL, userGesture=True
            )
            if "exceptionDetails" not in outcome:
                return
        time.sleep(0.1)
