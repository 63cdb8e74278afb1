import gc
import random
import secrets
import time

import pytest
from django.template.backends.jinja2 import Template
from django.test.signals import template_rendered

SEED_BYTES = 16
DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "server", "database_url"}


def pytest_addoption(parser):
    parser.addoption(
        "--database-only", action="store_true", help="run only the tests that use a database"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--database-only"):
        items[:] = [
            item
            for item in items
            if item.get_closest_marker("django_db") or DATABASE_FIXTURES & set(item.fixturenames)
        ]


def pytest_collection_finish():
    """As a web process does. The collector would otherwise keep walking every module and test."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _seeds_repeat(request, monkeypatch):
    """A test draws the same worlds and scripts at every run, even through a page."""
    draws, token_hex = random.Random(request.node.nodeid), secrets.token_hex

    def seed_or_token(nbytes=None):
        return draws.randbytes(SEED_BYTES).hex() if nbytes == SEED_BYTES else token_hex(nbytes)

    monkeypatch.setattr(secrets, "token_hex", seed_or_token)


@pytest.fixture
def later(monkeypatch):
    """Moves on the clock that cookies and sessions read, by that many minutes."""

    def wait(minutes):
        then = time.time() + 60 * minutes
        monkeypatch.setattr(time, "time", lambda: then)

    return wait


@pytest.fixture(autouse=True, scope="session")
def _responses_keep_their_context():
    """The test client fills `response.context` from a signal that Jinja's backend does not send."""
    render = Template.render

    def announce_and_render(template, context=None, request=None):
        template_rendered.send(sender=template, template=template.template, context=context or {})
        return render(template, context, request)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "render", announce_and_render)
        yield
