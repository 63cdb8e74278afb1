"""The real server, its connections and its processes. e2e/integration waits out its timeouts."""

import os
import re
import resource
import signal
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from urllib.parse import urlencode

import psutil
import psycopg
import pytest

from e2e.hosted import PUBLIC, Lesson, Visitor, wait_until
from e2e.server import running_server
from e2e.stalling import PROXIED, connect, largest_file, ports_held, silent_clients

HEADERS = {"Host": "arena.example", "X-Forwarded-Proto": "https"}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, database_url):
    with running_server(tmp_path_factory.mktemp("serving"), "arena_serving", **PUBLIC) as running:
        wait_until(lambda: len(running.children()[0]) == min(os.cpu_count(), 4))
        yield running


@pytest.fixture(scope="module")
def lesson(hosted):
    return Lesson([hosted], teams=1)


def reply_on(link):
    reply = HTTPResponse(link)
    reply.begin()
    return reply.status, reply.read().decode()


def post_head(path, *headers):
    return f"POST {path} HTTP/1.1\r\n{PROXIED}" + "\r\n".join([*headers, "", ""])


def test_a_class_plays_beside_hundreds_of_silent_clients(hosted, lesson):
    with silent_clients(lesson) as links:
        assert "Brouillon enregistré" in lesson.decide(lesson.lea, price="61,50")
        assert hosted.health() == (200, "ok")
        assert ports_held(hosted) >= {link.getsockname()[1] for link in links}
    # Half a form is never taken for a whole one.
    assert 'value="61,50"' in lesson.lea.send(f"/partie/{lesson.slug}/decider")
    assert "Traceback" not in hosted.log.read_text()


@pytest.mark.parametrize(
    ("path", "size", "limit"),
    [
        ("/join", 400_000_000, "256\u00a0ko"),
        ("/join", 256 * 1024 + 1, "256\u00a0ko"),
        ("/no-such-page", 400_000_000, "256\u00a0ko"),
        ("/teacher/classes/1", 3_000_000, "2\u00a0Mo"),
        ("/teacher/scenarios", 5_000_000, "4\u00a0Mo"),
    ],
)
def test_a_body_past_its_forms_limit_is_refused_before_it_is_sent(hosted, path, size, limit):
    with connect(hosted, post_head(path, f"Content-Length: {size}")) as link:
        status, page = reply_on(link)
    assert status == 413 and f"Ce formulaire accepte {limit} au plus" in page


def test_a_body_of_unknown_size_is_refused_as_it_passes_the_limit(hosted):
    chunks = f"10000\r\n{'a' * 0x10000}\r\n" * 5  # With no last chunk.
    with connect(hosted, post_head("/join", "Transfer-Encoding: chunked") + chunks) as link:
        assert reply_on(link)[0] == 413


def test_a_form_may_come_in_chunks_or_ask_first(hosted, lesson):
    visitor = Visitor([hosted])
    page = visitor.send(f"/join?code={lesson.code}")
    fields = dict(re.findall(r'<input [^>]*?name="([^"]+)" value="([^"]*)"', page))
    form = urlencode(fields | {"name": "Sam Roy"})
    head = post_head(
        "/join",
        f"Cookie: csrftoken={visitor.cookies['csrftoken'].value}",
        "Origin: https://arena.example",
        "Content-Type: application/x-www-form-urlencoded",
        "Transfer-Encoding: chunked",
        "Expect: 100-continue",
    )
    with connect(hosted, head) as link:
        assert link.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        for chunk in form[:30], form[30:], "":
            link.sendall(f"{len(chunk):x}\r\n{chunk}\r\n".encode())
        assert reply_on(link)[0] == 302
    assert "Sam Roy" in lesson.lea.send(lesson.team_page)


def test_one_connection_gets_a_large_file_its_headers_alone_and_a_part_of_it(hosted):
    address, contents = largest_file(hosted)
    with closing(HTTPConnection("127.0.0.1", hosted.port, 30)) as link:

        def fetch(method, path, **headers):
            link.request(method, path, headers=HEADERS | headers)
            reply = link.getresponse()
            return reply.status, int(reply.headers["Content-Length"]), reply.read()

        assert fetch("GET", address) == (200, len(contents), contents)
        assert fetch("HEAD", address) == (200, len(contents), b"")
        assert fetch("HEAD", "/health") == (200, 2, b"")
        part = contents[10:500_010]
        assert fetch("GET", address, Range="bytes=10-500009") == (206, 500_000, part)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        ("Bonjour\r\n\r\n", 400),
        (post_head("/join", "Content-Length: -1"), 400),
        (f"GET /join HTTP/1.1\r\n{PROXIED}Cookie: a={'b' * 20_000}\r\n\r\n", 200),
        (f"GET /join HTTP/1.1\r\n{PROXIED}Cookie: a={'b' * 40_000}\r\n\r\n", 400),
        (f"GET /%C3%A9l%FFve?nom=L%E9a HTTP/1.1\r\n{PROXIED}\r\n", 404),
        ("GET /join HTTP/1.1\r\nHost: arena.example\r\nX_Forwarded_Proto: https\r\n\r\n", 301),
    ],
    ids=range(6),
)
def test_an_odd_request_is_answered_and_leaves_no_traceback(hosted, sent, status):
    with connect(hosted, sent) as link:
        assert reply_on(link)[0] == status
    assert "Traceback" not in hosted.log.read_text()


def test_health_fails_while_the_disk_takes_no_write(hosted):
    web, _ = hosted.children()
    usual = web[0].rlimit(resource.RLIMIT_FSIZE)
    for each in web:
        each.rlimit(resource.RLIMIT_FSIZE, (0, usual[1]))
    try:
        health = hosted.health()
        with connect(hosted, post_head("/teacher/classes/1", "Content-Length: 300000")) as link:
            link.sendall(bytes(300_000))
            status, page = reply_on(link)
    finally:
        for each in web:
            each.rlimit(resource.RLIMIT_FSIZE, usual)
    assert health[0] == 503 and "disk unwritable" in health[1]
    assert status == 503 and "disque est plein" in page
    assert hosted.health() == (200, "ok")


def test_health_fails_while_postgresql_takes_no_write(hosted, database_url):
    if not database_url:
        pytest.skip("SQLite writes to the data folder's disk")
    with psycopg.connect(database_url, autocommit=True) as admin:
        name = hosted.environment["DATABASE_URL"].rpartition("/")[2]
        for is_read_only, status in (True, 503), (False, 200):
            admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only={is_read_only}")
            admin.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
                [name],
            )
            wait_until(lambda status=status: [hosted.health()[0] for _ in range(9)] == [status] * 9)


def test_dead_web_processes_are_replaced(hosted, lesson):
    web, _ = hosted.children()
    for each in web:
        each.kill()
    wait_until(lambda: not any(each.is_running() for each in web))
    wait_until(lambda: len(hosted.children()[0]) == len(web))
    assert lesson.round_shown() == 1


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_every_process_ends_with_the_parent_and_a_restart_meets_the_deadline(
    hosted, lesson, ending
):
    number = lesson.round_shown()
    children = psutil.Process(hosted.process.pid).children(recursive=True)
    hosted.process.send_signal(ending)
    assert hosted.process.wait(30) == (0 if ending == signal.SIGTERM else -ending)
    wait_until(lambda: not any(map(is_alive, children)), 20)
    hosted.start()
    lesson.let_deadline_fall(number)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
