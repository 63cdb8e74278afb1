"""Clients and processes that fall silent, for as long as the real server puts up with it."""

import time
from http.client import HTTPResponse

import psutil
import pytest

from e2e.hosted import PUBLIC, Lesson, wait_until
from e2e.server import running_server
from e2e.stalling import PROXIED, connect, largest_file, ports_held, silent_clients


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("silence"), "arena_silence", **PUBLIC) as running:
        yield running


def test_silent_clients_are_dropped_within_a_minute_and_slow_ones_are_not(hosted):
    lesson, (address, contents) = Lesson([hosted], teams=1), largest_file(hosted)
    seconds, received = 45, b""
    with (
        connect(hosted, f"GET {address} HTTP/1.1\r\n{PROXIED}\r\n") as download,
        connect(
            hosted, f"POST /health HTTP/1.1\r\nContent-Length: {seconds}\r\n{PROXIED}\r\n"
        ) as upload,
        silent_clients(lesson) as links,
    ):
        silent = {link.getsockname()[1] for link in links}
        wait_until(lambda: silent <= ports_held(hosted))
        file = HTTPResponse(download)
        file.begin()
        for second in range(seconds):
            time.sleep(1)
            received += file.read(20_000)
            upload.sendall(b"a")
            if second % 5 == 0:
                assert "Brouillon enregistré" in lesson.decide(lesson.lea, price=50 + second)
        assert not silent & ports_held(hosted)
        assert received + file.read() == contents
        assert upload.recv(100).startswith(b"HTTP/1.1 200")
    assert "Traceback" not in hosted.log.read_text()


def test_health_fails_while_the_ticker_and_the_worker_give_no_sign_of_life(hosted):
    frozen = [psutil.Process(hosted.process.pid), *hosted.children()[1]]
    for each in frozen:
        each.suspend()
    wait_until(lambda: hosted.health() == (503, "ticker silent, worker silent"))
    frozen[0].resume()
    wait_until(lambda: hosted.health() == (503, "worker silent"))
    for each in frozen[1:]:
        each.kill()
    wait_until(lambda: hosted.health() == (200, "ok"))
