"""`pageglean install`"""

from pathlib import Path

import click

from pageglean.language.japanese import tokens
from pageglean_host.browsers import SetupError
from pageglean_host.browsers.advice import no_browser_advice, sandbox_advice, steps_left
from pageglean_host.browsers.catalogue import (
    Browser,
    installed_browsers,
    known_browsers,
    sandboxes_of,
)
from pageglean_host.browsers.extension import family_of_id
from pageglean_host.browsers.installation import Installation
from pageglean_host.browsers.launcher import greet
from pageglean_host.browsers.machine import Machine
from pageglean_host.cli.output import json_option, print_json, say, warn, working
from pageglean_host.store.holders import stop_holders
from pageglean_host.system.home import data_folder


@click.command("install")
@click.option(
    "--browser",
    "names",
    multiple=True,
    type=click.Choice(list(known_browsers()), case_sensitive=False),
    help="Only this one, whether or not it is found. May be repeated.",
)
@click.option(
    "--profile",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="For a Chromium that is started with --user-data-dir=DIR.",
)
@click.option(
    "--extension-id",
    "store_ids",
    multiple=True,
    metavar="ID",
    help="Also admit the extension that a store gave this id. May be repeated.",
)
@json_option
def command(
    names: tuple[str, ...], profile: Path | None, store_ids: tuple[str, ...], as_json: bool
) -> None:
    """Connect Pageglean to your browsers.

    It needs no administrator. Run it again after an upgrade.

    Example: pageglean install --browser firefox
    """
    for identifier in store_ids:
        if not family_of_id(identifier):
            advice = "Chrome's are 32 letters from a to p, and Firefox's look like name@example."
            raise click.UsageError(f"{identifier!r} is not an extension's id. {advice}")
    installation = Installation(Machine.current(), data_folder())
    browsers = _chosen(names or (("chromium",) if profile else ()), installation.machine)
    with working("Installing"):
        installation.write_files()
        installation.admit(store_ids)
        version = greet(installation.launcher)
        # janome takes seconds to compile on first use, which no page should wait for.
        list(tokens("準備"))
    written = [path for browser in browsers for path in installation.register(browser, profile)]
    # Open browsers then start the host that was just installed.
    stop_holders()
    for browser in browsers:
        for sandbox in sandboxes_of(browser, installation.machine):
            warn(f"{browser.name} is here as a {sandbox}. {sandbox_advice(browser, sandbox)}")
    if as_json:
        folders = {b.family: str(installation.extension(b.family)) for b in browsers}
        print_json(
            {
                "extension": folders[min(folders)],
                "extensions": folders,
                "manifests": [str(path) for path in dict.fromkeys(written)],
                "launcher": str(installation.launcher),
            }
        )
    else:
        _show_steps(browsers, installation, version)


def _chosen(names: tuple[str, ...], machine: Machine) -> list[Browser]:
    browsers = [known_browsers()[name] for name in dict.fromkeys(names)]
    if found := browsers or installed_browsers(machine):
        return found
    advice = no_browser_advice(machine)
    raise SetupError(f"No browser was found. {advice} If you have one, name it with --browser.")


def _show_steps(browsers: list[Browser], installation: Installation, version: str) -> None:
    say(f"The host (version {version}) is registered and answers. Now add the extension.")
    for browser in browsers:
        say()
        say(browser.name, bold=True)
        for number, step in enumerate(steps_left(browser, installation), 1):
            say(f"  {number}. " + step.replace("\n", "\n     "))
    say()
    say("If it is already there, reload it. If anything is amiss, run `pageglean doctor`.")
