from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from licensing.credentials import create_account, prove_address, random_password
from licensing.models import User
from licensing.roles import is_admin_address


class Command(BaseCommand):
    help = "Proves an address of ADMIN_EMAILS, and prints its account's new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", type=str.lower)

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        if not is_admin_address(email):
            raise CommandError(f"Ajoutez d’abord {email} à la variable ADMIN_EMAILS.")
        call_command("migrate", verbosity=0)  # This may be a new server's first command.
        user = User.objects.filter(email=email).first()
        password = random_password()
        prove_address(user or create_account(email, "Administration", None), password)
        self.stdout.write(f"Administrateur général : {email}")
        self.stdout.write(f"Mot de passe           : {password}")
