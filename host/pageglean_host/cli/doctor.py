"""`pageglean doctor`"""

from itertools import chain

import click

from pageglean_host.browsers.diagnosis import check_installation
from pageglean_host.browsers.installation import Installation
from pageglean_host.browsers.machine import Machine
from pageglean_host.cli.output import counted, json_option, print_json, say
from pageglean_host.repair.diagnosis import check_store
from pageglean_host.system.home import data_folder


@click.command("doctor")
@json_option
def command(as_json: bool) -> None:
    """Find out why Pageglean is not working.

    Checks each link from the browser to the store, changes nothing, and says how to mend a
    broken one.

    Example: pageglean doctor
    """
    installation = Installation(Machine.current(), data_folder())
    failures = 0
    for finding in chain(check_installation(installation), check_store()):
        is_failure = finding.status == "failed"
        failures += is_failure
        if as_json:
            print_json(finding._asdict())
            continue
        say(f"{finding.status:9}{finding.link:11}{finding.detail}", bold=is_failure)
        if finding.remedy:
            say(f"{'':20}{finding.remedy}")
    if not as_json:
        say(f"\n{counted(failures, 'check')} failed." if failures else "\nNothing is broken.")
    raise SystemExit(int(failures > 0))
