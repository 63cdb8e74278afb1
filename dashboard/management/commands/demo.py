import json
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from arena.games.identity.codes import spaced
from common.refusals import RefusedError
from dashboard.demo.world import build_demo


class Command(BaseCommand):
    help = _("Crée la démonstration, et indique comment s’y connecter.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help=_("affiche du JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        try:
            demo = build_demo()
        except RefusedError as refusal:
            raise CommandError(refusal) from None
        if options["json"]:
            self.stdout.write(json.dumps(demo))
            return
        teacher, admin, cohort = demo["teacher"], demo["org_admin"], demo["cohort"]
        lines = {
            _("Enseignant"): teacher["email"],
            _("Mot de passe"): teacher["password"],
            _("Code de partie"): spaced(demo["game_code"]),
            _("Code du concours"): spaced(demo["championship_code"]),
            _("Établissement"): f"{admin['email']} ({admin['password']})",
            _("Cohorte"): _("%(invitation)s (animateur : %(animator)s)") % cohort,
        }
        for label, value in lines.items():
            self.stdout.write(
                _("%(label)s : %(result)s") % {"label": label.ljust(16), "result": value}
            )
