"""Serves the sample sites to this computer alone."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import urlsplit

from pageglean_host.trial.samples import PAGES, sample_html, sample_pages, sample_url

_LIST_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Pageglean's sample pages</title>
<body style="max-width: 44em; margin: 3em auto; font: 16px/1.8 system-ui, sans-serif">
<h1>Sample pages</h1><nav><ul>{items}</ul></nav>"""


@contextmanager
def serve_samples() -> Iterator[int]:
    """Serve on a free loopback port, and yield that port."""
    # Not HTTPServer, which looks up the computer's own name and can stall for seconds on macOS.
    with ThreadingTCPServer(("127.0.0.1", 0), _Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def handle(self) -> None:
        # A browser drops its connections when it closes.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        site = self.headers.get("Host", "").partition(".")[0]
        path = urlsplit(self.path).path
        text = _content(site, path, port=self.connection.getsockname()[1])
        if text is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        body = text.encode()
        kind = "css" if path.endswith(".css") else "html"
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"text/{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are of no interest on the user's terminal."""


def _content(site: str, path: str, port: int) -> str | None:
    """Names are matched against the known pages, so no request can reach another file."""
    pages = sample_pages()
    if path == "/":
        return _LIST_PAGE.format(items="".join(_list_item(page, port) for page in pages))
    if path == "/base.css":
        return (PAGES / "base.css").read_text(encoding="utf-8")
    if path == "/style.css" and any(page.startswith(f"{site}/") for page in pages):
        return (PAGES / site / "style.css").read_text(encoding="utf-8")
    page = site + path.removesuffix(".html")
    return sample_html(page, port) if page in pages else None


def _list_item(page: str, port: int) -> str:
    title = re.findall("<title>(.*)</title>", sample_html(page, port))[0]
    return f'<li><a href="{sample_url(page, port)}">{title}</a></li>'
