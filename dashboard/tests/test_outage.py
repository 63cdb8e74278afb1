import pytest
from django.db import OperationalError, connection

from dashboard.tests.world import ADMIN_EMAIL, World


def refuse(*query):
    raise OperationalError("the database system is starting up")


@pytest.mark.django_db
def test_every_page_that_needs_the_database_says_that_it_is_away(settings):
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    world, explained, failed = World(), set(), set()
    for name, address, role in world.pages():
        browser = world.browser(role)
        browser.raise_request_exception = False
        with connection.execute_wrapper(refuse):
            reply = browser.get(address)
        if reply.status_code == 503 and "Le service est interrompu" in reply.text:
            explained.add(name)
        elif reply.status_code >= 400:
            failed.add(name)
    assert not failed and {"play:decide", "teacher:game"} <= explained
