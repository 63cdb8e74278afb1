import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from common.numbers import NO_BREAK_SPACE
from competition.championship.audit.check import check
from competition.championship.audit.findings import AuditError, require
from competition.championship.audit.reading import read_record
from competition.championship.audit.record import AuditRecord
from competition.ipg import DIMENSIONS

MAX_MEGABYTES = 200


class Command(BaseCommand):
    help = _(
        "Vérifie le fichier d’audit d’un concours, ou celui de ses tirages, sans base de données."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar=_("FICHIER"))
        parser.add_argument(
            "--digest", help=_("l’empreinte publiée avec le podium, que le fichier doit avoir")
        )

    def handle(self, *args: Any, file: Path, digest: str | None, **options: Any) -> None:
        try:
            record = _read(file)
            if digest is not None:
                _compare(record, "".join(digest.lower().split()))
            for line in chain(_claims(record), check(record, is_sealed=digest is not None)):
                self.stdout.write(_printable(line))
        except AuditError as error:
            raise CommandError(
                _("FICHIER REJETÉ. %(error)s") % {"error": _printable(str(error))}
            ) from None


def _compare(record: AuditRecord, published: str) -> None:
    """A slip in the command is no finding against the file."""
    if not re.fullmatch("[0-9a-f]{64}", published):
        raise CommandError(
            _("Recopiez l’empreinte en entier\u00a0: elle compte 64 signes, de 0 à 9 et de a à f.")
        )
    if not record.games:
        raise CommandError(
            _(
                "Ce fichier ne contient que les tirages. L’empreinte du podium est celle du "
                "fichier d’audit."
            )
        )
    if published in record.fingerprints.model_dump().values():
        raise CommandError(
            _(
                "Cette empreinte date des inscriptions. Donnez celle du fichier d’audit, publiée "
                "sous le podium."
            )
        )
    require(
        published == record.digest,
        _(
            "Son empreinte n’est pas celle que vous avez donnée, mais %(digest)s. Si vous avez "
            "bien recopié celle du podium, son contenu diffère de celui qui a été publié."
        )
        % {"digest": record.digest},
    )


def _claims(record: AuditRecord) -> Iterator[str]:
    """What no file can prove of itself."""
    yield _("Concours «\u00a0%(record)s\u00a0»") % {"record": record.title}
    yield _("À comparer avec la page publique du concours, notée pendant les inscriptions\u00a0:")
    yield "  " + _("Tirages   %(draws)s") % {"draws": record.fingerprints.draws}
    yield "  " + _("Parties   %(games)s") % {"games": record.fingerprints.games}
    yield "  " + _("Scénario  %(scenario)s") % {"scenario": record.fingerprints.scenario}
    yield "  " + _("Groupes de %(group_size)s équipes au plus") % {"group_size": record.group_size}
    if games := record.games:
        weights = (f"{each.label} {games.weights.get(each.key, 0):g}" for each in DIMENSIONS)
        yield "  " + _("Niveau %(level)s, %(rounds)s tours par étape") % {
            "level": games.level,
            "rounds": games.rounds,
        }
        yield "  " + _("Poids de l’IPG\u00a0: %(weights)s") % {"weights": ", ".join(weights)}
        yield _(
            "À comparer avec l’empreinte publiée sous le podium, qui scelle tout le reste\u00a0:"
        )
        yield "  " + _("Fichier   %(digest)s") % {"digest": record.digest}
    for withdrawal in record.withdrawals:
        yield _("Équipe retirée par l’organisateur\u00a0: %(team)s.") % {"team": withdrawal.team}


def _read(file: Path) -> AuditRecord:
    try:
        if file.stat().st_size > MAX_MEGABYTES * 10**6:
            raise AuditError(
                _("Un fichier d’audit pèse moins de %(max_megabytes)s Mo.")
                % {"max_megabytes": MAX_MEGABYTES}
            )
        with file.open("rb") as opened:
            return read_record(opened)
    except OSError:
        raise CommandError(
            _("Impossible de lire «\u00a0%(file)s\u00a0»\u00a0: vérifiez ce chemin.")
            % {"file": file}
        ) from None


def _printable(line: str) -> str:
    """A name in the file must not add a line of its own to the verdict."""
    return "".join(each if each.isprintable() or each == NO_BREAK_SPACE else " " for each in line)
