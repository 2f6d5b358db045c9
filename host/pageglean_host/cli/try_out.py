"""`pageglean try`"""

import os
import signal
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import click
from apsw import Connection

from pageglean_host.attributes.pairs import shown_pairs
from pageglean_host.browsers import SetupError
from pageglean_host.browsers.catalogue import known_browsers
from pageglean_host.browsers.machine import Machine
from pageglean_host.cli.output import counted, json_option, print_json, say, warn
from pageglean_host.store.opening import open_store
from pageglean_host.store.visits import page_from_a_browser
from pageglean_host.system.home import HOME_VARIABLE
from pageglean_host.topics.listing import list_topics
from pageglean_host.topics.similar import similar_pages
from pageglean_host.trial.browser import choose_browser, has_screen, trial
from pageglean_host.trial.process import SECONDS_TO_START, Launch, Process
from pageglean_host.trial.samples import FIRST_PAGE, sample_url
from pageglean_host.trial.samples.history import PROFILE, record_samples
from pageglean_host.trial.samples.server import serve_samples

_TOUR = """{browser} is open on a sample shop page, with a month of sample history behind it.

  Highlights     Attributes and their values are marked in the page.
  Similar pages  They are in the sidebar. The toolbar button or Alt+Shift+G opens it.
  Topics         Alt+Shift+Y shows the history, grouped.

All sample pages: http://localhost:{port}/
Any real site works in that window too. Close it or press Ctrl+C, and all of it is thrown away.
To keep using Pageglean, run `pageglean install`."""
_SHOWN = 5


@click.command("try")
@click.option(
    "--browser",
    "name",
    type=click.Choice(list(known_browsers()), case_sensitive=False),
    help="By default, the first of these that is found.",
)
@click.option(
    "--headless",
    is_flag=True,
    help="Open no window: visit one sample page, print what was found, and stop.",
)
@json_option
def command(name: str | None, headless: bool, as_json: bool) -> None:
    """See Pageglean working, in a throwaway browser profile.

    Your own profile and history are not touched.

    Example: pageglean try --browser firefox
    """
    machine = Machine.current()
    browser, program = choose_browser(name, machine)
    if not headless and not has_screen(machine):
        raise SetupError("There is no screen to open a window on. Add --headless to do without.")
    _clear_up_when_told_to_stop()
    scratch = tempfile.TemporaryDirectory(prefix="pageglean-", ignore_cleanup_errors=True)
    with scratch as folder, serve_samples() as port:
        data = Path(folder, "data")
        os.environ[HOME_VARIABLE] = str(data)
        launch = Launch(program, Path(folder), sample_url(FIRST_PAGE, port), headless)
        warn(f"Reading the sample pages and starting {browser.name}...")
        with closing(open_store()) as db:
            record_samples(db, port)
            with trial(browser, machine, launch, data) as process:
                if headless:
                    _report(db, _first_recorded_page(db, process), browser.name, as_json)
                    return
                if as_json:
                    print_json({"browser": browser.name, "url": launch.url, "folder": folder})
                else:
                    say(_TOUR.format(browser=browser.name, port=port))
                with suppress(KeyboardInterrupt):
                    # On Windows, Ctrl+C cannot interrupt a wait for a process.
                    while process.poll() is None:
                        time.sleep(0.2)


def _clear_up_when_told_to_stop() -> None:
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)


def _first_recorded_page(db: Connection, browser: Process) -> int:
    deadline = time.monotonic() + SECONDS_TO_START
    while time.monotonic() < deadline and browser.poll() is None:
        if page_id := page_from_a_browser(db, other_than=PROFILE):
            return page_id
        time.sleep(0.1)
    raise SetupError("The browser started, but the extension sent no page to the host.")


def _report(db: Connection, page_id: int, browser: str, as_json: bool) -> None:
    found = {
        "pairs": [f"{pair.attribute}: {pair.value}" for pair in shown_pairs(db, page_id)],
        "similar": [page.title for page in similar_pages(db, page_id, _SHOWN) if not page.weak],
        "groups": [topic.label for topic in list_topics(db, None, 0, 100)],
    }
    if as_json:
        print_json({"browser": browser, **found})
        return
    say(f"{browser} opened a sample page, and the extension sent it to the host.")
    for noun, lines in zip(("pair", "similar page", "group"), found.values(), strict=True):
        say(f"\n{counted(len(lines), noun)}", bold=True)
        for line in lines[:_SHOWN]:
            say(f"  {line}")
