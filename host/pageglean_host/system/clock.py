"""Times are whole milliseconds since 1970, as browsers give them."""

import time
from typing import Annotated

from msgspec import Meta

DAY = 86_400_000
LAST_TIME = 32_503_680_000_000  # The year 3000, past which some systems cannot print a date.
Time = Annotated[int, Meta(ge=0, le=LAST_TIME)]


def now() -> int:
    return time.time_ns() // 1_000_000
