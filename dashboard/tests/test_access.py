"""Every URL, tried by a standing cast."""

import pytest
from django.urls import URLResolver, get_resolver, reverse

from arena.tests.door import ROLES
from dashboard.tests.world import ADMIN_EMAIL, DOORS, World, undone

SIGN_IN_PAGES = ("/accounts/login/", "/join")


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
    wrong = []
    for name, door in DOORS.items():
        if door.who is None:
            continue
        with undone():
            address = reverse(name, args=door.arguments(world))
            for role in ROLES:
                with undone():
                    response = getattr(world.browser(role), door.method)(address)
                if response.status_code == 405 or is_turned_away(response) == (role in door.who):
                    wrong.append((name, role, response.status_code))
    assert wrong == []
