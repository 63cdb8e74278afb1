"""Clients that go silent, as a phone does when it loses its Wi-Fi."""

import json
import socket
from contextlib import ExitStack, contextmanager

OF_EACH_KIND = 100
PROXIED = "Host: arena.example\r\nX-Forwarded-Proto: https\r\n"


def largest_file(server):
    """Plotly's script, of several megabytes: its address, and its contents."""
    folder = server.folder / "static"
    names = json.loads((folder / "staticfiles.json").read_text())["paths"].values()
    name = max(names, key=lambda each: (folder / each).stat().st_size)
    return f"/static/{name}", (folder / name).read_bytes()


def connect(server, sent):
    """As over Wi-Fi: loopback's own buffers would swallow a whole download."""
    link = socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 1400)
    link.settimeout(20)
    link.connect(("127.0.0.1", server.port))
    link.sendall(sent.encode())
    return link


@contextmanager
def silent_clients(lesson):
    [server] = lesson.servers
    decision = (
        f"POST /partie/{lesson.slug}/decider HTTP/1.1\r\n{PROXIED}"
        f"Cookie: csrftoken={lesson.lea.cookies['csrftoken'].value}\r\n"
        "Origin: https://arena.example\r\nContent-Type: application/x-www-form-urlencoded\r\n"
    )
    last_words = [
        "",
        decision,
        decision + "Content-Length: 16\r\n\r\nprice=63",
        decision + "Transfer-Encoding: chunked\r\n\r\n8\r\nprice=63\r\n",
        decision + "Content-Length: 400000000\r\n\r\nprice=63",
        f"GET /health HTTP/1.1\r\n{PROXIED}\r\n{decision}",
        f"GET {largest_file(server)[0]} HTTP/1.1\r\n{PROXIED}\r\n",
    ]
    with ExitStack() as links:
        yield [links.enter_context(connect(server, each)) for each in last_words * OF_EACH_KIND]


def ports_held(server):
    """Those of the clients for which the server keeps a socket."""
    web, _ = server.children()
    links = [link for process in web for link in process.net_connections()]
    return {link.raddr.port for link in links if link.raddr and link.laddr.port == server.port}
