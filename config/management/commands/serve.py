import os
import shutil
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import ip_network
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _

from arena.web.repeats.receipts import release_unfinished_receipts
from common import classroom
from common.environment import folder_fault, try_writing
from common.wording import any_of
from config.database_faults import database_fault
from config.laptop import launching
from config.laptop.owner import first_page
from config.server import network, processes


class Command(BaseCommand):
    help = _(
        "Met la base à jour, puis lance le serveur web, les tâches de fond et le suivi "
        "des échéances."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int)
        parser.add_argument(
            "--lan",
            nargs="?",
            const="",
            metavar="ADDRESS",
            help=_(
                "accepte les autres appareils, et donne cette adresse aux élèves si l’ordinateur "
                "en a plusieurs"
            ),
        )
        parser.add_argument("--demo", action="store_true", help=_("crée d’abord la démonstration"))
        parser.add_argument(
            "--open",
            action="store_true",
            dest="opens",
            help=_("ouvre le navigateur, qui mène d’abord à votre compte"),
        )

    def handle(
        self, *args: Any, port: int | None, lan: str | None, demo: bool, opens: bool, **options: Any
    ) -> None:
        _check_proxies()
        if opens and port is None and (served := launching.port_already_served()):
            webbrowser.open(page := launching.local_url(served, first_page()))
            self.stdout.write(_("Business Arena tourne déjà : %(address)s") % {"address": page})
            return
        host = network.LOOPBACK if lan is None else network.EVERY_INTERFACE
        if port is None:
            port = launching.first_free_port(host) if opens else launching.PORTS[0]
        if not network.is_free(host, port):
            raise CommandError(
                _("Le port %(port)s n’est pas disponible : choisissez-en un autre.")
                % {"port": port}
            )
        classroom.share(port, can_move=lan is None and not settings.ARENA_PUBLIC_URL)
        address, others = settings.ARENA_PUBLIC_URL or f"http://localhost:{port}", list[str]()
        if lan is not None and not settings.ARENA_PUBLIC_URL:
            chosen, *others = _lan_addresses(lan)
            classroom.door().open_at(chosen)
            address = os.environ["ARENA_LAN_URL"] = classroom.door().url
        if opens:
            self.stdout.write(_("Business Arena démarre…"))
        with _faults_in_plain_words():
            _prepare_data()
            if demo:
                call_command("demo", stdout=self.stdout)
            if opens:
                self._open_browser(port)
        connection.close()
        if lan is not None or not opens:
            self._give_addresses(address, others)
        self.stdout.flush()
        try:
            processes.run(host, port)
        except processes.CannotStartError:
            raise CommandError(
                _(
                    "Le serveur s’arrête : l’un de ses processus échoue à chaque démarrage. La "
                    "cause est indiquée plus haut."
                )
            ) from None

    def _open_browser(self, port: int) -> None:
        launching.note_port(port)
        launching.open_once_served(port, page := first_page())
        self.stdout.write(
            _("Si votre navigateur ne s’ouvre pas, allez à %(address)s")
            % {"address": launching.local_url(port, page)}
        )
        self.stdout.write(
            _("Gardez cette fenêtre ouverte. La fermer arrête le jeu, sans rien perdre.")
        )

    def _give_addresses(self, address: str, others: list[str]) -> None:
        self.stdout.write(_("Business Arena : %(address)s") % {"address": address})
        self.stdout.write(_("Pour les élèves : %(address)s/join") % {"address": address})
        if others:
            choices = any_of(f"--lan {each}" for each in others)
            self.stdout.write(
                _("S’ils sont sur un autre réseau, relancez avec %(choices)s")
                % {"choices": choices}
            )


def _prepare_data() -> None:
    try_writing(settings.DATA_DIR)
    if connection.vendor == "postgresql":
        # Imported here, to spare an installation on SQLite the driver's memory.
        from common.db.postgresql import set_session_defaults

        set_session_defaults(connection)
    call_command("migrate", verbosity=0)
    if connection.vendor == "sqlite":  # Only PostgreSQL is shared between servers.
        release_unfinished_receipts()
    _collect_static_files()


def _check_proxies() -> None:
    if settings.SECURE_SSL_REDIRECT and not settings.ARENA_PROXY_ADDRESSES:
        raise CommandError(
            _(
                "Une adresse en https suppose un proxy : indiquez la sienne dans "
                "ARENA_PROXY_ADDRESSES, par exemple 127.0.0.1."
            )
        )
    for proxy in settings.ARENA_PROXY_ADDRESSES:
        try:
            ip_network(proxy, strict=False)
        except ValueError:
            raise CommandError(
                _("Dans ARENA_PROXY_ADDRESSES, « %(proxy)s » n’est ni une adresse IP ni un réseau.")
                % {"proxy": proxy}
            ) from None


def _lan_addresses(wanted: str) -> list[str]:
    if not (addresses := network.lan_addresses()):
        raise CommandError(_("Cet ordinateur n’est relié à aucun réseau."))
    if wanted and wanted not in addresses:
        raise CommandError(
            _("Cet ordinateur n’a pas l’adresse %(wanted)s, mais : %(addresses)s.")
            % {"wanted": wanted, "addresses": ", ".join(addresses)}
        )
    return [wanted] if wanted else addresses


@contextmanager
def _faults_in_plain_words() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CommandError(folder_fault(settings.DATA_DIR, error)) from None
    except DatabaseError as error:
        raise CommandError(database_fault(error)) from None


def _collect_static_files() -> None:
    try:
        call_command("collectstatic", interactive=False, verbosity=0)
    except OSError:
        # The next start would take a half-written file for a whole one.
        shutil.rmtree(settings.STATIC_ROOT, ignore_errors=True)
        raise
