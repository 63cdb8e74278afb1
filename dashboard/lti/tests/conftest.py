from functools import cache

import pytest
from pylti1p3 import dynamic_registration

from arena.tests import classroom
from dashboard.lti.teachers import link_teacher
from dashboard.lti.tests.moodle import Moodle
from licensing.models import Institution

first_pair = cache(dynamic_registration.generate_key_pair)


@pytest.fixture
def moodle(settings):
    settings.ARENA_LTI_PRIVATE_HOSTS = ["127.0.0.1"]
    running = Moodle()
    yield running
    running.close()


@pytest.fixture
def school(db, monkeypatch):
    monkeypatch.setattr(dynamic_registration, "generate_key_pair", first_pair)
    return Institution.objects.create(name="IAE de Lille")


@pytest.fixture
def platform(school, moodle):
    return school.platforms.create(**moodle.settings())


@pytest.fixture
def teacher(platform):
    user = classroom.new_teacher(institution=platform.institution)
    link_teacher(platform, "t", user)
    return user


@pytest.fixture
def game(teacher):
    return classroom.new_game(teacher)


@pytest.fixture
def link(game, platform):
    """The key of an activity that opens the game."""
    course = platform.courses.create(context_id="2", title="Gestion L2")
    return course.links.create(game=game, key="k").key
