import multiprocessing
import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connections
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from arena.operations import background

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
MAX_WORKERS = 4
THREADS = 2  # The second serves while the first waits for the database.
OPEN_CONNECTIONS = 2048  # For each worker. Every pupil's browser keeps a few open.


class Command(BaseCommand):
    help = "Migrates, then runs the web server, the task worker and the deadline ticker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="let in other devices")
        parser.add_argument("--demo", action="store_true", help="build the demo world first")

    def handle(self, *args: Any, port: int, lan: bool, demo: bool, **options: Any) -> None:
        if settings.SECURE_SSL_REDIRECT and not settings.ARENA_PROXY_ADDRESSES:
            raise CommandError(
                "Une adresse en https suppose un proxy : indiquez la sienne dans "
                "ARENA_PROXY_ADDRESSES, par exemple 127.0.0.1."
            )
        host = EVERY_INTERFACE if lan else LOOPBACK
        _check_free(host, port)
        address = settings.ARENA_PUBLIC_URL or f"http://localhost:{port}"
        if lan and not settings.ARENA_PUBLIC_URL:
            address = os.environ["ARENA_LAN_URL"] = f"http://{_lan_address()}:{port}"
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        if demo:
            call_command("demo", stdout=self.stdout)
        connections.close_all()

        # Forked children would share this process's database pool, and miss ARENA_LAN_URL.
        multiprocessing.set_start_method("spawn", force=True)
        background.start()
        self.stdout.write(f"Business Arena : {address}")
        self.stdout.write(f"Pour les élèves : {address}/join")
        self.stdout.flush()
        Server(
            "arena.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=min(os.cpu_count() or 1, MAX_WORKERS),
            blocking_threads=THREADS,
            backpressure=OPEN_CONNECTIONS,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        ).serve()


def _check_free(host: str, port: int) -> None:
    """The server shares its port, so it would start beside another one without a word."""
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError):
        raise CommandError(
            f"Le port {port} n’est pas disponible : choisissez-en un autre."
        ) from None


def _lan_address() -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # Sends nothing: it only picks the outgoing interface.
        except OSError:
            raise CommandError("Cet ordinateur n’est relié à aucun réseau.") from None
        return str(probe.getsockname()[0])
