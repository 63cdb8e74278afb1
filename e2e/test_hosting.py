"""Installations as an operator runs them: behind a proxy, doubled, interrupted, backed up."""

import json
import os
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import psycopg
import pytest

from e2e.server import Server, running_server

PUBLIC = {"ARENA_PUBLIC_URL": "https://arena.example", "ARENA_PROXY_ADDRESSES": "127.0.0.1"}
OPEN_A_GAME = """
import json
from arena.tests import classroom
game = classroom.new_game(teams=1)
session = classroom.staff_browser(game.teacher).cookies["sessionid"].value
print(json.dumps([game.slug, game.code, session]))
"""


class Visitor:
    """Comes through the proxy, which sends each request to the next server in turn."""

    def __init__(self, servers, address="198.51.100.7", source="127.0.0.1", **cookies):
        self.servers, self.address, self.source = list(servers), address, source
        self.cookies = SimpleCookie(cookies)

    def send(self, path, form=None):
        self.servers.append(self.servers.pop(0))
        link = HTTPConnection("127.0.0.1", self.servers[0].port, 30, (self.source, 0))
        headers = {
            "Host": "arena.example",
            "Origin": "https://arena.example",
            "X-Forwarded-For": self.address,
            "X-Forwarded-Proto": "https",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
        }
        link.request("POST" if form else "GET", path, urlencode(form or {}), headers)
        self.reply = link.getresponse()
        self.text = self.reply.read().decode()
        link.close()
        for cookie in self.reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        if self.reply.status == 302:
            return self.send(self.reply.headers["Location"])
        return self.text

    def fill_in(self, path, action=None, **values):
        fields = re.findall(r'<input [^>]*?name="([^"]+)" value="([^"]*)"', self.send(path))
        return self.send(action or path, dict(fields) | values)


@pytest.fixture(scope="module")
def database_url():
    return os.environ.get("DATABASE_URL", "")


@pytest.fixture(scope="module")
def servers(tmp_path_factory, database_url):
    folder = tmp_path_factory.mktemp("hosted")
    with running_server(folder, "arena_hosted", **PUBLIC) as first:
        second = Server(folder, first.environment["DATABASE_URL"], **PUBLIC)
        second.start()
        yield first, second
        second.kill()


class Lesson:
    def __init__(self, servers):
        self.servers = servers
        self.slug, self.code, session = json.loads(self.shell(OPEN_A_GAME))
        self.teacher, self.lea = Visitor(servers, sessionid=session), Visitor(servers)
        self.lea.fill_in(f"/join?code={self.code}", "/join", name="Léa Martin")

    def shell(self, program):
        done = self.servers[0].command("shell", "--no-imports", "--command", program)
        assert not done.returncode, done.stderr
        return done.stdout

    def decide(self, price):
        return self.lea.fill_in(f"/partie/{self.slug}/decider", price=price)

    def close(self, number):
        screen = f"/teacher/parties/{self.slug}"
        self.teacher.fill_in(screen, f"{screen}/tours/{number}/clore")

    def round_shown(self):
        return int(re.search(r"Tour (\d) sur 6", self.lea.send(f"/partie/{self.slug}/equipe"))[1])


@pytest.fixture(scope="module")
def lesson(servers):
    return Lesson(servers)


def test_the_deployment_checks_pass(servers):
    checks = servers[0].command("check", "--deploy", "--fail-level", "WARNING")
    assert checks.returncode == 0, checks.stderr


def test_cookies_are_secure_and_no_inline_script_may_run(lesson):
    lesson.lea.send("/join")
    policy = lesson.lea.reply.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "script-src" not in policy
    assert all(cookie["secure"] for cookie in lesson.lea.cookies.values())


def test_only_the_proxy_is_believed(servers):
    stranger = Visitor(servers, source="127.0.0.2")
    stranger.send("/join")
    assert stranger.reply.status == 301  # Its claim to have used HTTPS was ignored.


def test_two_servers_share_a_game_and_its_deadline_fires_once(lesson):
    lesson.decide("63,50")
    lesson.close(1)
    assert "63,50" in lesson.lea.send(f"/partie/{lesson.slug}/resultats")
    lesson.shell(
        "from django.utils import timezone; from arena.models import Game;"
        "from arena.games.deadlines import set_deadline; from datetime import timedelta;"
        "set_deadline(Game.objects.get().pk, 2, timezone.now() + timedelta(seconds=1))"
    )
    give_up = time.monotonic() + 60
    while lesson.round_shown() == 2 and time.monotonic() < give_up:
        time.sleep(0.2)
    time.sleep(1.5)  # Long enough for both tickers to have looked again.
    assert lesson.round_shown() == 3
    logs = "".join(server.log.read_text() for server in lesson.servers)
    assert logs.count("closed round 2") == 1
    assert "Léa" not in logs and lesson.code not in logs


def test_two_servers_count_the_same_failures(servers):
    guesser = Visitor(servers)
    guesser.send("/join")
    replies = [guesser.send("/join?code=AAAAAAAA") for _ in range(21)]
    assert ["Réessayez dans" in reply for reply in replies] == [False] * 20 + [True]


def test_a_backup_taken_in_mid_lesson_restores_whole(lesson, tmp_path):
    server, archive, number = lesson.servers[0], str(tmp_path / "backup.zip"), lesson.round_shown()
    backup, saves = server.begin("backup", archive), 0
    while backup.poll() is None:
        assert "Brouillon enregistré" in lesson.decide(60 + saves % 2)
        saves += 1
    assert backup.returncode == 0 and saves > 0
    lesson.close(number)

    (tmp_path / "broken.zip").write_bytes((tmp_path / "backup.zip").read_bytes()[:-200])
    assert "abîmé" in server.command("restore", str(tmp_path / "broken.zip")).stderr
    assert lesson.round_shown() == number + 1
    restored = server.command("restore", archive)
    assert restored.returncode == 0, restored.stderr
    assert lesson.round_shown() == number
    lesson.close(number)
    assert server.command("replay", lesson.code).stdout.count("identique") == number


def test_a_database_that_goes_away_gives_a_clear_page_then_comes_back(lesson, database_url):
    if not database_url:
        pytest.skip("arena/tests/test_faults.py fills SQLite's disk instead")
    number = lesson.round_shown()
    name = urlsplit(lesson.servers[0].environment["DATABASE_URL"]).path.lstrip("/")
    with psycopg.connect(database_url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        page = lesson.lea.send(f"/partie/{lesson.slug}/equipe")
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert "Le service est interrompu" in page
    give_up = time.monotonic() + 60
    while f"Tour {number} sur 6" not in lesson.lea.send(f"/partie/{lesson.slug}/equipe"):
        assert time.monotonic() < give_up
