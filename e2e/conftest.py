import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.people import Person
from e2e.server import running_server

collect_ignore = ["integration"]  # `make integration` names that folder, and so runs it.

# The headless build of the same browser does the same work for little more than half the CPU.
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-gpu"]

# Generous: a page waits for its next poll, on a machine that may be busy.
expect.set_options(timeout=30_000)


def pytest_collection_modifyitems(items):
    """A journey races the pages' polls. One that needs its second try is listed, to be mended."""
    for item in items:
        if item.nodeid.startswith("e2e/") and "browser" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running_server(
        tmp_path_factory.mktemp("server"), ADMIN_EMAILS="admin@arena.example"
    ) as running:
        yield running
        assert "Traceback" not in running.log.read_text(), running.log.read_text()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)


@pytest.fixture
def person(browser, server):
    """Makes a `Person`. The test fails if any of them meets a console error."""
    people = []

    def arrive(**device):
        people.append(Person(browser, server.url, **device))
        return people[-1]

    yield arrive
    for each in people:
        each.context.close()
    assert [error for each in people for error in each.errors] == []


@pytest.fixture(scope="session")
def database_url():
    """PostgreSQL's, or "" on SQLite. A test that asks for it is run on both."""
    return os.environ.get("DATABASE_URL", "")
