"""The stored game: time, the ledger, closing, and teammates who act at once."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from arena.games.rounds.postings import accounts_by_round
from arena.games.rounds.undoing import erase_game
from arena.games.seats.teams import add_team
from arena.models import Seat
from arena.scenarios.minuit import live
from arena.scenarios.minuit.demo import open_demo_game
from arena.scenarios.minuit.manifest import parameters
from arena.scenarios.minuit.models import Day, LiveAgency
from arena.scenarios.minuit.rules import books, city, poach_duel, troupe, work
from arena.scenarios.minuit.tests.agencies import agency_of, attack, new_game
from arena.scenarios.minuit.tests.stagehands import refused
from arena.scenarios.minuit.today import controls_of
from arena.tests import classroom
from common.refusals import RefusedError
from competition.models import Scoring

pytestmark = pytest.mark.django_db


def any_move(seat):
    live.play(seat, lambda now, agency: troupe.set_pay(now, agency, 1))


def wait(game_hours):
    Day.objects.update(since=F("since") - timedelta(seconds=50 * game_hours))


def hours_worked(seat):
    return len(agency_of(seat).hourly)


def ledger(team):
    accounts = accounts_by_round(team)
    return accounts[max(accounts)].balances


def test_the_clock_waits_for_a_first_move_then_runs_to_midnight():
    seat = classroom.new_seat(new_game(), "Léa")
    assert hours_worked(seat) == 0 and Day.objects.get().since is None
    any_move(seat)
    wait(5)
    assert hours_worked(seat) == 5
    wait(500)
    assert (hours_worked(seat), Day.objects.get().world["hour"]) == (24, 24)


def test_a_pause_stops_time_and_new_moves():
    seat = classroom.new_seat(new_game(), "Léa")
    any_move(seat)
    wait(2)
    live.set_paused(seat.game_id, True)
    wait(9)
    with refused("en pause"):
        any_move(seat)
    live.set_paused(seat.game_id, False)
    wait(1)
    assert hours_worked(seat) == 3


def test_two_clicks_skip_once():
    seat = classroom.new_seat(new_game(), "Léa")
    for _ in range(2):
        live.skip_hours(seat.game_id, 0, 4)
    assert hours_worked(seat) == 4


def test_a_whole_game_keeps_the_books_and_is_scored():
    game = new_game(bots=3)
    seat = classroom.new_seat(game, "Léa")
    live.play(seat, lambda now, agency: city.build(now, agency, 3, "theatre"))
    late_team = add_team(game.pk)
    live.skip_hours(game.pk, 0, 4)
    live.play(seat, work.collect)
    assert ledger(seat.team)["512"] == 100 * books.cash(agency_of(seat))
    classroom.close_rounds(game, 4)
    for team in game.teams.all():
        final = team.turns.get(number=5).opening["balances"]
        assert ledger(team) == {account: amount for account, amount in final.items() if amount}
        for number, accounts in list(accounts_by_round(team).items())[1:]:
            sales = -sum(accounts.movements.get(account, 0) for account in ("7061", "7062"))
            assert team.turns.get(number=number).facts["revenue"] == sales > 0
    assert late_team.turns.get(number=1).facts["troupe_hours"] == 8 * 24
    assert Scoring.objects.count() == 4 and not LiveAgency.objects.exists()
    with refused("terminée"):
        any_move(seat)
    erase_game(game.pk)
    assert not Day.objects.exists()


@pytest.mark.parametrize(("skill", "gap"), [("left_out", 0), ("counted", 5_000_000)])
def test_prizes_for_skill_stay_out_of_the_ipg_unless_the_teacher_counts_them(skill, gap):
    game = new_game(parameters=parameters() | {"chosen": {"skill": skill}}, bots=0)
    seat = classroom.new_seat(game, "Léa")
    live.play(seat, lambda now, agency: books.earn(now, agency, 50_000, "duels", "Prix") or "")
    classroom.close_rounds(game)
    lucky, other = (team.turns.get(number=1).measures for team in game.teams.all())
    assert {lucky[key] - other[key] for key in lucky} == {0, gap}


def test_only_hours_that_were_lived_count_against_a_defender():
    game = new_game(bots=0)
    controls = controls_of(game)
    controls.opens, controls.closes = 0, 24
    live.set_controls(controls)
    _, defender = attack(game)
    wait(10)
    classroom.close_rounds(game, 2)
    any_move(defender)
    wait(13)
    assert len(agency_of(defender).artists) == 8
    wait(1.5)
    assert len(agency_of(defender).artists) == 7


def test_forbidding_poaching_cancels_an_offer_and_refunds_it_in_the_ledger():
    game = new_game(bots=0)
    attacker, _ = attack(game)
    assert ledger(attacker.team)["6284"] > 0
    controls = controls_of(game)
    controls.allows_poaching = False
    live.set_controls(controls)
    assert ledger(attacker.team) == accounts_by_round(attacker.team)[0].balances
    with refused("désactivé"):
        live.play_in_town(
            attacker, lambda now, town: poach_duel.launch(now, town, "1", "2", 7, [4, 5, 6])
        )


@pytest.mark.django_db(transaction=True)
def test_two_teammates_cannot_spend_the_same_cash():
    game = new_game(teams=1)
    seats = [classroom.new_seat(game, name).pk for name in ("Léa", "Sam")]

    def build(seat_id, plot):
        try:
            seat = Seat.objects.get(pk=seat_id)
            return live.play(seat, lambda now, agency: city.build(now, agency, plot, "theatre"))
        except RefusedError as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(build, seats, (3, 5)))
    assert sorted("votre solde est de" in answer for answer in answers) == [False, True]
    assert 0 < ledger(game.teams.first())["512"] < 15_000_000


def test_the_demo_game_opens_once_and_not_when_disabled(settings):
    teacher = classroom.new_teacher()
    assert open_demo_game(teacher) == open_demo_game(teacher) == teacher.games.get()
    settings.ARENA_DISABLED_SCENARIOS = ["minuit"]
    assert open_demo_game(teacher) is None
