"""Every URL, tried by a standing cast."""

from urllib.parse import urlsplit

import pytest
from django.conf import settings as django_settings
from django.db import connection
from django.urls import URLResolver, get_resolver, resolve, reverse

from common.tests.access import ROLES
from dashboard.tests.forms import forms_of
from dashboard.tests.world import ACCESS_RULES, ADMIN_EMAIL, World, undone

SIGN_IN_PAGES = ("/accounts/login/", "/join")
# The walk must fill in at least these forms well enough for them to do something.
MAKERS = {"teacher:new_game", "teacher:duplicate", "editor:copy", "org:staff", "play:decide"}
MAKERS |= {"cohorts:admin", "cohorts:renew_link", "championship:reissue"}


def url_names(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from url_names(pattern.url_patterns, inner)
        else:
            yield f"{namespace}{pattern.name}"


def test_every_url_says_who_may_enter():
    assert set(url_names(get_resolver().url_patterns)) == set(ACCESS_RULES)


def is_turned_away(response):
    destination = response.get("Location", "").partition("?")[0]
    return response.status_code in (401, 403, 404) or destination in SIGN_IN_PAGES


@pytest.mark.django_db
def test_only_those_named_get_in(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    world = World()
    wrong = []
    for name, access in ACCESS_RULES.items():
        if access.who is None:
            continue
        with undone():
            address = reverse(name, args=access.arguments(world))
            for role in ROLES:
                with undone():
                    response = getattr(world.browser(role), access.method)(address)
                if response.status_code == 405 or is_turned_away(response) == (role in access.who):
                    wrong.append((name, role, response.status_code))
    assert wrong == []


def everything_stored():
    """Throttles aside, which count each failure."""
    tables = set(connection.introspection.table_names())
    with connection.cursor() as cursor:

        def rows_of(table):
            cursor.execute(f'SELECT * FROM "{table}"')
            return sorted(map(repr, cursor.fetchall()))

        counted = {django_settings.CACHES["default"]["LOCATION"], "arena_receipt"}
        return {table: rows_of(table) for table in tables - counted}


def every_form(world):
    """Each button of each page, then each URL that only takes a POST: who sends what, and where."""
    for _, address, role in world.pages():
        for form in forms_of(world.browser(role).get(address, follow=True)):
            for target, added in form.buttons if form.method == "post" else []:
                yield role, target, form.values | added
    for name, access in ACCESS_RULES.items():
        if access.who and access.method == "post":
            with undone():
                address = reverse(name, args=access.arguments(world))
                yield min(access.who), address, {"csrfmiddlewaretoken": "drawn once"}


@pytest.mark.django_db
def test_a_form_sent_twice_does_its_work_once(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    world = World()
    tried, worked, wrong = set(), set(), []
    for role, target, values in every_form(world):
        view = resolve(urlsplit(target).path).view_name
        if (kind := (view, *values, values.get("action"), values.get("move"))) in tried:
            continue
        tried.add(kind)
        if view == "admin:demo":  # It plays whole games, for seconds.
            continue
        with undone():
            before = everything_stored() if view in MAKERS else None
            first = world.browser(role).post(target, values)
            after = everything_stored()
            second = world.browser(role).post(target, values)
            outcomes = [(each.status_code, each.get("Location")) for each in (first, second)]
            if everything_stored() != after or outcomes[0] != outcomes[1]:
                wrong.append((view, *outcomes))
        if before and after != before:
            worked.add(view)
    assert wrong == []
    assert worked == MAKERS
