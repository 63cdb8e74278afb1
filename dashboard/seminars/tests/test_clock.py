"""Whatever asks for it, a change of round is made in every market or in none."""

from datetime import timedelta

import pytest
from django.utils import timezone

from arena.extensions import CLOSING_DELAYS, CLOSING_STEPS
from arena.games.length import set_length
from arena.games.rounds.closing import close_round
from arena.games.rounds.deadlines import close_due_rounds, plan_deadlines, set_deadline
from arena.games.rounds.event_cards import deck_of, play_card, take_back_card
from arena.games.teaching import archive_game
from arena.models import Round, Turn
from arena.tests.classroom import inputs_of, staff_browser, url
from dashboard.seminars.tests import hall

pytestmark = pytest.mark.django_db


def column(seminar, field):
    return [getattr(market, field) for market in hall.markets(seminar)]


def frozen(market):
    turns = Turn.objects.filter(team__game=market, team__temperament="", number=1)
    return list(turns.order_by("team__number").values_list("is_frozen", flat=True))


def test_a_click_on_the_seminar_or_on_a_market_closes_and_reopens_them_all():
    seminar = hall.new_seminar()
    hall.arrive(seminar, "Ana Roy", "Hal Yon")
    first, second = hall.markets(seminar)
    teacher, live = staff_browser(first.teacher), url("seminars:live", seminar)
    back = inputs_of(teacher.get(live))["back"]
    for _ in range(2):
        assert teacher.post(url("teacher:close", first, 1), {"back": back}).url == live
    assert column(seminar, "open_round") == [2, 2]

    teacher.post(teacher.get(url("teacher:reopen", second, 1)).url, {"B": [2]})
    assert column(seminar, "open_round") == [1, 1]
    assert (frozen(first), frozen(second)) == ([True, True], [True, False])
    assert "Ailleurs, 1 équipe" not in teacher.get(url("teacher:game", second)).text
    assert "Ailleurs, 1 équipe" not in teacher.get(live).text

    closed = teacher.post(url("teacher:close", second, 1), {"back": "//elsewhere.example"})
    assert closed.url == url("teacher:results", second)
    assert column(seminar, "open_round") == [2, 2]
    assert "Ailleurs, 1 équipe" in teacher.get(url("teacher:game", second)).text

    teacher.post(url("seminars:reopen", seminar, 1))
    assert frozen(first) == frozen(second) == [False, False]
    assert column(seminar, "open_round") == [1, 1]


def test_a_deadline_closes_one_round_in_each_market():
    seminar = hall.new_seminar()
    second, now = hall.markets(seminar)[1], timezone.now()
    plan_deadlines(second.pk, {2: now + timedelta(days=30)}, "Europe/Paris")
    set_deadline(second.pk, 1, now - timedelta(seconds=1))
    close_due_rounds()
    assert column(seminar, "open_round") == [2, 2]
    assert column(seminar, "deadline") == [now + timedelta(days=30)] * 2
    assert [market.log.count() for market in hall.markets(seminar)] == [1, 1]
    set_length(second.pk, 1)
    archive_game(second.pk, is_archived=True)
    assert column(seminar, "is_finished") == column(seminar, "is_archived") == [True, True]


def test_no_market_closes_if_one_cannot(monkeypatch):
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    monkeypatch.setattr(CLOSING_STEPS, "_ranked", [(0, lambda closed: 1 / (closed.game != second))])
    with pytest.raises(ZeroDivisionError):
        close_round(first.pk, 1)
    assert column(seminar, "open_round") == [1, 1]


def test_in_competition_extra_time_in_one_market_holds_them_all(monkeypatch):
    seminar = hall.new_seminar(mode="competition")
    first, second = hall.markets(seminar)
    owed = [(0, lambda game: timedelta(hours=game == second))]
    monkeypatch.setattr(CLOSING_DELAYS, "_ranked", owed)
    close_round(first.pk, 1)
    (until,) = set(column(seminar, "held_until"))
    assert until and column(seminar, "open_round") == [1, 1]


def test_markets_keep_one_world_and_the_same_draws_after_practice():
    seminar = hall.new_seminar(practice=True, world="new")
    first, second = hall.markets(seminar)
    assert first.world and first.world == second.world
    staff_browser(first.teacher).post(url("teacher:start", second))
    (seed,) = set(column(seminar, "secret_seed"))
    assert seed != "2a" and column(seminar, "in_practice") == [False, False]


def test_a_market_card_strikes_every_market_and_a_team_card_one_team():
    seminar = hall.new_seminar()
    first, second = hall.markets(seminar)
    by_scope = {event.scope: key for key, event in deck_of(first).items()}
    everywhere, on_a_team = [by_scope["market"], None], [by_scope["company"], "1"]

    def cards():
        return [Round.objects.get(game=each, number=1).cards for each in (first, second)]

    play_card(second.pk, 1, *everywhere)
    play_card(second.pk, 1, *on_a_team)
    assert cards() == [[everywhere], [everywhere, on_a_team]]
    take_back_card(first.pk, 1, *everywhere)
    assert cards() == [[], [on_a_team]]
