import itertools
import logging
import os
import signal

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from arena.games.closing import close_round
from arena.games.drafts import submit_decision
from arena.models import Game, Posting, Round, Turn
from arena.operations.logs import DiscreetFormatter
from arena.tests.classroom import (
    close_rounds,
    inputs_of,
    new_game,
    new_seat,
    pupil_browser,
    stamp_of,
    url,
)

KILLS = 20


def close_and_die(game_id, number, statements):
    """Close a round in another process, which is killed outright after so many SQL statements."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    counter = itertools.count(1)

    def execute_then_die(execute, *query):
        result = execute(*query)
        if next(counter) == statements:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    try:
        with connection.execute_wrapper(execute_then_die):
            close_round(game_id, number)
    finally:
        os._exit(0)


@pytest.mark.django_db(transaction=True)
def test_a_process_killed_while_closing_leaves_the_round_untouched():
    game = new_game(teams=3, level=4)
    lea = new_seat(game, "Léa")
    close_rounds(game)
    with CaptureQueriesContext(connection) as whole_close:
        close_round(game.pk, 2)
    sent = [query["sql"] for query in whole_close]
    statements = sent.index("COMMIT") - 1
    submit_decision(lea, stamp_of(lea), {"price": 6490, "production": 4000})

    def stored():
        return [list(model.objects.values()) for model in (Game, Round, Turn, Posting)]

    before = stored()
    for kill in range(1, KILLS + 1):
        assert close_and_die(game.pk, 3, max(1, kill * statements // KILLS)) == -signal.SIGKILL
        assert stored() == before
    close_round(game.pk, 3)
    assert lea.team.turns.get(number=3).played["price"] == 6490
    call_command("replay", game.code)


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
