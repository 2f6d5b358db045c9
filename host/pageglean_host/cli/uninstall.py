"""`pageglean uninstall`"""

from contextlib import suppress
from pathlib import Path

import click

from pageglean_host.browsers.installation import Installation
from pageglean_host.browsers.machine import Machine
from pageglean_host.cli.output import json_option, print_json, say
from pageglean_host.store.data_files import data_files
from pageglean_host.system.home import data_folder, delete


@click.command("uninstall")
@click.option("--delete-data", is_flag=True, help="Also delete your pages and settings, for good.")
@json_option
def command(delete_data: bool, as_json: bool) -> None:
    """Disconnect Pageglean from your browsers.

    Your history stays, unless you add --delete-data.

    Example: pageglean uninstall
    """
    folder = data_folder()
    removed = Installation(Machine.current(), folder).remove()
    if delete_data:
        _delete_data(folder)
    is_kept = bool(data_files())
    if as_json:
        print_json({"removed": removed, "data": str(folder) if is_kept else None})
        return
    for registration in removed:
        say(f"Removed {registration}")
    say("Now remove the extension from each browser." if removed else "Nothing was registered.")
    if delete_data:
        say("Your history was deleted.")
    elif is_kept:
        say(f"Your history is still in {folder}. `pageglean uninstall --delete-data` deletes it.")


def _delete_data(folder: Path) -> None:
    """The user may have chosen a folder that holds other things too."""
    for path in data_files():
        delete(path)
    with suppress(OSError):
        folder.rmdir()
