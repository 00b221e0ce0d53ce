"""Serves a built site on this machine alone, much as a static host would."""

from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"


class SiteRequest(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    # Windows takes these from its registry, where they are often wrong.
    extensions_map = {  # noqa: RUF012
        ".css": "text/css",
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".txt": "text/plain; charset=utf-8",
        ".wasm": "application/wasm",
    }

    def __init__(self, *arguments: Any, folder: Path, prefix: str) -> None:
        self.prefix = prefix
        with suppress(ConnectionError):  # A browser hangs up whenever it leaves a page.
            super().__init__(*arguments, directory=str(folder))

    def send_head(self) -> Any:
        if self.path.startswith(self.prefix):
            return super().send_head()
        return self.send_error(HTTPStatus.NOT_FOUND)

    def translate_path(self, path: str) -> str:
        return super().translate_path("/" + path.removeprefix(self.prefix))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # The next build may be served here soon.
        super().end_headers()

    def log_message(self, format: str, *arguments: Any) -> None:
        """A page is scores of requests, so none is logged."""


class SiteServer(ThreadingHTTPServer):
    """Port 0 takes any free port. The site appears under `prefix`, such as "/club/"."""

    request_queue_size = 128

    def __init__(self, folder: Path, port: int = 0, prefix: str = "/") -> None:
        super().__init__((LOOPBACK, port), partial(SiteRequest, folder=folder, prefix=prefix))
        self.url = f"http://{LOOPBACK}:{self.server_port}{prefix}"
