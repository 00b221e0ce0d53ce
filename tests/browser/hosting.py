"""Serves a folder on loopback for as long as a test needs it."""

from contextlib import contextmanager
from threading import Thread

from conkers_site.publishing.server import SiteServer

SUB_PATH = "/some/club/"


@contextmanager
def hosted(folder, prefix=SUB_PATH):
    with SiteServer(folder, prefix=prefix) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
