"""Serves a folder on loopback for as long as a test needs it."""

import socket
from contextlib import contextmanager, suppress
from threading import Thread

from conkers_site.publishing.server import SiteServer

SUB_PATH = "/some/club/"


class Host(SiteServer):
    def __init__(self, folder, prefix):
        super().__init__(folder, prefix=prefix)
        self.folder = folder
        self.connections = []

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    def go_down(self):
        """Hang up too, or a browser would go on using the connections that it has open."""
        self.shutdown()
        self.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def hosted(folder, prefix=SUB_PATH):
    host = Host(folder, prefix)
    Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
    try:
        yield host
    finally:
        host.go_down()
