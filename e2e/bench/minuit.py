"""Minuit's moves, pages and grids, in a game of 12 teams and 7 robots at its last stage."""

from itertools import count
from random import Random

from arena.games.rounds.closing import close_round
from arena.scenarios.minuit import live
from arena.scenarios.minuit.rules import bank, zip
from arena.scenarios.minuit.tests import agencies
from arena.scenarios.minuit.tests.stagehands import longest_chain
from arena.scenarios.minuit.today import Today
from arena.scenarios.minuit.web.sent import cell_name
from arena.tests import classroom
from e2e.bench.measure import Measure, durations, p95, page, typical


def measures():
    seeds = count()
    yield typical("Generate an 8 × 8 Zip", lambda: zip.generate(Random(next(seeds)), 8, 20), 100)
    yield typical("Generate an 8 × 8 nonogram", lambda: bank.generate(Random(next(seeds)), 8), 100)
    yield from moves()
    game = agencies.new_game(teams=8, bots=2, rounds=12)
    for number in range(40):
        classroom.new_seat(game, f"Élève {number}")
    numbers = count(1)
    times = durations(lambda: close_round(game.pk, next(numbers)), runs=11)
    yield Measure(
        "Close a day, its 24 hours still to run, 8 teams, 2 robots (p95)", p95(times), 150
    )


def moves():
    game = agencies.new_game(teams=12, bots=7, level=3)
    seat = classroom.new_seat(game, "Léa")
    client = classroom.pupil_browser(seat, True)
    agencies.rig(game, agencies.sadden)
    for place in "agency", "troupe", "contracts", "poaching", "rules":
        yield page(f"Page: {place}", client, classroom.url(f"minuit:{place}", game))

    def move(place, fields, **query):
        address = classroom.url(f"minuit:{place}", game, **query)
        response = client.post(address, fields, headers={"HX-Request": "true"})
        assert response.status_code == 200 and "flash notice error" not in response.text

    def chain(bout, **more):
        cells = " ".join(cell_name(cell, 6) for cell in longest_chain(bout.board)[:3])
        return {"move": "trace", "step": bout.step, "cells": cells, **more}

    times = durations(lambda: move("troupe", {"move": "pay", "pay": 1}), runs=30)
    yield Measure("A move on the troupe, page included (p95)", p95(times), 50)

    move("duel", {"move": "start", "house": 7, "tier": 1, "artist": [1, 2, 3]})
    times = durations(
        lambda fields: move("duel", fields),
        runs=30,
        prepare=lambda: [chain(agencies.agency_of(seat).duels[str(seat.pk)])],
    )
    yield Measure("A chain in a duel, page included (p95)", p95(times), 50)

    move("poaching", {"move": "launch", "rival": 2, "target": 11, "artist": [4, 5, 6]})
    times = durations(
        lambda fields: move("poaching", fields, passe=1),
        runs=13,
        prepare=lambda: [chain(Today.of(game).world.poaches[0].attack, poach=1)],
    )
    yield Measure("A chain in a poach, page included (p95)", p95(times), 50)

    hours = count()
    times = durations(lambda: live.skip_hours(game.pk, next(hours), 1), runs=23)
    yield Measure("An hour strikes for 19 agencies (p95)", p95(times), 50)
