"""Installations as an operator runs them: behind a proxy, doubled, interrupted, backed up."""

import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psycopg
import pytest

from e2e.hosted import PUBLIC, Lesson, Visitor, wait_until
from e2e.server import Server, running_server


@pytest.fixture(scope="module")
def servers(tmp_path_factory, database_url):
    folder = tmp_path_factory.mktemp("hosted")
    with running_server(folder, "arena_hosted", **PUBLIC) as first:
        second = Server(folder, first.environment["DATABASE_URL"], **PUBLIC)
        second.start()
        yield first, second
        second.kill()


@pytest.fixture(scope="module")
def lesson(servers):
    return Lesson(servers, teams=1)


def test_the_deployment_checks_pass(servers):
    checks = servers[0].command("check", "--deploy", "--fail-level", "WARNING")
    assert checks.returncode == 0, checks.stderr


def test_cookies_are_secure_and_no_inline_script_may_run(lesson):
    lesson.lea.send("/join")
    policy = lesson.lea.reply.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "script-src" not in policy
    kept = {name: each["secure"] for name, each in lesson.lea.cookies.items() if each.value}
    assert all(kept.values()) and {"csrftoken", "arena_pupil", "arena_code"} <= set(kept)


def test_only_the_proxy_is_believed(servers):
    stranger = Visitor(servers, source="127.0.0.2")
    stranger.send("/join")
    assert stranger.reply.status == 301  # Its claim to have used HTTPS was ignored.


def test_two_servers_share_a_game_and_its_deadline_fires_once(lesson):
    lesson.decide(lesson.lea, price="63,50")
    lesson.close(1)
    assert "63,50" in lesson.lea.send(f"/partie/{lesson.slug}/resultats/chiffres")
    lesson.let_deadline_fall(2)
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


def test_failures_count_against_the_address_that_the_proxy_saw(lesson, servers):
    lesson.shell(
        "from arena.web.joining.wrong_codes import WRONG_CODES as wrong\n"
        "for _ in range(wrong.limit - 1): wrong.count('203.0.113.9')"
    )

    def is_stopped(forwarded_for):
        return "Réessayez dans" in Visitor(servers, forwarded_for).send("/join?code=AAAAAAAA")

    # A proxy appends what it saw to whatever the visitor claimed.
    assert not is_stopped("203.0.113.1, 203.0.113.9")
    assert is_stopped("203.0.113.2, 203.0.113.9")
    assert not is_stopped("203.0.113.9, 203.0.113.3")


def test_a_backup_taken_in_mid_lesson_restores_whole(lesson, tmp_path):
    server, archive, number = lesson.servers[0], str(tmp_path / "backup.zip"), lesson.round_shown()
    backup, saves = server.begin("backup", archive), 0
    while backup.poll() is None:
        assert "Brouillon enregistré" in lesson.decide(lesson.lea, price=60 + saves % 2)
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


def test_a_lost_database_gives_a_clear_page_then_comes_back(lesson, servers, database_url):
    if not database_url:
        pytest.skip("SQLite has no server to lose")
    number, team = lesson.round_shown(), lesson.team_page
    name = urlsplit(lesson.servers[0].environment["DATABASE_URL"]).path.lstrip("/")
    with psycopg.connect(database_url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s",
            [name],
        )
        visitors = {lesson.lea: team, lesson.teacher: "/teacher", Visitor(servers): "/health"}
        with ThreadPoolExecutor() as together:  # Each waits five seconds for a connection.
            pages = list(together.map(Visitor.send, visitors, visitors.values()))
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert [visitor.reply.status for visitor in visitors] == [503] * 3
    assert all("Le service est interrompu" in page for page in pages[:2])
    for server in servers:
        wait_until(lambda server=server: Visitor([server]).send("/health") == "ok")
    wait_until(lambda: f"Tour {number} sur 6" in lesson.lea.send(team))
    lesson.let_deadline_fall(number)
