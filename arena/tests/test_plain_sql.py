"""The plain statements read what the ORM reads, on either database."""

from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.forms import model_to_dict

from arena.games.locking import lock_game
from arena.games.plain_sql import read_seat
from arena.games.rounds.drafts import submit_decision
from arena.games.rounds.undoing import reopen_round
from arena.models import Game, Seat
from arena.tests.classroom import close_rounds, new_game, new_seat, pupil_browser, stamp_of, url

pytestmark = pytest.mark.django_db


def typed_fields(row):
    return {name: (type(value), value) for name, value in model_to_dict(row).items()}


def test_a_seat_comes_with_its_game_team_and_open_turn(django_assert_num_queries):
    game = new_game()
    seat = new_seat(game, "Léa")
    close_rounds(game)
    submit_decision(seat, stamp_of(seat), {"price": 6150})
    Game.objects.update(deadline=datetime(2031, 3, 4, 9, 30, tzinfo=UTC), is_locked=True)
    with django_assert_num_queries(1):
        read = read_seat(seat.pk)
        turn = read.team.open_turn
        assert (turn.number, turn.draft, read.team.game) == (2, {"price": 6150}, game)
    with transaction.atomic():
        locked = lock_game(game.pk)
    for row in (read, read.game, read.team, turn, locked):
        assert typed_fields(row) == typed_fields(type(row).objects.get(pk=row.pk))


def test_a_seat_may_have_no_team_or_be_gone():
    seat = new_seat(new_game(), "Léa")
    Seat.objects.update(team=None)
    assert read_seat(seat.pk).team is None
    assert read_seat(seat.pk + 1) is None
    with pytest.raises(Game.DoesNotExist), transaction.atomic():
        lock_game(seat.game_id + 1)


def test_a_round_played_again_gives_the_next_decision_page_its_new_past():
    game = new_game()
    seat = new_seat(game, "Léa")
    browser, decide = pupil_browser(seat), url("play:decide", game)
    for price in (6150, 6730):
        reopen_round(game.pk, 1)
        plan = {"price": price, "production": 4000, "marketing": 500_000, "expected_sales": 4000}
        submit_decision(seat, stamp_of(seat), plan)
        close_rounds(game)
        assert f'value="{price // 100},{price % 100}"' in browser.get(decide).text
