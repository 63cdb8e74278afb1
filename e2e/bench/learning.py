"""Situations, the debrief and the profile, late in a full game."""

from itertools import count

from django.test import Client

from arena.games.rounds.closing import close_round
from arena.tests import classroom
from arena.tests.classroom import url
from e2e.bench.arena import full_game
from e2e.bench.measure import Measure, durations, p95, page
from pedagogy.debrief.background import played_round
from pedagogy.debrief.explanation import debrief
from pedagogy.tests.pupils import answer_well, finish_debriefs


def measures():
    yield closing()
    game, seats = full_game(6, teams=12, bots=7, pupils=60, closed=5)
    yield from analysis(game)
    yield from pages(game, seats)


def closing():
    game, seats = full_game(6, teams=8, bots=2, pupils=40, closed=0)
    numbers = count(1)

    def everyone_answers():
        for seat in seats:
            answer_well(seat)
        return game.pk, next(numbers)

    times = durations(close_round, runs=11, prepare=everyone_answers)
    return Measure("Close a round that 40 pupils have answered, level 6 (p95)", p95(times), 150)


def analysis(game):
    played, previous = played_round(game, 5), played_round(game, 4)
    times = durations(lambda: game.rules.analyse(played, "1").best_nearby(), 20)
    yield Measure("What-if, 19 companies, level 6 (p95)", p95(times), 500)
    times = durations(lambda: debrief(game.rules, played, previous, "1"), 20)
    yield Measure("A team's whole debrief, 19 companies, level 6 (p95)", p95(times), 500)


def pages(game, seats):
    pupil = classroom.pupil_browser(seats[0], True)
    newcomers = (classroom.pupil_browser(seat, True) for seat in seats[1:])
    address = url("situation", game)
    times = durations(lambda browser: browser.get(address), 40, lambda: [next(newcomers)])
    yield Measure("Situation, first opened (p95)", p95(times), 50)
    yield page("Situation", pupil, address)
    answer_well(seats[0])
    classroom.close_rounds(game, 7)
    finish_debriefs(game)
    yield page("Debrief", pupil, url("debrief", game, tour=6))
    yield page("Sandbox", pupil, url("sandbox", game, price="70"))
    yield page("Final debrief", pupil, url("final_debrief", game))
    yield page("Profile", pupil, "/profile")
    yield page("Card, on the reader's company", pupil, "/notions/bfr")
    yield page("Search of the cards", Client(), "/notions?q=marge")
