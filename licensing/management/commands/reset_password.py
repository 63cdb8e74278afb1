from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from licensing.credentials import random_password, reset_by_admin
from licensing.models import User
from licensing.roles import is_admin_address


class Command(BaseCommand):
    help = _(
        "Donne un nouveau mot de passe à un compte, le déconnecte partout et retire sa "
        "double authentification."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=str.lower)

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        if is_admin_address(email):
            raise CommandError(
                _("Pour l’administrateur général, lancez « prove_admin %(email)s ».")
                % {"email": email}
            )
        if not (user := User.objects.filter(email=email, is_active=True).first()):
            raise CommandError(_("Aucun compte ouvert n’a l’adresse %(email)s.") % {"email": email})
        reset_by_admin(user, password := random_password())
        self.stdout.write(_("Compte       : %(email)s") % {"email": email})
        self.stdout.write(_("Mot de passe : %(password)s") % {"password": password})
