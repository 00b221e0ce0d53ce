"""Serves a built site on this machine alone, much as a static host would."""

import re
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"
NAMED_BY_CONTENT = re.compile(r"/assets/conkers/(?!licences)|\.[0-9a-f]{8}\.min\.")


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

    def send_response(self, code: int, message: str | None = None) -> None:
        """The next build may be served here soon, so only a file that cannot change is kept."""
        super().send_response(code, message)
        lasts = code == HTTPStatus.OK and NAMED_BY_CONTENT.search(self.path)
        self.send_header("Cache-Control", "max-age=600" if lasts else "no-cache")

    def log_message(self, format: str, *arguments: Any) -> None:
        """A page is scores of requests, so none is logged."""


class SiteServer(ThreadingHTTPServer):
    """Port 0 takes any free port. The site appears under `prefix`, such as "/club/"."""

    request_queue_size = 128

    def __init__(self, folder: Path, port: int = 0, prefix: str = "/") -> None:
        super().__init__((LOOPBACK, port), partial(SiteRequest, folder=folder, prefix=prefix))
        self.url = f"http://{LOOPBACK}:{self.server_port}{prefix}"
