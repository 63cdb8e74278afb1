import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from common.numbers import NO_BREAK_SPACE
from competition.championship.audit.check import check
from competition.championship.audit.findings import AuditError, require
from competition.championship.audit.reading import read_record
from competition.championship.audit.record import Record
from competition.ipg import DIMENSIONS

MAX_MEGABYTES = 200


class Command(BaseCommand):
    help = "Checks a championship's audit file, or its draw file, with no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--digest", help="the digest published with the podium, which the file must have"
        )

    def handle(self, *args: Any, file: Path, digest: str | None, **options: Any) -> None:
        try:
            record = _read(file)
            if digest is not None:
                _compare(record, "".join(digest.lower().split()))
            for line in chain(_claims(record), check(record, is_sealed=digest is not None)):
                self.stdout.write(_printable(line))
        except AuditError as error:
            raise CommandError(f"FICHIER REJETÉ. {_printable(str(error))}") from None


def _compare(record: Record, published: str) -> None:
    """A slip in the command is no finding against the file."""
    if not re.fullmatch("[0-9a-f]{64}", published):
        raise CommandError(
            "Recopiez l’empreinte en entier\u00a0: elle compte 64 signes, de 0 à 9 et de a à f."
        )
    if not record.games:
        raise CommandError(
            "Ce fichier ne contient que les tirages. L’empreinte du podium est celle du fichier "
            "d’audit."
        )
    if published in record.fingerprints.model_dump().values():
        raise CommandError(
            "Cette empreinte date des inscriptions. Donnez celle du fichier d’audit, publiée sous "
            "le podium."
        )
    require(
        published == record.digest,
        f"Son empreinte n’est pas celle que vous avez donnée, mais {record.digest}. Si vous avez "
        "bien recopié celle du podium, son contenu diffère de celui qui a été publié.",
    )


def _claims(record: Record) -> Iterator[str]:
    """What no file can prove of itself."""
    yield f"Concours « {record.title} »"
    yield "À comparer avec la page publique du concours, notée pendant les inscriptions :"
    yield f"  Tirages   {record.fingerprints.draws}"
    yield f"  Parties   {record.fingerprints.games}"
    yield f"  Scénario  {record.fingerprints.scenario}"
    yield f"  Groupes de {record.group_size} équipes au plus"
    if games := record.games:
        weights = (f"{each.label} {games.weights.get(each.key, 0):g}" for each in DIMENSIONS)
        yield f"  Niveau {games.level}, {games.rounds} tours par étape"
        yield f"  Poids de l’IPG : {', '.join(weights)}"
        yield "À comparer avec l’empreinte publiée sous le podium, qui scelle tout le reste :"
        yield f"  Fichier   {record.digest}"
    for withdrawal in record.withdrawals:
        yield f"Équipe retirée par l’organisateur : {withdrawal.team}."


def _read(file: Path) -> Record:
    try:
        if file.stat().st_size > MAX_MEGABYTES * 10**6:
            raise AuditError(f"Un fichier d’audit pèse moins de {MAX_MEGABYTES} Mo.")
        with file.open("rb") as opened:
            return read_record(opened)
    except OSError:
        raise CommandError(f"Impossible de lire « {file} » : vérifiez ce chemin.") from None


def _printable(line: str) -> str:
    """A name in the file must not add a line of its own to the verdict."""
    return "".join(each if each.isprintable() or each == NO_BREAK_SPACE else " " for each in line)
