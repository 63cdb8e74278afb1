"""A web process. Its event loop waits for the network, and a few threads run Django.

A thread only ever gets a whole request, and never writes a reply, so no client can hold one.
"""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http import HTTPStatus
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from aiohttp import HttpVersion11, web
from aiohttp.http import HttpProcessingError
from django.conf import settings
from django.db import close_old_connections
from django.template.loader import render_to_string

from arena.web.reader_language import accepted_language
from common.classroom import door
from common.languages import speaking
from common.web.body_limits import KILOBYTE, USUAL_BYTES, is_too_large
from config.server.environ import environ_of
from config.server.fair_share import FairShare
from config.server.network import SERVER_NAME
from config.wsgi import application

log = logging.getLogger(__name__)

THREADS = 2  # The second serves while the first waits for the database.
SILENCE_SECONDS = 30  # A proxy must drop its idle connections sooner: see docs/hosting/install.md.
STOP_SECONDS = 4
OPEN_FILES = 10_240  # The most that macOS grants. It starts a program with 256.
BACKLOG = 2048
LINE_BYTES = 32 * KILOBYTE
PART_BYTES = 128 * KILOBYTE

_threads = ThreadPoolExecutor(THREADS, "django")
_share = FairShare(THREADS)


def run(host: str, port: int) -> None:
    if sys.platform == "win32":
        asyncio.run(_serve(host, port))
    else:
        import resource

        import uvloop

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, min(OPEN_FILES, most)), most))
        uvloop.run(_serve(host, port))


async def _serve(host: str, port: int) -> None:
    log.addFilter(_is_our_fault)
    server = web.Server(
        _handle,
        keepalive_timeout=SILENCE_SECONDS,  # It also bounds the wait for a request's headers.
        # Some browsers read no refusal until they have sent everything, which is thrown away.
        lingering_time=SILENCE_SECONDS,
        max_line_size=LINE_BYTES,
        max_field_size=LINE_BYTES,
        auto_decompress=False,
        access_log=None,
        logger=log,
    )
    runner = web.ServerRunner(server, shutdown_timeout=STOP_SECONDS)
    await runner.setup()
    stopping = asyncio.Event()
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    while not stopping.is_set():
        await _listen(runner, (host, port), stopping)
    await runner.cleanup()


async def _listen(runner: web.BaseRunner, address: tuple[str, int], until: asyncio.Event) -> None:
    """Also returns if the socket is closed, as asyncio does on Windows when an accept fails."""
    listener = socket.create_server(address, reuse_port=sys.platform == "linux")
    await web.SockSite(runner, listener, backlog=BACKLOG).start()
    while listener.fileno() != -1 and not until.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(until.wait(), 1)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anybody can send what is not HTTP, and would fill the log with it."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class DjangoReply:
    """Django's answer to a request. A file is read one part at a time, as its client keeps up."""

    def __init__(self, environ: dict[str, Any]) -> None:
        self._response = application(environ, self._start)
        self._chunks: Iterator[bytes] = iter(self._response)
        self.is_read = False
        self.first_part = self.read_part()
        if not self.is_read:
            close_old_connections()  # Another thread will close the response.

    def _start(self, status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
        self.status = int(status[:3])
        self.headers = [*headers, ("Server", SERVER_NAME)]

    def read_part(self) -> bytes:
        chunks, size = [], 0
        for chunk in self._chunks:
            chunks.append(chunk)
            if (size := size + len(chunk)) > PART_BYTES:
                break
        else:
            self.close()
        return b"".join(chunks)

    def close(self) -> None:
        if not self.is_read:
            self.is_read = True
            self._response.close()


async def _handle(request: web.BaseRequest) -> web.StreamResponse:
    if not (transport := request.transport):
        return web.Response(status=HTTPStatus.REQUEST_TIMEOUT)
    transport.set_write_buffer_limits(0)  # Closing would wait for ever on bytes left there.
    try:
        return await _send(request, await _ask_django(request))
    except (TimeoutError, ConnectionError, HttpProcessingError, web.RequestPayloadError):
        transport.abort()
        return web.Response(status=HTTPStatus.REQUEST_TIMEOUT)  # Nobody is left to read it.
    except OSError:
        log.exception("the disk failed")
        with speaking(accepted_language(request.headers.get("Accept-Language", ""))):
            page = render_to_string("503.html")
        return web.Response(text=page, content_type="text/html", status=503)


async def _ask_django(request: web.BaseRequest) -> DjangoReply:
    environ = environ_of(request)
    if environ["REMOTE_ADDR"] != environ["SERVER_NAME"]:  # They are the same for its own browser.
        door().note_visit()
    with SpooledTemporaryFile(USUAL_BYTES, dir=str(settings.DATA_DIR)) as body:
        if request.body_exists:
            environ["CONTENT_LENGTH"] = str(await _receive(request, environ["PATH_INFO"], body))
            body.seek(0)
        environ["wsgi.input"] = body
        async with _share.turn(environ["PATH_INFO"]):
            return await asyncio.get_running_loop().run_in_executor(_threads, DjangoReply, environ)


async def _receive(request: web.BaseRequest, path: str, body: IO[bytes]) -> int:
    """Gives the body's size. Past its form's limit, reading stops, and Django will refuse it."""
    if is_too_large(path, announced := request.content_length or 0):
        return announced
    if request.headers.get("Expect") == "100-continue" and request.version == HttpVersion11:
        await request.writer.write(b"HTTP/1.1 100 Continue\r\n\r\n")
    size = 0
    while not request.content.at_eof():
        async with asyncio.timeout(SILENCE_SECONDS):
            chunk = await request.content.readany()
        if is_too_large(path, size := size + len(chunk)):
            break
        body.write(chunk)
    return size


async def _send(request: web.BaseRequest, reply: DjangoReply) -> web.StreamResponse:
    with closing(reply):
        response: web.StreamResponse
        if reply.is_read:
            response = web.Response(
                body=reply.first_part, status=reply.status, headers=reply.headers
            )
        else:
            response = web.StreamResponse(status=reply.status, headers=reply.headers)
        if not request.content.is_eof():
            response.force_close()
        await response.prepare(request)
        if not reply.is_read and request.method != "HEAD":
            await _stream(reply, response)
        async with asyncio.timeout(SILENCE_SECONDS):
            await response.write_eof()
        return response


async def _stream(reply: DjangoReply, response: web.StreamResponse) -> None:
    part = reply.first_part
    while part:
        for start in range(0, len(part), PART_BYTES):
            async with asyncio.timeout(SILENCE_SECONDS):
                await response.write(part[start : start + PART_BYTES])
        part = b"" if reply.is_read else await asyncio.to_thread(reply.read_part)
