"""Start a browser of Firefox's family with the extension as a temporary add-on.

Every edition accepts an unsigned add-on from its debugger, which is how web-ext loads one.
"""

import json
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedRWPair
from typing import Any

from pageglean_host.browsers import SetupError
from pageglean_host.browsers.extension import copy_extension, manifest_for
from pageglean_host.trial.process import Launch, Process, ending, watchdog

_PREFERENCES = {
    "devtools.chrome.enabled": True,
    "devtools.debugger.remote-enabled": True,
    "devtools.debugger.prompt-connection": False,
    # Keep a new profile's greetings from covering the sample page.
    "browser.aboutwelcome.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.translations.automaticallyPopup": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
}
_WINDOW = {"main-window": {"width": "1360", "height": "900", "sizemode": "normal"}}


@contextmanager
def run_firefox(launch: Launch) -> Iterator[Process]:
    manifest = manifest_for("firefox")
    manifest["sidebar_action"]["open_at_install"] = True
    copy_extension(launch.extension, manifest)
    _write_profile(launch)
    address = _debugger_address(launch)
    command = [str(launch.program), "--no-remote", "--profile", str(launch.profile)]
    command += ["--start-debugger-server", str(address), launch.url]
    if launch.headless:
        command.append("--headless")
    if sys.platform == "win32":
        command.append("--wait-for-browser")  # The first process is otherwise only a launcher.
    process = launch.start(command)
    with ending(process):
        with watchdog(process), _connect(address, process) as link, link.makefile("rwb") as stream:
            _receive(stream, "root")
            addons = _call(stream, "root", "getRoot")["addonsActor"]
            _call(stream, addons, "installTemporaryAddon", addonPath=str(launch.extension))
        yield process


def _write_profile(launch: Launch) -> None:
    launch.profile.mkdir(exist_ok=True)
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items()]
    (launch.profile / "user.js").write_text("".join(lines), encoding="utf-8")
    layout = json.dumps({"chrome://browser/content/browser.xhtml": _WINDOW})
    (launch.profile / "xulstore.json").write_text(layout, encoding="utf-8")


def _debugger_address(launch: Launch) -> str | int:
    """A socket file, which other users cannot reach, or failing that a loopback port."""
    path = str(launch.folder / "debugger")
    # The name of a socket file is limited to about 100 bytes.
    if sys.platform != "win32" and path.isascii() and len(path) < 100:
        return path
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _connect(address: str | int, process: Process) -> socket.socket:
    while process.poll() is None:
        link = socket.socket(socket.AF_INET if isinstance(address, int) else socket.AF_UNIX)
        if link.connect_ex(("127.0.0.1", address) if isinstance(address, int) else address) == 0:
            return link
        link.close()
        time.sleep(0.1)
    raise ConnectionError


def _call(stream: BufferedRWPair, actor: str, request: str, **parameters: str) -> Any:
    packet = json.dumps({"to": actor, "type": request, **parameters}).encode()
    stream.write(b"%d:%s" % (len(packet), packet))
    stream.flush()
    reply = _receive(stream, actor)
    if "error" in reply:
        raise SetupError(f"The browser refused {request}: {reply.get('message', reply['error'])}")
    return reply


def _receive(stream: BufferedRWPair, actor: str) -> Any:
    """The actor's next reply. A packet is its length, a colon and JSON; events have a type."""
    while True:
        length = b""
        while (byte := stream.read(1)) != b":":
            if not byte:
                raise ConnectionError
            length += byte
        packet = json.loads(stream.read(int(length)))
        if packet.get("from") == actor and "type" not in packet:
            return packet
