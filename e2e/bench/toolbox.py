"""The tools on small and large inputs, and the coach."""

from itertools import count
from urllib.parse import urlencode

from django.test import Client

from arena.tests import classroom
from arena.tests.classroom import url
from e2e.bench.arena import full_game
from e2e.bench.measure import Measure, durations, p95, page
from pedagogy.coach.asking import ask
from pedagogy.tests.pupils import finish_debriefs
from pedagogy.toolbox.catalogue import TOOLS


def address(slug, **typed):
    return f"/outils/{slug}?{urlencode(TOOLS[slug].example | typed)}"


def measures():
    visitor, typing = Client(), Client(headers={"HX-Request": "true", "HX-Trigger": "tool"})
    routes = address("route-commerciale", trips_2=3, sell_price_3=55, capacity_4=70, seed=7)
    flows = ";".join(["-90000", *(str(1500 + 37 * month) for month in range(60))])
    yield page("Tool: break-even", visitor, address("seuil-de-rentabilite"))
    yield page("Tool: four trade routes", visitor, routes)
    yield page("Tool: four trade routes, while typing", typing, routes, budget=30)
    yield page("Tool: VAN and TRI of 61 flows", visitor, address("van-tri", flows=flows))
    yield page("Tool: a loan over 360 months", visitor, address("emprunt", months=360))

    game, seats = full_game(5, teams=12, pupils=60, closed=11)
    finish_debriefs(game)
    seat, numbers = game.seats.get(pk=seats[0].pk), count()
    pupil = classroom.pupil_browser(seat, True)
    yield page("Tool: filled from a game", pupil, url("toolbox:game_tool", game, "frng-bfr"))
    times = durations(lambda: ask(seat, f"Pourquoi ce résultat ? {next(numbers)}"), runs=18)
    yield Measure("Coach: a built-in reply (p95)", p95(times), 50)
    yield page("Coach: a round's conversation", pupil, url("coach:conversation", game))
