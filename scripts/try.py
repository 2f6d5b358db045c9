"""Set up the checkout and run `pageglean try`, passing on any options."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, prepare


def main() -> None:
    prepare()
    command = [str(PYTHON), "-m", "pageglean_host.cli", "try", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    trial = subprocess.Popen(command)
    # Ctrl+C reaches the trial too, which needs a moment to clear up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(trial.wait())


if __name__ == "__main__":
    main()
