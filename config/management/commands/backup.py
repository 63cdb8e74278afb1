from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from config.backups import back_up


class Command(BaseCommand):
    help = _(
        "Sauvegarde la base de données et la clé secrète dans une archive. Les classes "
        "peuvent jouer pendant ce temps."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path, metavar=_("FICHIER"))

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        if archive.exists():
            raise CommandError(
                _("%(archive)s existe déjà : choisissez un autre nom.") % {"archive": archive}
            )
        try:
            back_up(archive)
        except RefusedError as problem:
            raise CommandError(
                _("La sauvegarde a échoué. %(problem)s") % {"problem": problem}
            ) from None
        self.stdout.write(_("Sauvegarde écrite dans %(archive)s.") % {"archive": archive})
