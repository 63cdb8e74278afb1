from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.validators import URLValidator
from django.utils.translation import gettext as _

from common.refusals import RefusedError
from pedagogy.episodes.cohorts import create_cohort


class Command(BaseCommand):
    help = _("Crée une cohorte, et affiche son invitation et le lien de son animateur.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("url", help=_("l’adresse du site, par exemple https://arena.example"))
        parser.add_argument("--places", type=int, help=_("le nombre de managers invités"))

    def handle(self, *args: Any, name: str, url: str, places: int | None, **options: Any) -> None:
        try:
            URLValidator(["http", "https"])(url)
        except ValidationError:
            raise CommandError(
                _("« %(url)s » n’est pas l’adresse d’un site. Exemple : https://arena.example")
                % {"url": url}
            ) from None
        site = "{0.scheme}://{0.netloc}".format(urlsplit(url))
        call_command("migrate", verbosity=0)
        try:
            links = create_cohort(name, places=places)
        except RefusedError as refusal:
            raise CommandError(refusal) from None
        self.stdout.write(_("Cohorte « %(cohort)s » créée.") % {"cohort": links.cohort.name})
        self.stdout.write(
            _("Invitation, à envoyer aux managers : %(site)s%(invitation)s")
            % {"site": site, "invitation": links.invitation}
        )
        self.stdout.write(
            _("Lien de l’animateur, pour lui seul : %(site)s%(animator)s")
            % {"site": site, "animator": links.animator}
        )
        self.stdout.write(_("Ce second lien est secret et ne sera plus affiché."))
