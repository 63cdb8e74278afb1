"""The engine, closing a round, and the pages of a lesson."""

import re
from itertools import count

from django.test import Client

from arena.engine.resolve import resolve
from arena.games.rounds.closing import close_round
from arena.games.rounds.positions import read_round
from arena.tests import classroom
from arena.tests.classroom import url
from e2e.bench.files import file
from e2e.bench.measure import Measure, durations, p95, page, typical


def full_game(level, *, teams, pupils, closed, bots=0, scenario="nova"):
    game = classroom.new_game(scenario=scenario, teams=teams, bots=bots, level=level, rounds=12)
    seats = [classroom.new_seat(game, f"Élève {number}") for number in range(pupils)]
    classroom.close_rounds(game, closed)
    return game, seats


def measures():
    for level in (1, 6):
        yield from engine_and_closing(level)
    yield from engine_and_closing(6, "nova_group", ", NOVA Groupe", 6, 300)
    yield from pages()


def engine_and_closing(level, scenario="nova", name="", engine=2, closing=150):
    game, _ = full_game(level, teams=1, bots=7, pupils=0, closed=4, scenario=scenario)
    stored, rules = read_round(game, 4), game.rules
    inputs = rules.setup, rules.state(stored.position), stored.decisions, game.seed, 4
    yield typical(
        f"Engine, 8 companies, level {level}{name}", lambda: resolve(*inputs), engine, runs=200
    )

    game, _ = full_game(level, teams=8, bots=2, pupils=40, closed=0, scenario=scenario)
    numbers = count(1)
    times = durations(lambda: close_round(game.pk, next(numbers)), runs=11)
    yield Measure(
        f"Close a round, 8 teams, 2 bots, 40 pupils, level {level}{name} (p95)", p95(times), closing
    )


def pages():
    game, seats = full_game(6, teams=12, bots=2, pupils=60, closed=11)
    pupil, teacher = classroom.pupil_browser(seats[0], True), classroom.staff_browser(game.teacher)
    decide = url("play:decide", game)
    yield page("Home", Client(), "/")
    yield page("Join", Client(), f"/join?code={game.code}")
    yield page("Decide", pupil, decide)
    form, prices = classroom.inputs_of(pupil.get(decide)), count(40)
    form |= {"supplier": "usual", "insurance": "none"}

    def keystroke():
        response = pupil.post(
            decide, form | {"price": next(prices)}, headers={"HX-Request": "true"}
        )
        assert "Brouillon enregistré" in response.text

    yield Measure("Live forecast and draft saved (p95)", p95(durations(keystroke, 100)), 30)
    yield page("Poll", pupil, url("play:pulse", game, round=12))
    yield page("Results", pupil, url("play:results", game))
    yield page("Review of a decision", pupil, decide + "?relire")
    for name in ("company", "rivals", "newspaper", "customers", "cash", "figures", "explorer"):
        yield page(name.capitalize(), pupil, url(f"play:{name}", game))
    yield page("Market", pupil, url("play:market", game))
    yield page("Ranking", pupil, url("ranking", game))
    yield page("Balance sheet", pupil, url("play:statement", game, "bilan"))
    yield page("Entries behind a figure", pupil, url("play:entries", game, "net_income"))
    yield page("Teams", pupil, url("play:team", game))
    yield page("FEC file", pupil, url("play:fec", game, game.rules.first_year))
    yield file("Workbook", pupil, url("play:workbook", game))
    yield page("Teacher: games", teacher, "/teacher")
    yield page("Teacher: live screen", teacher, url("teacher:game", game))
    yield page("Teacher: results", teacher, url("teacher:results", game))
    yield page("Teacher: charts", teacher, url("teacher:results", game) + "?equipe=1")
    yield Measure("First visit to /join", transferred(Client(), "/join"), 100, "KB")
    results = transferred(pupil, url("play:results", game))
    yield Measure("First visit to the results", results, 200, "KB")
    yield Measure("First visit to the decision page", transferred(pupil, decide), 200, "KB")


def transferred(client, address):
    def size(response):
        return len(b"".join(response) if response.streaming else response.content)

    assets = set(re.findall(r'"(/static/[^"]+)"', client.get(address).text))
    compressed = {"Accept-Encoding": "gzip"}
    return sum(size(client.get(each, headers=compressed)) for each in (address, *assets)) / 1000
