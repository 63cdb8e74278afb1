import logging
from contextlib import contextmanager

import pytest
from django.db import connection
from django.test import RequestFactory
from django.urls import resolve

from arena.models import Game
from arena.tests.classroom import (
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    url,
)
from config.server.logs import DiscreetFormatter

# SQLite reads a limit of one page as: no larger than now. PostgreSQL has no such limit, so a
# trigger raises its error for a full disk, in the middle of a closing.
FILL_AND_FREE = {
    "sqlite": (["VACUUM", "PRAGMA max_page_count = 1"], "PRAGMA max_page_count = 1000000000"),
    "postgresql": (
        [
            "CREATE FUNCTION no_room() RETURNS trigger AS 'BEGIN RAISE disk_full; END' "
            "LANGUAGE plpgsql",
            "CREATE TRIGGER no_room BEFORE INSERT ON arena_round EXECUTE FUNCTION no_room()",
        ],
        "DROP FUNCTION no_room CASCADE",
    ),
}


@contextmanager
def full_disk():
    fill, free = FILL_AND_FREE[connection.vendor]
    with connection.cursor() as cursor:
        for statement in fill:
            cursor.execute(statement)
        try:
            yield
        finally:
            cursor.execute(free)


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_gives_a_clear_page_then_the_same_form_goes_through():
    game = new_game(teams=1, is_solo=True)
    browser, address = pupil_browser(new_seat(game, "Inès")), url("play:decide", game)
    form = inputs_of(browser.get(address)) | {"action": "submit"}
    with full_disk():
        refused = browser.post(address, form)
    assert refused.status_code == 503 and "son disque est plein" in refused.text
    assert Game.objects.get().open_round == 1
    assert "Résultats du tour 1" in browser.post(address, form, follow=True).text


def test_a_log_line_holds_no_token_and_nothing_typed():
    path, name = "/partie/secrettoken/decider", "Léa"
    request = RequestFactory().get(path)
    request.resolver_match = resolve(path)
    try:
        raise ValueError(name)
    except ValueError as error:
        failure = (ValueError, error, error.__traceback__)
    record = logging.makeLogRecord(
        {"msg": f"Error: {path}", "request": request, "status_code": 500, "exc_info": failure}
    )
    line = DiscreetFormatter().format(record)
    assert line.startswith("500 GET /partie/<slug:slug>/decider") and line.endswith("ValueError")
    assert "secrettoken" not in line and name not in line
