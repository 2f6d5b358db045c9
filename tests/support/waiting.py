"""Wait for what another process or thread does."""

import time
from contextlib import suppress

_PATIENCE_SECONDS = 60


def eventually(look, expected=..., passing=()):
    """Wait until `look()` equals `expected`, or by default is truthy, and return it.

    The `passing` exceptions mean "not yet".
    """
    deadline, seen = time.monotonic() + _PATIENCE_SECONDS, None
    while time.monotonic() < deadline:
        with suppress(*passing):
            seen = look()
            if bool(seen) if expected is ... else seen == expected:
                return seen
        time.sleep(0.05)
    raise AssertionError(f"still {seen!r}" + ("" if expected is ... else f", not {expected!r}"))
