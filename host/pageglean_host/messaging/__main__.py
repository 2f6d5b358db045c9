"""The process that the browser starts. It ignores the arguments that browsers pass."""

import os
import sys

from pageglean_host.system.startup import prepare_process

prepare_process()

# The browser gets a copy of standard output that nothing else knows of. Whatever Python or a
# C library prints from here on goes to standard error.
replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)

from pageglean_host.messaging.server import serve  # noqa: E402

serve(sys.stdin.buffer, replies)
