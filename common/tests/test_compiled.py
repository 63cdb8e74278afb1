import pytest
from django.db import connection
from django.db.models import F

from arena.models import Seat, Turn
from arena.tests.classroom import close_rounds, new_game, new_seat
from common.db.compiled import compiled, compiled_update

pytestmark = pytest.mark.django_db


def past_facts(team_id, before):
    return Turn.objects.filter(team_id=team_id, number__lt=before).values_list("number", "facts")


def active_seats(game_id):
    return Seat.objects.filter(game_id=game_id, status="active").select_related("game", "team")


def test_a_compiled_query_gives_what_the_orm_gives_for_any_arguments():
    games = [new_game(), new_game()]
    fast_facts, fast_seats = compiled(past_facts), compiled(active_seats)
    for played, game in enumerate(games, 1):
        seat = new_seat(game, "Léa")
        close_rounds(game, played)
        for before in (1, 2, 3):
            assert fast_facts(seat.team_id, before) == list(past_facts(seat.team_id, before))
        assert [(s, s.team, s.game.open_round) for s in fast_seats(game.pk)] == [
            (seat, seat.team, played + 1)
        ]


def test_arithmetic_on_an_argument_is_refused_rather_than_frozen():
    with pytest.raises(TypeError, match="unchanged"):
        compiled(lambda number: Turn.objects.filter(number=number - 1))(3)


def test_a_compiled_update_changes_only_the_rows_that_it_names():
    game = new_game()
    seats = [new_seat(game, name) for name in ("Léa", "Sam", "Zoé")]
    raise_version = compiled_update(
        lambda pk, step: (Seat.objects.filter(pk=pk), {"key_version": F("key_version") + step})
    )
    raise_version(seats[0].pk, 2)
    raise_version(seats[2].pk, 5)
    raised = zip(seats, game.seats.all(), strict=True)
    assert [new.key_version - old.key_version for old, new in raised] == [2, 0, 5]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite keeps every plan by itself")
def test_postgresql_keeps_the_plans_of_compiled_queries_and_of_no_others():
    def plans():
        with connection.cursor() as cursor:
            cursor.execute("SELECT statement FROM pg_prepared_statements")
            return {statement for (statement,) in cursor.fetchall()}

    def by_author(number):
        return Turn.objects.filter(number=number).values_list("draft_page", "author")

    before = plans()
    list(by_author(1))
    assert plans() == before
    for number in (1, 2, 3):
        compiled(by_author)(number)
    [kept] = plans() - before
    assert "draft_page" in kept
