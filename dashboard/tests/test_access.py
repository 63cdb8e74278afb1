"""Every URL, tried by a standing cast. Each `tests/doors.py` says who may enter its app's URLs."""

from functools import cached_property
from importlib import import_module
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from arena.tests import classroom
from arena.tests.door import ROLES
from licensing.models import Institution

ADMIN_EMAIL = "admin@rectorat.example"
SIGN_IN_PAGES = ("/accounts/login/", "/join")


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

    @cached_property
    def browsers(self):
        return {
            "anonymous": Client(),
            "teammate": classroom.pupil_browser(self.seat),
            "rival": classroom.pupil_browser(self.rival_seat),
            "outsider": classroom.pupil_browser(self.outsider_seat),
            "teacher": classroom.staff_browser(self.teacher),
            "other_teacher": classroom.staff_browser(self.other_teacher),
            "admin": classroom.staff_browser(self.admin),
        }


def url_names(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from url_names(pattern.url_patterns, inner)
        else:
            yield f"{namespace}{pattern.name}"


def test_every_url_says_who_may_enter():
    assert set(url_names(get_resolver().url_patterns)) == set(DOORS)


def is_turned_away(response):
    destination = response.get("Location", "").partition("?")[0]
    return response.status_code in (401, 403, 404) or destination in SIGN_IN_PAGES


@pytest.mark.django_db
def test_only_those_named_get_in(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    world = World()
    cookies = {role: world.browsers[role].cookies for role in ROLES}
    wrong = []
    for name, door in DOORS.items():
        if door.who is None:
            continue
        with transaction.atomic():
            address = reverse(name, args=door.arguments(world))
            for role in ROLES:
                client = Client()
                client.cookies.load({key: each.value for key, each in cookies[role].items()})
                with transaction.atomic():
                    response = getattr(client, door.method)(address)
                    transaction.set_rollback(True)
                if response.status_code == 405 or is_turned_away(response) == (role in door.who):
                    wrong.append((name, role, response.status_code))
            transaction.set_rollback(True)
    assert wrong == []
