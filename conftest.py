import time

import pytest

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


@pytest.fixture
def later(monkeypatch):
    """Moves on the clock that cookies and sessions read, by that many minutes."""

    def wait(minutes):
        then = time.time() + 60 * minutes
        monkeypatch.setattr(time, "time", lambda: then)

    return wait
