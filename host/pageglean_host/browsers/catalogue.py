"""The browsers of manifests/browsers.toml, and which of them a computer has."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from pageglean_host.browsers.machine import Machine
from pageglean_host.system.resources import MANIFESTS

Family = Literal["chromium", "firefox"]
Sandbox = Literal["Snap", "Flatpak"]


class Locations(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    programs: tuple[str, ...]
    register: tuple[str, ...]
    also_read: tuple[str, ...] = ()
    traces: tuple[str, ...] = ()
    ignores_profile: bool = False
    snap: str = ""
    flatpak: str = ""


class Browser(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    family: Family
    extensions_page: str
    linux: Locations
    macos: Locations
    windows: Locations
    own_version_numbers: bool = False

    def on(self, machine: Machine) -> Locations:
        return {"linux": self.linux, "macos": self.macos, "windows": self.windows}[machine.system]


@cache
def known_browsers() -> dict[str, Browser]:
    """By the name that `--browser` takes."""
    table = (MANIFESTS / "browsers.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, Browser])


def installed_browsers(machine: Machine) -> list[Browser]:
    return [
        browser
        for browser in known_browsers().values()
        if program_of(browser, machine)
        or sandboxes_of(browser, machine)
        or _any_exists(machine, *browser.on(machine).traces)
    ]


def program_of(browser: Browser, machine: Machine) -> Path | None:
    """The browser's program, unless it runs in a sandbox."""
    for name in browser.on(machine).programs:
        if "/" in name:
            candidates = machine.paths(name)
        else:
            found = shutil.which(name, path=machine.environment.get("PATH", ""))
            candidates = [Path(found)] if found else []
        for program in candidates:
            if program.is_file() and not _starts_a_snap(program, browser.on(machine).snap):
                return program
    return None


def sandboxes_of(browser: Browser, machine: Machine) -> list[Sandbox]:
    """The sandboxed packages of this browser that are here."""
    snap, flatpak = browser.on(machine).snap, browser.on(machine).flatpak
    found: list[Sandbox] = []
    if snap and _any_exists(machine, f"/snap/{snap}", f"{{home}}/snap/{snap}"):
        found.append("Snap")
    folders = ("/var/lib/flatpak/app", "{home}/.local/share/flatpak/app", "{home}/.var/app")
    if flatpak and _any_exists(machine, *(f"{folder}/{flatpak}" for folder in folders)):
        found.append("Flatpak")
    return found


def major_version(program: Path) -> int | None:
    """Not for Windows, where asking a browser for its version opens a window."""
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    number = re.search(rb" (\d+)\.\d", answer)
    return int(number[1]) if number else None


def _any_exists(machine: Machine, *patterns: str) -> bool:
    return any(path.exists() for pattern in patterns for path in machine.paths(pattern))


def _starts_a_snap(program: Path, snap: str) -> bool:
    """Snap's commands are links to `snap`, and Ubuntu's packages are scripts that call those."""
    if not snap:
        return False
    if program.resolve().name == "snap":
        return True
    with program.open("rb") as file:
        start = file.read(8192)
    return start.startswith(b"#!") and f"/snap/bin/{snap}".encode() in start
