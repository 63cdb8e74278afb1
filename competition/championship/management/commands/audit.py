from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from competition.championship.audit.check import check, read_record
from competition.championship.audit.findings import AuditError

MAX_MEGABYTES = 200


class Command(BaseCommand):
    help = "Checks a championship's audit file, or its draw file, with no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            record = read_record(_read(file))
            self._say(f"Concours « {record.title} »")
            self._say("Comparez ces empreintes à celles publiées pendant les inscriptions.")
            self._say(f"  Tirages  {record.fingerprints.draws}")
            self._say(f"  Parties  {record.fingerprints.games}")
            self._say(f"  Scénario {record.fingerprints.scenario}")
            for withdrawal in record.withdrawals:
                self._say(f"Équipe retirée par l’organisateur : {withdrawal.team}.")
            for proven in check(record):
                self._say(proven)
        except AuditError as error:
            raise CommandError(f"FICHIER REJETÉ. {_printable(str(error))}") from None
        self._say("Tout est conforme." if record.games else "Les tirages sont conformes.")

    def _say(self, line: str) -> None:
        self.stdout.write(_printable(line))


def _read(file: Path) -> bytes:
    try:
        if file.stat().st_size > MAX_MEGABYTES * 10**6:
            raise AuditError(f"Un fichier d’audit pèse moins de {MAX_MEGABYTES} Mo.")
        return file.read_bytes()
    except OSError:
        raise CommandError(f"Impossible de lire « {file} » : vérifiez ce chemin.") from None


def _printable(line: str) -> str:
    """A name in the file must not add a line of its own to the verdict."""
    return "".join(each if each.isprintable() else " " for each in line)
