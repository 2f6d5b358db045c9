"""Check each link between a browser and the host, and say how to mend a broken one."""

from collections.abc import Iterator
from pathlib import Path

from pageglean_host import VERSION
from pageglean_host.browsers import SetupError
from pageglean_host.browsers.advice import no_browser_advice, sandbox_advice
from pageglean_host.browsers.catalogue import (
    Browser,
    installed_browsers,
    known_browsers,
    major_version,
    program_of,
    sandboxes_of,
)
from pageglean_host.browsers.extension import is_current_copy, oldest_version
from pageglean_host.browsers.installation import Installation, Target
from pageglean_host.browsers.launcher import greet
from pageglean_host.browsers.machine import Machine
from pageglean_host.browsers.registration import (
    host_manifest,
    launcher_named_by,
    own_places,
    read_manifest,
    searched_places,
)
from pageglean_host.system.findings import Finding

_INSTALL = "Run `pageglean install`."


def check_installation(installation: Installation) -> Iterator[Finding]:
    yield _check_launcher(installation.launcher)
    if installation.launcher.exists():
        yield _check_extension(installation)
    machine = installation.machine
    targets: list[Target] = [(browser, None) for browser in installed_browsers(machine)]
    targets += [(b, profile) for b, profile in installation.profiles() if profile.exists()]
    if not targets:
        yield Finding("browser", "failed", "No browser was found.", no_browser_advice(machine))
    for browser in dict.fromkeys(browser for browser, _ in targets):
        yield from _check_browser(browser, machine)
    # Someone who chose one browser of several has nothing to mend.
    any_registered = any(p.manifest() for b, at in targets for p in own_places(b, machine, at))
    for target in targets:
        yield from _check_manifests(target, installation, is_optional=any_registered)


def _check_launcher(launcher: Path) -> Finding:
    if not launcher.exists():
        return Finding("launcher", "failed", f"{launcher} does not exist.", _INSTALL)
    try:
        version = greet(launcher)
    except SetupError as error:
        remedy = f"{_INSTALL} If that fails too, install the pageglean package again."
        return Finding("launcher", "failed", str(error), remedy)
    if version != VERSION:
        detail = f"It starts version {version} of the host, and this command is {VERSION}."
        return Finding("launcher", "warning", detail, _INSTALL)
    return Finding("launcher", "ok", f"Version {version} of the host answers.")


def _check_extension(installation: Installation) -> Finding:
    for family in ("chromium", "firefox"):
        folder = installation.extension(family)
        remedy = "Run `pageglean install`, then reload the extension in each browser."
        if not folder.is_dir():
            return Finding("extension", "failed", f"{folder} does not exist.", remedy)
        if not is_current_copy(folder, family):
            return Finding("extension", "warning", f"{folder} is from another version.", remedy)
    return Finding("extension", "ok", f"Version {VERSION} is in {installation.folder}.")


def _check_browser(browser: Browser, machine: Machine) -> Iterator[Finding]:
    for sandbox in sandboxes_of(browser, machine):
        detail = f"{browser.name} is here as a {sandbox}."
        yield Finding("browser", "warning", detail, sandbox_advice(browser, sandbox))
    if program := program_of(browser, machine):
        can_ask = machine.system != "windows" and not browser.own_version_numbers
        version, oldest = (
            major_version(program) if can_ask else None,
            oldest_version(browser.family),
        )
        detail = f"{browser.name} {version or ''}".strip() + f" is at {program}."
        if version and version < oldest:
            yield Finding("browser", "failed", detail, f"Upgrade it to version {oldest} or later.")
        else:
            yield Finding("browser", "ok", detail)


def _check_manifests(
    target: Target, installation: Installation, *, is_optional: bool
) -> Iterator[Finding]:
    browser, profile = target
    key = next(key for key, known in known_browsers().items() if known == browser)
    options = f"--browser {key}" + (f' --profile "{profile}"' if profile else "")
    remedy = f"Run `pageglean install {options}`."
    places = searched_places(browser, installation.machine, profile)
    found = [(place, file) for place in places if (file := place.manifest())]
    if not found:
        detail = f"{browser.name} has none at {places[0]}."
        yield Finding("manifest", "warning" if is_optional else "failed", detail, remedy)
        return
    (winner, file), *others = found
    if fault := _fault_of(file, browser, installation):
        yield Finding("manifest", "failed", f"{browser.name} uses {winner}, which {fault}.", remedy)
    else:
        yield Finding("manifest", "ok", f"{browser.name} uses {winner}.")
    for place, file in others:
        if launcher_named_by(file) != launcher_named_by(found[0][1]):
            detail = f"{browser.name} has a second one at {place}. {winner} wins."
            yield Finding("manifest", "warning", detail, "Delete whichever is out of date.")


def _fault_of(file: Path, browser: Browser, installation: Installation) -> str | None:
    launcher = installation.launcher
    if not file.exists():
        return f"names {file}, a file that is gone"
    manifest, named = read_manifest(file), launcher_named_by(file)
    if manifest is None or named is None:
        return "is not a host manifest"
    if not named.exists():
        return f"names {named}, a launcher that is gone"
    if named != launcher:
        return f"starts another installation, {named}"
    wanted = host_manifest(browser.family, launcher, installation.store_ids())
    if any(manifest.get(key) != wanted[key] for key in wanted.keys() - {"description", "path"}):
        return "does not admit this extension"
    return None
