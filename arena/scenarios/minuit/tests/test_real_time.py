"""Homework at the real-time pace, from a Friday evening to a Tuesday, over a change of clocks."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from arena.games.rounds.deadlines import close_due_rounds, plan_deadlines
from arena.scenarios.minuit import live
from arena.scenarios.minuit.rules import troupe
from arena.scenarios.minuit.tests.agencies import attack, new_game
from arena.scenarios.minuit.today import controls_of
from arena.scenarios.minuit.web.screens import hours_left

pytestmark = pytest.mark.django_db

FRIDAY, SATURDAY, SUNDAY, MONDAY, TUESDAY, WEDNESDAY = range(6)


def paris(day, hour, minute=0):
    """Clocks go forward on that Sunday, 31 March."""
    moment = datetime(2030, 3, 29, hour, minute, tzinfo=ZoneInfo("Europe/Paris"))
    return (moment + timedelta(days=day)).astimezone(ZoneInfo("UTC"))


class Homework:
    """Sam's team gets an offer on Friday at 17 h. It may defend from 8 h to 20 h on school days."""

    def __init__(self, monkeypatch):
        self.now = paris(FRIDAY, 17)
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        self.game = new_game(bots=0)
        controls = controls_of(self.game)
        controls.pace, controls.on_weekends = 3600, False
        live.set_controls(controls)
        closes = paris(SATURDAY, 18), paris(MONDAY, 8), paris(TUESDAY, 8), paris(WEDNESDAY, 8)
        plan_deadlines(self.game.pk, dict(enumerate(closes, 1)), "Europe/Paris")
        self.lea, self.sam = attack(self.game)

    def close_at(self, *when):
        """Léa then starts the next day's clock."""
        self.now = paris(*when)
        close_due_rounds()
        self.game.refresh_from_db()
        if not self.game.is_finished:
            live.play(self.lea, lambda now, agency: troupe.set_pay(now, agency, 1))

    def sam_sees(self, *when):
        """The game's hour, the hours left to defend, and the size of the troupe."""
        self.now = paris(*when)
        today, agency = live.look(self.game, self.sam.team)
        (offer,) = today.world.poaches
        return today.hour, hours_left(today, offer.deadline), len(agency.artists)

    def reach_tuesday(self):
        for when in (SATURDAY, 18), (MONDAY, 8), (TUESDAY, 8):
            self.close_at(*when)


def test_the_troupe_works_all_night_and_nobody_loses_an_artist_asleep(monkeypatch):
    homework = Homework(monkeypatch)
    assert homework.sam_sees(FRIDAY, 20) == (3, 21, 8)
    assert homework.sam_sees(SATURDAY, 7) == (14, 21, 8)
    assert homework.sam_sees(SATURDAY, 17, 59) == (24, 21, 8)
    homework.close_at(SATURDAY, 18)
    assert homework.sam_sees(SUNDAY, 18) == (47, 21, 8)  # That night was an hour short.
    assert homework.sam_sees(MONDAY, 7) == (48, 21, 8)
    homework.close_at(MONDAY, 8)
    assert homework.sam_sees(MONDAY, 23) == (63, 9, 8)
    homework.close_at(TUESDAY, 8)
    assert homework.sam_sees(TUESDAY, 16, 59) == (80, 1, 8)
    assert homework.sam_sees(TUESDAY, 17) == (81, 0, 7)
    homework.close_at(WEDNESDAY, 8)
    hours = [turn.facts["troupe_hours"] for turn in homework.sam.team.turns.all()[:4]]
    assert hours == [8 * 24, 8 * 24, 8 * 24, 8 * 9 + 7 * 15]


@pytest.mark.parametrize("is_paused_late", [False, True])
def test_a_verdict_falls_on_time_when_nobody_is_connected(monkeypatch, is_paused_late):
    homework = Homework(monkeypatch)
    homework.reach_tuesday()
    if is_paused_late:
        homework.now = paris(TUESDAY, 23)
        live.set_paused(homework.game.pk, True)
    homework.close_at(WEDNESDAY, 8)
    assert homework.sam.team.turns.get(number=4).facts["troupe_hours"] == 8 * 9 + 7 * 15
