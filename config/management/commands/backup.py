from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from common.refusals import RefusedError
from config.backups import back_up


class Command(BaseCommand):
    help = "Saves the database and the secret key in one archive. Classes can play meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path, metavar="FILE")

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        if archive.exists():
            raise CommandError(f"{archive} existe déjà : choisissez un autre nom.")
        try:
            back_up(archive)
        except RefusedError as problem:
            raise CommandError(f"La sauvegarde a échoué. {problem}") from None
        self.stdout.write(f"Sauvegarde écrite dans {archive}.")
