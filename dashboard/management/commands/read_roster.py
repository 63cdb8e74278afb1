from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from dashboard.teacher.rosters.reading import read_roster
from dashboard.teacher.rosters.tables import MAX_BYTES


class Command(BaseCommand):
    help = _(
        "Affiche les élèves qu’un import cocherait d’abord, un par ligne, dans l’ordre du fichier."
    )
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", type=Path, metavar=_("FICHIER"), help=_("texte, CSV, .xlsx, .xls ou .ods")
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as stream:
                roster = read_roster(stream.read(MAX_BYTES + 1))
        except OSError as error:
            raise CommandError(
                _("Impossible de lire %(file)s (%(strerror)s).")
                % {"file": file, "strerror": error.strerror}
            ) from error
        except RefusedError as refusal:
            raise CommandError(refusal) from refusal
        for pupil in roster.pupils:
            self.stdout.write(pupil.name)
        for line in roster.lines:
            if line.doubt:
                self.stderr.write(
                    _("Ligne %(number)s ignorée\u00a0: %(reason)s.")
                    % {"number": line.number, "reason": line.reason}
                )
