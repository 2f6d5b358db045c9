"""The whole web, as the test browsers see it: a proxy on loopback that forwards nothing."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import urlsplit

from pageglean_host.trial.samples import PAGES

_KINDS = {".css": "text/css", ".js": "text/javascript", ".pdf": "application/pdf"}


class Web:
    def __init__(self):
        self.port = 0
        self.requests = []
        self._files = {}
        self._held = {}

    def put(self, url, body, **headers):
        """Serve `body` at `url`, whatever the query, with any `Status`. Returns the address."""
        parts = urlsplit(url)
        self._files[parts.netloc, parts.path or "/"] = body, headers
        return url

    def hold(self, url):
        """Answer `url` only once the returned function has been called."""
        self._held[url] = threading.Event()
        return self._held[url].set

    def get(self, url):
        if url in self._held:
            self._held[url].wait(60)
        parts = urlsplit(url)
        if (parts.netloc, parts.path) in self._files:
            return self._files[parts.netloc, parts.path]
        site, name = parts.netloc.removesuffix(".example"), parts.path.strip("/")
        for sample in PAGES.glob("**/*.*"):
            if sample.name == name and sample.parent.name in (site, PAGES.name):
                return sample.read_text(encoding="utf-8").replace(".localhost/", ".example/"), {}
        return None


def sample_address(page):
    site, name = page.split("/")
    return f"http://{site}.example/{name}.html"


@contextmanager
def serve_web():
    web = Web()

    class Handler(BaseHTTPRequestHandler):
        def handle(self):
            with suppress(ConnectionError):
                super().handle()

        def do_CONNECT(self):
            web.requests.append(self.path)
            self.send_error(502)

        def do_GET(self):
            web.requests.append(self.path)
            body, headers = web.get(self.path) or ("", None)
            suffix = urlsplit(self.path).path.rpartition(".")[2]
            self.send_response(404 if headers is None else headers.get("Status", 200))
            kind = _KINDS.get(f".{suffix}", "text/html")
            self.send_header("Content-Type", f"{kind}; charset=utf-8")
            self.send_header("Cache-Control", "no-cache")
            for name, value in (headers or {}).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(body.encode(errors="replace"))

        def log_message(self, *_):
            pass

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        web.port = server.server_address[1]
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield web
        finally:
            server.shutdown()
