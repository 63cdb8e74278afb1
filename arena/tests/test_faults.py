import logging

import pytest
from django.db import connection
from django.test import RequestFactory
from django.urls import resolve

from arena.models import Game
from arena.operations.logs import DiscreetFormatter
from arena.tests.classroom import (
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    url,
)


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_gives_a_clear_page_then_the_same_form_goes_through():
    if connection.vendor != "sqlite":
        pytest.skip("e2e/test_hosting.py stops PostgreSQL instead")
    game = new_game(teams=1, is_solo=True)
    browser, address = pupil_browser(new_seat(game, "Inès")), url("play:decide", game)
    form = inputs_of(browser.get(address)) | {"action": "submit"}
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # SQLite reads it as: no larger than now.
        try:
            refused = browser.post(address, form)
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")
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
