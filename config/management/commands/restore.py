from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from config.backups import restore


class Command(BaseCommand):
    help = _(
        "Remplace toutes les données par celles d’une sauvegarde, après avoir copié les "
        "données actuelles à côté de la base."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("archive", type=Path, metavar=_("FICHIER"))

    def handle(self, *args: Any, archive: Path, **options: Any) -> None:
        if not archive.is_file():
            raise CommandError(_("Le fichier %(archive)s est introuvable.") % {"archive": archive})
        replaced = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.zip"
        try:
            restore(archive, keeping=replaced)
        except RefusedError as problem:
            raise CommandError(
                _("Rien n’a été restauré. %(problem)s") % {"problem": problem}
            ) from None
        connection.close()
        call_command("migrate", verbosity=0)
        self.stdout.write(
            _("Données restaurées. Les précédentes sont dans %(replaced)s.")
            % {"replaced": replaced}
        )
        self.stdout.write(_("Redémarrez le serveur s’il est en marche."))
