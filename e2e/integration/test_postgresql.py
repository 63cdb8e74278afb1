"""PostgreSQL as hosts offer it: an ordinary role, behind PgBouncer, with newer client programs."""

import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from e2e.hosted import PUBLIC, Lesson
from e2e.integration.programs import PROGRAMS, listening
from e2e.server import Server, free_port, fresh_database

ROLE = "arena_tenant"
PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={upstream}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = {mode}
default_pool_size = {sessions}
"""
SHOW_SETTINGS = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute("SELECT current_setting('lock_timeout'), current_setting('tcp_keepalives_idle')")
    print(*cursor.fetchone())
"""


@pytest.fixture(scope="module", autouse=True)
def role(database_url):
    with psycopg.connect(database_url, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {ROLE} LOGIN")
        yield
        admin.execute(f"DROP ROLE {ROLE}")


@contextmanager
def rented_database(name):
    """With a schema of the host's own in it, as PgBouncer's `auth_query` asks for."""
    with fresh_database(name) as url, psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} OWNER TO {ROLE}")
        admin.execute("CREATE SCHEMA pgbouncer; CREATE TABLE pgbouncer.secrets (password text)")
        yield urlsplit(url)._replace(netloc=f"{ROLE}@127.0.0.1:{admin.info.port}").geturl()


@contextmanager
def pooled(url, folder, version, mode):
    direct, port = urlsplit(url), free_port()
    # In transaction mode, fewer sessions than the server has connections.
    sessions = 3 if mode == "transaction" else 50
    text = PGBOUNCER.format(upstream=direct.port, port=port, mode=mode, sessions=sessions)
    (folder / "users").write_text(f'"{ROLE}" ""')
    (folder / "pgbouncer.ini").write_text(text)
    folder.chmod(0o755)
    as_user = ["--user=nobody"] if os.getuid() == 0 else []
    command = [PROGRAMS / f"pgbouncer-{version}", "--quiet", *as_user, "pgbouncer.ini"]
    with listening(port, command, cwd=folder):
        yield direct._replace(netloc=f"{ROLE}@127.0.0.1:{port}").geturl()


@contextmanager
def serving(folder, url, **variables):
    server = Server(folder, url, **PUBLIC, **variables)
    server.start()
    try:
        yield server
    finally:
        server.kill()


@pytest.mark.parametrize(
    ("version", "mode"), [("1.18", "transaction"), ("1.24", "transaction"), ("1.24", "session")]
)
def test_a_class_plays_through_pgbouncer(tmp_path, version, mode):
    with (
        rented_database("arena_pooled") as direct,
        pooled(direct, tmp_path, version, mode) as url,
        serving(tmp_path, url) as server,
    ):
        lesson = Lesson([server], teams=6)
        pupils = [lesson.lea, *(lesson.join(f"Élève {number}") for number in range(5))]

        def type_prices(pupil):
            for price in range(60, 64):
                assert "Brouillon enregistré" in lesson.decide(pupil, price=f"{price},50")

        with ThreadPoolExecutor(len(pupils)) as together:
            list(together.map(type_prices, pupils))
        backup = server.command("backup", str(tmp_path / "backup.zip"))
        assert ("adresse directe" in backup.stderr) == (mode == "transaction")
        assert (tmp_path / "backup.zip").exists() == (mode == "session")
        lesson.close(1)
        assert "63,50" in lesson.lea.send(f"/partie/{lesson.slug}/resultats/chiffres")
        lesson.let_deadline_fall(2)
        assert lesson.shell(SHOW_SETTINGS).split() == ["20s", "10"]
        assert "ERROR" not in server.log.read_text()


def test_a_direct_connection_keeps_the_operators_settings(tmp_path):
    with rented_database("arena_direct") as url:
        with psycopg.connect(url, autocommit=True) as owner:
            owner.execute(f"ALTER DATABASE {owner.info.dbname} SET lock_timeout = '7s'")
        with serving(tmp_path, url) as server:
            shown = server.command("shell", "--no-imports", "--command", SHOW_SETTINGS)
    assert shown.stdout.split() == ["7s", "10"]


def test_a_backup_by_pg_dump_17_restores_in_place_and_into_an_empty_database(tmp_path):
    archive, path = str(tmp_path / "backup.zip"), f"{PROGRAMS}:{os.environ['PATH']}"
    with rented_database("arena_old") as url, serving(tmp_path, url, PATH=path) as server:
        lesson = Lesson([server], teams=1)
        lesson.close(1)
        assert server.command("backup", archive).returncode == 0
        assert b"\nSET transaction_timeout = 0;" in zipfile.ZipFile(archive).read("database.sql")
        lesson.close(2)
        restored = server.command("restore", archive)
        assert restored.returncode == 0, restored.stderr
        assert lesson.round_shown() == 2
    with rented_database("arena_new") as url:
        restored = Server(tmp_path, url, PATH=path).command("restore", archive)
        assert restored.returncode == 0, restored.stderr
        with serving(tmp_path, url) as server:
            lesson.lea.servers = lesson.teacher.servers = [server]
            lesson.close(2)
            assert lesson.round_shown() == 3
