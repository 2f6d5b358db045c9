"""What the user must do by hand, which differs by browser, sandbox and system."""

from pageglean_host.browsers.catalogue import Browser, Sandbox, known_browsers
from pageglean_host.browsers.extension import family_of_id
from pageglean_host.browsers.installation import Installation
from pageglean_host.browsers.machine import Machine

_TYPING_A_PATH = {
    "linux": "Ctrl+L lets you paste the path",
    "macos": "Cmd+Shift+G lets you paste the path",
    "windows": "the path can be pasted",
}
_GETTING_A_BROWSER = {
    "linux": "for example with `sudo apt install chromium` or `sudo dnf install firefox`",
    "macos": "for example with `brew install --cask firefox`",
    "windows": "for example with `winget install Mozilla.Firefox`",
}


def steps_left(browser: Browser, installation: Installation) -> list[str]:
    """No browser lets a program add an extension for good."""
    if browser.family in map(family_of_id, installation.store_ids()):
        return ["Add Pageglean from the browser's store. If you have, it now connects by itself."]
    folder = installation.extension(browser.family)
    typing = _TYPING_A_PATH[installation.machine.system]
    if browser.family == "chromium":
        return [
            f"Open {browser.extensions_page} and turn on Developer mode. It must stay on.",
            f"Press Load unpacked and choose this folder ({typing}):\n{folder}",
        ]
    return [
        f"Open {browser.extensions_page} and press Load Temporary Add-on.",
        f"Choose this file ({typing}):\n{installation.firefox_package}",
        f"That lasts until {browser.name} closes. To keep it (ESR, Developer Edition, Nightly and"
        " LibreWolf only),\nset xpinstall.signatures.required to false in about:config and open"
        " the same file with Ctrl+O.",
    ]


def sandbox_advice(browser: Browser, sandbox: Sandbox) -> str:
    if sandbox == "Snap" and browser.family == "firefox":
        return (
            "Allow Pageglean when Firefox asks to start it. If it never asks, run `flatpak"
            " permission-set webextensions org.pageglean.host snap.firefox yes`. A Snap cannot read"
            " hidden folders, so copy pageglean.xpi to Downloads before loading it."
        )
    if browser.family == "firefox":
        return (
            "From Firefox 157, a Flatpak can start the host if your distribution's"
            " xdg-native-messaging-proxy is installed: run `systemctl --user enable --now"
            f" xdg-native-messaging-proxy`. Otherwise, install {browser.name} from your"
            " distribution's or its maker's own package."
        )
    return (
        f"A {sandbox} cannot start programs outside its sandbox. Install {browser.name} from your"
        " distribution's or its maker's own package, then run `pageglean install`."
    )


def no_browser_advice(machine: Machine) -> str:
    *names, last = (browser.name for browser in known_browsers().values())
    return f"Install {', '.join(names)} or {last}, {_GETTING_A_BROWSER[machine.system]}."
