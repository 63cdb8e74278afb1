from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from licensing.credentials import create_account, prove_address, random_password
from licensing.models import User
from licensing.roles import is_admin_address


class Command(BaseCommand):
    help = _(
        "Confirme une adresse d’ADMIN_EMAILS, et affiche le nouveau mot de passe de son compte."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=str.lower)

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        if not is_admin_address(email):
            raise CommandError(
                _("Ajoutez d’abord %(email)s à la variable ADMIN_EMAILS.") % {"email": email}
            )
        call_command("migrate", verbosity=0)  # This may be a new server's first command.
        user = User.objects.filter(email=email).first()
        password = random_password()
        prove_address(user or create_account(email, _("Administration"), None), password)
        self.stdout.write(_("Administrateur général : %(email)s") % {"email": email})
        self.stdout.write(_("Mot de passe           : %(password)s") % {"password": password})
