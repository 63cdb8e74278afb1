"""What `serve --open` adds, for somebody who will not read the terminal."""

import socket
import threading
import time
import webbrowser
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from django.conf import settings

from config.server import health, network

PORTS = range(8000, 8020)
PORT_FILE = "port"
START_SECONDS = 120


def local_url(port: int, path: str) -> str:
    """Not `localhost`, which Windows first tries over IPv6, slowly, at each connection."""
    return f"http://{network.LOOPBACK}:{port}{path}"


def first_free_port(host: str) -> int:
    return next((port for port in PORTS if network.is_free(host, port)), PORTS[0])


def note_port(port: int) -> None:
    (settings.DATA_DIR / PORT_FILE).write_text(str(port), encoding="ascii")


def port_already_served() -> int | None:
    """The last launch's, if its server still answers there."""
    with suppress(OSError, ValueError, HTTPException):
        port = int((settings.DATA_DIR / PORT_FILE).read_bytes())
        with closing(HTTPConnection(network.LOOPBACK, port, timeout=5)) as link:
            link.request("GET", health.PATH)
            if link.getresponse().getheader("Server") == network.SERVER_NAME:
                return port
    return None


def open_once_served(port: int, path: str) -> None:
    def wait_and_open() -> None:
        give_up_at = time.monotonic() + START_SECONDS
        while time.monotonic() < give_up_at:
            with suppress(OSError), socket.create_connection((network.LOOPBACK, port)):
                webbrowser.open(local_url(port, path))
                return
            time.sleep(0.2)

    threading.Thread(target=wait_and_open, daemon=True).start()
