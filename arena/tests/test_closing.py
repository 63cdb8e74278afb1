from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from arena.engine.accounting.ledger import Entry, UnbalancedBooksError
from arena.extensions import Registry
from arena.games.rounds import closing
from arena.games.rounds.closing import close_round
from arena.games.rounds.deadlines import close_due_rounds
from arena.games.rounds.drafts import TooLateError, save_draft, submit_decision
from arena.games.rounds.postings import post_entries
from arena.models import Game, Posting, Round, Turn
from arena.tests.classroom import close_rounds, new_game, new_seat, stamp_of

pytestmark = pytest.mark.django_db

DECISION = {"price": 6490, "production": 4000, "marketing": 500_000, "borrowing": 2_000_000}


def played(seat, number):
    turn = Turn.objects.get(team=seat.team, number=number)
    return turn.source, turn.played


def test_a_team_that_did_not_submit_plays_its_draft_then_repeats_it_without_the_loan():
    game = new_game(level=3)
    lea, idle = new_seat(game, "Léa"), new_seat(game, "Sam")
    save_draft(lea, stamp_of(lea), DECISION)
    close_rounds(game, 2)
    assert played(lea, 1) == ("draft", DECISION)
    source, repeated = played(lea, 2)
    assert (source, repeated["price"], repeated["borrowing"]) == ("repeated", 6490, 0)
    assert played(idle, 1)[0] == "suggested"


def test_in_competition_a_draft_is_not_played():
    game = new_game(mode="competition")
    lea = new_seat(game, "Léa")
    save_draft(lea, stamp_of(lea), DECISION)
    close_rounds(game)
    assert played(lea, 1)[0] == "suggested"


def test_closing_twice_or_past_the_end_does_nothing():
    game = new_game(rounds=4)
    for number in (1, 1, 2, 3, 4, 4, 5):
        close_round(game.pk, number)
    closed = Round.objects.filter(closed_at__isnull=False).values_list("number", flat=True)
    assert list(closed) == [1, 2, 3, 4]
    assert Posting.objects.count() == 3 * (1 + 4)


def test_a_failing_step_publishes_nothing(monkeypatch):
    game, steps = new_game(), Registry()
    steps.add(1, lambda closed: 1 / 0)
    monkeypatch.setattr(closing, "CLOSING_STEPS", steps)
    with pytest.raises(ZeroDivisionError):
        close_round(game.pk, 1)
    assert Game.objects.get().open_round == 1
    assert not Posting.objects.filter(round_number=1).exists()
    assert Round.objects.get().public is None


def test_no_scenario_can_post_unbalanced_books():
    team = new_game().teams.first()
    with pytest.raises(UnbalancedBooksError):
        post_entries(1, [(team, [Entry(1, "OD", "Cadeau", (("512", 100), ("758", -99)))])])


def test_replay_agrees_then_finds_a_changed_price(capsys):
    game = new_game(level=6, vat=True)
    close_rounds(game, 5)
    call_command("replay", game.code.lower())
    assert capsys.readouterr().out.count("identique") == 5

    turn = Turn.objects.get(team__number=1, number=3)
    turn.played["price"] += 1
    turn.save()
    with pytest.raises(CommandError):
        call_command("replay", game.code)
    assert "Tour 3 : DIFFÉRENT" in capsys.readouterr().out

    game.rounds.filter(number=3).update(engine_version="0")
    call_command("replay", game.code)
    assert "autre version du moteur (0)" in capsys.readouterr().out


def together(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.django_db(transaction=True)
def test_submissions_clicks_and_the_deadline_race_and_lose_nothing():
    game = new_game(teams=3)
    seats = [new_seat(game, name) for name in ("Léa", "Sam", "Zoé")]

    def submission(seat, price):
        stamp = stamp_of(seat)

        def submit():
            try:
                submit_decision(seat, stamp, DECISION | {"price": price})
            except TooLateError:
                return False
            return True

        return submit

    for number in range(1, 6):
        Game.objects.update(deadline=timezone.now() - timedelta(seconds=1))
        clicks = [lambda number=number: close_round(game.pk, number)] * 2
        price = 7000 + number
        accepted = together(*(submission(s, price) for s in seats), *clicks, close_due_rounds)
        assert Game.objects.get().open_round == number + 1
        assert [played(seat, number)[1]["price"] == price for seat in seats] == accepted[:3]
        assert not Turn.objects.filter(number=number + 1, draft_version__gt=0).exists()
    call_command("replay", game.code)
