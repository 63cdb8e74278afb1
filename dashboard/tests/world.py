"""The standing cast, and every URL with who may enter it, from each `tests/access_rules.py`."""

from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from allauth.account.models import EmailAddress
from django.db import transaction
from django.test import Client
from django.urls import reverse

from arena.tests import classroom
from licensing.models import Institution

ROOT = Path(__file__).parents[2]
ADMIN_EMAIL = "admin@rectorat.example"
USUAL_VISITORS = ("anonymous", "teammate", "teacher", "admin")


def rule_modules():
    for path in sorted(ROOT.glob("[a-z]*/**/tests/access_rules.py")):
        yield import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))


ACCESS_RULES = {
    name: access for module in rule_modules() for name, access in module.ACCESS_RULES.items()
}


class World:
    """A game in round 2. `teammate` and `rival` play it; `outsider` plays another."""

    def __init__(self):
        self.school = Institution.objects.create(name="Lycée Colbert")
        self.teacher = classroom.new_teacher(institution=self.school, owns_installation=True)
        elsewhere = Institution.objects.create(name="Lycée Turgot")
        self.other_teacher = classroom.new_teacher("M. Roy", institution=elsewhere)
        self.admin = classroom.new_teacher("Admin", email=ADMIN_EMAIL)
        EmailAddress.objects.create(user=self.admin, email=ADMIN_EMAIL, verified=True, primary=True)
        self.game = classroom.new_game(self.teacher, level=3, seed="2a")
        self.seat = classroom.new_seat(self.game, "Léa")
        self.rival_seat = classroom.new_seat(self.game, "Sam")
        self.outsider_seat = classroom.new_seat(classroom.new_game(self.other_teacher), "Noé")
        classroom.close_rounds(self.game)
        self.browsers = {
            "anonymous": Client(),
            "teammate": classroom.pupil_browser(self.seat),
            "rival": classroom.pupil_browser(self.rival_seat),
            "outsider": classroom.pupil_browser(self.outsider_seat),
            "teacher": classroom.staff_browser(self.teacher),
            "other_teacher": classroom.staff_browser(self.other_teacher),
            "admin": classroom.staff_browser(self.admin),
        }

    def browser(self, role):
        """A copy, so that no visit changes the next one's cookies."""
        client = Client()
        client.cookies.load({key: each.value for key, each in self.browsers[role].cookies.items()})
        return client

    def pages(self):
        """Each URL that answers a GET: its name, its address, and a role that may enter."""
        for name, access in ACCESS_RULES.items():
            if access.who and access.method == "get":
                role = next(
                    (each for each in USUAL_VISITORS if each in access.who), min(access.who)
                )
                with undone():
                    yield name, reverse(name, args=access.arguments(self)), role


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
