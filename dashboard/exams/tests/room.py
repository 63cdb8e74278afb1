"""Exams and their students, on fixed seeds."""

from datetime import timedelta
from unittest.mock import patch

from django.db.models import F

from arena.economy.deciding.open_round import OpenRound
from arena.games.rounds.drafts import submit_decision
from arena.models import Seat
from dashboard.exams import setting
from dashboard.exams.models import Sitting
from dashboard.exams.sittings import start_sitting


def seeded(seed):
    return patch.object(setting, "new_seed", return_value=seed)


def opened_exam(game):
    with seeded(1):
        exam = setting.set_exam(game.pk)
    setting.open_exam(game.pk)
    exam.refresh_from_db()
    game.refresh_from_db()
    return exam


def start(seat, seed=7):
    with seeded(seed):
        return start_sitting(seat.game_id, seat.pk)


def play(sitting, rounds=1, **levers):
    """The suggested plan, with these levers changed."""
    for _ in range(rounds):
        seat = Seat.objects.get(game=sitting.game_id)
        open_round = OpenRound(seat.game, seat.game.teams.human().get())
        submit_decision(seat, open_round.new_stamp(), open_round.suggestion("") | levers)
    sitting.refresh_from_db()


def let_pass(minutes):
    Sitting.objects.update(usual_end=F("usual_end") - timedelta(minutes=minutes))
