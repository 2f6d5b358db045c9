"""The child process that does the chores, out of the way of replies and of the user."""

import os
import sys
from contextlib import closing

from pageglean_host.repair.access import StoreAccess
from pageglean_host.store.holders import as_holder
from pageglean_host.system.log import log_fault

if sys.platform != "win32":
    os.nice(5)  # Any lower, and a busy computer starves it while it holds the write lock.

try:
    from pageglean_host.upkeep.chores import do_chores

    with as_holder(), closing(StoreAccess()) as store:
        store.run_repairing(lambda db: do_chores(db, is_idle="--idle" in sys.argv))
except Exception as error:
    log_fault("upkeep", error)
    sys.exit(1)
