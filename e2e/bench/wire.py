"""A small asynchronous browser for load on loopback. It must cost far less than the server."""

import asyncio
import re
import time
from html import unescape
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

TIMEOUT_SECONDS = 60
_INPUT = re.compile(
    r'<input (?![^>]*type="(?:checkbox|radio)")[^>]*?name="([^"]+)" value="([^"]*)"'
)


class Reply(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def location(self):
        address = urlsplit(self.headers.get("location") or self.headers["hx-redirect"])
        return address._replace(scheme="", netloc="").geturl()

    @property
    def form(self):
        return {name: unescape(value) for name, value in _INPUT.findall(self.text)}


class Browser:
    """Keeps its cookies and one connection, and adds each request's milliseconds to `times`."""

    def __init__(self, port, times, cookies=()):
        self.port, self.times, self.cookies = port, times, dict(cookies)
        self.stream = None
        self.turn = asyncio.Lock()

    async def visit(self, path, form=None):
        """Follows redirects, each of which counts as a request. Returns the last address too."""
        reply = await self.send(path, form)
        while reply.status in (302, 307):
            reply = await self.send(path := reply.location)
        return path, reply

    async def send(self, path, form=None, *, htmx=False, times=None):
        body = urlencode(form).encode() if form is not None else b""
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        head = (
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\n"
            f"Host: 127.0.0.1:{self.port}\r\nCookie: {cookies}\r\nContent-Length: {len(body)}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            + ("HX-Request: true\r\n" if htmx else "")
        )
        async with self.turn, asyncio.timeout(TIMEOUT_SECONDS):
            start = time.perf_counter()
            try:
                reply = await self._exchange(head.encode() + b"\r\n" + body)
            except (ConnectionError, asyncio.IncompleteReadError):
                self.close()  # The server had dropped an idle connection.
                reply = await self._exchange(head.encode() + b"\r\n" + body)
            (self.times if times is None else times).append(1000 * (time.perf_counter() - start))
        assert reply.status < 400, (path, reply.status, reply.text[:300])
        return reply

    async def _exchange(self, request):
        self.stream = self.stream or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        writer.write(request)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers:
            size = int(await reader.readline(), 16)
            body += (await reader.readexactly(size + 2))[:-2]
            if not size:
                break
        return Reply(int(status.split()[1]), headers, body.decode(errors="replace"))

    def close(self):
        if self.stream:
            self.stream[1].close()
        self.stream = None
