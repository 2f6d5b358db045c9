"""A browser on a throwaway profile, with the extension loaded and the host registered."""

import dataclasses
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from pageglean_host.browsers import SetupError
from pageglean_host.browsers.advice import no_browser_advice
from pageglean_host.browsers.catalogue import Browser, known_browsers, program_of, sandboxes_of
from pageglean_host.browsers.launcher import greet, write_launcher
from pageglean_host.browsers.machine import Machine
from pageglean_host.browsers.registration import own_places
from pageglean_host.system.home import HOME_VARIABLE
from pageglean_host.trial.chromium import run_chromium
from pageglean_host.trial.firefox import run_firefox
from pageglean_host.trial.process import Launch, Process


def choose_browser(name: str | None, machine: Machine) -> tuple[Browser, Path]:
    """The named browser, or else the first that is here, and its program."""
    candidates = [known_browsers()[name]] if name else list(known_browsers().values())
    for browser in candidates:
        if program := program_of(browser, machine):
            return browser, program
    for browser in candidates:
        for sandbox in sandboxes_of(browser, machine):
            raise SetupError(
                f"{browser.name} is here only as a {sandbox}, whose sandbox shuts out a trial."
                " Install a browser from its maker's own package, or use `pageglean install`."
            )
    if name:
        raise SetupError(f"{candidates[0].name} was not found. Install it, or leave out --browser.")
    raise SetupError(f"No browser was found. {no_browser_advice(machine)}")


def has_screen(machine: Machine) -> bool:
    displays = (machine.environment.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
    return machine.system != "linux" or any(displays)


@contextmanager
def trial(browser: Browser, machine: Machine, launch: Launch, data: Path) -> Iterator[Process]:
    """The browser's host uses the store in `data`. Nothing outlasts `launch.folder`."""
    launcher = write_launcher(launch.folder, machine.system, data)
    greet(launcher)
    if machine.system == "linux":
        machine = _with_own_home(machine, launch.folder / "home")
    launch = dataclasses.replace(
        launch, environment={**machine.environment, HOME_VARIABLE: str(data)}
    )
    run = run_chromium if browser.family == "chromium" else run_firefox
    with borrowed_registration(browser, machine, launch.profile, launcher), ExitStack() as stack:
        try:
            process = stack.enter_context(run(launch))
        except ConnectionError:
            last_lines = launch.log.read_text(errors="replace").strip().splitlines()[-3:]
            said = " / ".join(last_lines) or "nothing"
            raise SetupError(f"{browser.name} did not start. It said: {said}") from None
        yield process


@contextmanager
def borrowed_registration(
    browser: Browser, machine: Machine, profile: Path, launcher: Path
) -> Iterator[None]:
    """Where a browser looks only in the user's own places, an installed host is left to serve."""
    with ExitStack() as stack:
        for place in own_places(browser, machine, profile):
            if not place.manifest():
                place.register(browser.family, launcher)
                stack.callback(place.unregister)
        yield


def _with_own_home(machine: Machine, home: Path) -> Machine:
    """Firefox looks for hosts under $HOME, and every browser leaves files there or in $TMPDIR."""
    home.mkdir()
    environment = {**machine.environment, "HOME": str(home), "TMPDIR": str(home.parent)}
    if (authority := machine.home / ".Xauthority").exists():
        environment.setdefault("XAUTHORITY", str(authority))
    return dataclasses.replace(machine, home=home, environment=environment)
