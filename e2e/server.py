"""The real `serve`, in a process of its own, on loopback and on a database of its own."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]
START_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until_up(process, address):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(address, timeout=30):
            return True
        time.sleep(0.05)
    return False


class Server:
    def __init__(self, folder, database_url="", **variables):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.folder = Path(folder)
        self.log = self.folder / f"serve-{self.port}.log"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "ARENA_DATA_DIR": str(folder),
            "DATABASE_URL": database_url,
            "PYTHONDONTWRITEBYTECODE": "",  # Or every process of every start compiles the project.
            **variables,
        }

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "serve", "--port", str(self.port)],
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        if not wait_until_up(self.process, f"{self.url}/health"):
            self.kill()
            raise RuntimeError(f"the server did not start:\n{self.log.read_text()}")

    def kill(self):
        """As a power cut would: every process at once, with no chance to tidy up."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def children(self):
        """Its web processes, and its task processes."""
        spawned = [
            each
            for each in psutil.Process(self.process.pid).children()
            if "--multiprocessing-fork" in each.cmdline()
        ]
        web = [each for each in spawned if self._listens(each)]
        return web, [each for each in spawned if each not in web]

    def _listens(self, process):
        return any(each.laddr.port == self.port for each in process.net_connections())

    def health(self):
        with closing(HTTPConnection("127.0.0.1", self.port, 30)) as link:
            link.request("GET", "/health")
            reply = link.getresponse()
            return reply.status, reply.read().decode()

    def begin(self, *arguments):
        return subprocess.Popen([*MANAGE, *arguments], env=self.environment)

    def command(self, *arguments):
        return subprocess.run(
            [*MANAGE, *arguments], env=self.environment, capture_output=True, text=True, check=False
        )


@contextmanager
def fresh_database(name):
    """The address of an empty database beside DATABASE_URL's, or "" on SQLite."""
    if not (url := os.environ.get("DATABASE_URL")):
        yield ""
        return
    name = f"{name}_{os.getpid()}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def running_server(folder, name="arena_e2e", **variables):
    with fresh_database(name) as database_url:
        server = Server(folder, database_url, **variables)
        server.start()
        try:
            yield server
        finally:
            server.kill()
