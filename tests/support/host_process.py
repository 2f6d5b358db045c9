"""A real host process, spoken to as a browser would."""

import io
import json
import struct
import subprocess
import sys
import time

import msgspec

from pageglean.page.html_reader import read_html
from pageglean_host.system.framing import read_messages

HOST = [sys.executable, "-m", "pageglean_host.messaging"]


class RefusedError(Exception):
    """An error reply. Its text begins with its code."""

    def __init__(self, code, message):
        super().__init__(f"{code}: {message}")
        self.code = code


def frame(message):
    data = message if isinstance(message, bytes) else json.dumps(message).encode()
    return struct.pack("=I", len(data)) + data


class HostProcess:
    """It inherits $PAGEGLEAN_HOME. Use it in a `with` block."""

    def __init__(self, command=HOST, **options):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, **options
        )
        self._replies = read_messages(io.BufferedReader(self.process.stdout))
        self._last_id = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait(60)
        self.process.stdout.close()

    def exchange(self, data):
        """Send raw bytes and return the next whole reply. Raises EOFError if the host is gone."""
        try:
            self.process.stdin.write(data)
            return next(self._replies)
        except (BrokenPipeError, StopIteration):
            raise EOFError from None

    def ask(self, request, /, **fields):
        self._last_id += 1
        reply = self.exchange(frame({"protocol": 1, "id": self._last_id, "type": request} | fields))
        assert reply["id"] == self._last_id
        if "error" in reply:
            raise RefusedError(**reply["error"])
        return reply["result"]

    def record(self, url, html, **fields):
        snapshot = msgspec.to_builtins(read_html(html))
        visit = {"url": url, "visited_at": round(time.time() * 1000), "profile": "test"}
        return self.ask("record", snapshot=snapshot, **(visit | fields))

    def page_id(self, url):
        return self.ask("page", url=url)["page"]["id"]
