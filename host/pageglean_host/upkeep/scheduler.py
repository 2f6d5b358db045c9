"""Start the upkeep process when there is something for it to do. With none, it never wakes."""

import subprocess
import sys
import threading
import time
from contextlib import closing
from typing import NamedTuple

from pageglean_host.store.opening import open_store
from pageglean_host.system.errors import is_damage
from pageglean_host.system.log import log_fault

_GATHERING_SECONDS = 15
# Rest this many times as long as the last round took, which bounds its share of one core.
_REST_FACTOR = 20
# The browser closes the host after 15 idle minutes, which leaves a long job most of them.
_IDLE_SECONDS = 120


class _Work(NamedTuple):
    is_due: bool
    awaits_idleness: bool


class Scheduler:
    def __init__(self) -> None:
        self._changed = threading.Event()
        self._hurried = threading.Event()
        self._is_stopped = False
        self._child: subprocess.Popen[bytes] | None = None
        threading.Thread(target=self._run, name="upkeep", daemon=True).start()

    def note_change(self) -> None:
        """The store changed: see to it once more changes have had time to gather."""
        self._changed.set()

    def hurry(self) -> None:
        """The user is waiting for the result."""
        self._hurried.set()
        self._changed.set()

    def stop(self) -> None:
        """Every chore can be cut short, and is taken up again by the next host."""
        self._is_stopped = True
        self.hurry()
        if self._child:
            self._child.terminate()

    def _run(self) -> None:
        rest, awaits_idleness = 0.0, False
        while True:
            is_idle = not self._changed.wait(_IDLE_SECONDS if awaits_idleness else None)
            if not is_idle:
                self._hurried.wait(max(_GATHERING_SECONDS, rest))
                self._changed.clear()
                self._hurried.clear()
            if self._is_stopped:
                return
            started, awaits_idleness = time.monotonic(), False
            try:
                work = _find_work()
                if work.is_due or (is_idle and work.awaits_idleness):
                    self._do_chores(is_idle)
                awaits_idleness = work.awaits_idleness and not is_idle
            except Exception as error:
                log_fault("scheduling", error)
            # Nobody was kept waiting by work done while idle.
            rest = 0 if is_idle else _REST_FACTOR * (time.monotonic() - started)

    def _do_chores(self, is_idle: bool) -> None:
        if self._is_stopped:
            return
        flags = 0
        if sys.platform == "win32":
            # Not the idle class, which a busy computer starves while it holds the write lock.
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "pageglean_host.upkeep", *["--idle"] * is_idle],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=flags,
        )
        self._child.wait()


def _find_work() -> _Work:
    """Repairing the store is work too."""
    from pageglean_host.topics.timing import full_pass_due
    from pageglean_host.upkeep.chores import chores_due

    try:
        with closing(open_store()) as db:
            return _Work(chores_due(db), full_pass_due(db))
    except Exception as error:
        if is_damage(error):
            return _Work(is_due=True, awaits_idleness=False)
        raise
