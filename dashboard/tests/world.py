"""The standing cast, and every URL with who may enter it, from each app's `tests/doors*.py`."""

from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import reverse

from arena.tests import classroom
from licensing.models import Institution

ADMIN_EMAIL = "admin@rectorat.example"
USUAL_VISITORS = ("anonymous", "teammate", "teacher", "admin")


def door_modules():
    for app in apps.get_app_configs():
        if "site-packages" not in app.path:
            for path in sorted(Path(app.path).glob("tests/doors*.py")):
                yield import_module(f"{app.name}.tests.{path.stem}")


DOORS = {name: door for module in door_modules() for name, door in module.DOORS.items()}


class World:
    """A game in round 2. `teammate` and `rival` play it; `outsider` plays another."""

    def __init__(self):
        self.school = Institution.objects.create(name="Lycée Colbert")
        self.teacher = classroom.new_teacher(institution=self.school)
        elsewhere = Institution.objects.create(name="Lycée Turgot")
        self.other_teacher = classroom.new_teacher("M. Roy", institution=elsewhere)
        self.admin = classroom.new_teacher("Admin", email=ADMIN_EMAIL)
        EmailAddress.objects.create(user=self.admin, email=ADMIN_EMAIL, verified=True, primary=True)
        self.game = classroom.new_game(self.teacher, level=3)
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
        for name, door in DOORS.items():
            if door.who and door.method == "get":
                role = next((each for each in USUAL_VISITORS if each in door.who), min(door.who))
                with undone():
                    yield name, reverse(name, args=door.arguments(self)), role


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
