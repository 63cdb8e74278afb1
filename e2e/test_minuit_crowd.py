"""A class plays Minuit at once on the real server, while its teacher moves the clock and closes."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie
from random import Random
from threading import Barrier
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import pytest

from arena.scenarios.registry import enabled_scenarios

pytestmark = pytest.mark.skipif("minuit" not in enabled_scenarios(), reason="Minuit is disabled")

TEAMS, PUPILS, DAYS = 3, 9, 4
OPEN = f"""
import json
from django.conf import settings
from arena.scenarios.minuit.manifest import parameters
from arena.scenarios.minuit.tests import agencies
from arena.tests import classroom
settings.ALLOWED_HOSTS.append("testserver")
slow = parameters() | {{"chosen": {{"pace": "3600"}}}}
game = agencies.new_game(teams={TEAMS}, bots=3, rounds={DAYS}, parameters=slow)
seats = [classroom.new_seat(game, f"Élève {{n}}") for n in range({PUPILS})]
agencies.rig(game, agencies.sadden)
clients = [classroom.staff_browser(game.teacher), *map(classroom.pupil_browser, seats)]
cookies = [{{name: each.value for name, each in c.cookies.items()}} for c in clients]
print(json.dumps([game.slug, cookies]))
"""
READ_BACK = """
import json
from arena.games.rounds.postings import entries_of
from arena.models import Game
game = Game.objects.get(slug="{slug}")
print(json.dumps([
    [entries_of(team), [(turn.opening, turn.facts) for turn in team.turns.order_by("number")]]
    for team in game.teams.all()
]))
"""


class Browser:
    """A status of 400 or more raises."""

    def __init__(self, server, cookies):
        self.url, self.cookies = server.url, SimpleCookie(cookies)

    def send(self, path, form=None):
        cookies = "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())
        headers = {"Cookie": cookies} | ({"HX-Request": "true"} if form else {})
        body = form and urlencode(form, doseq=True).encode()
        with urlopen(Request(self.url + path, body, headers), timeout=60) as reply:
            for cookie in reply.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            page = reply.read().decode()
        if token := re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page):
            self.token = token[1]
        return page

    def post(self, path, **fields):
        return self.send(path, {"csrfmiddlewaretoken": self.token, **fields})


def shell(server, program):
    done = server.command("shell", "--no-imports", "--command", program)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def any_move(dice):
    artist, squad = dice.randint(1, 8), dice.sample(range(1, 9), 3)
    offer = {"rival": dice.randint(1, TEAMS), "target": artist, "artist": squad}
    return dice.choice(
        [
            ("", {"move": "collect"}),
            ("/troupe", {"move": "recruit"}),
            ("/troupe", {"move": "bonus", "artist": artist}),
            ("/banque", {"move": "enter", "artist": artist}),
            ("/debauchage", {"move": "launch", **offer}),
        ]
    )


def test_a_class_plays_at_once_and_the_books_hold(server):
    slug, cookies = shell(server, OPEN)
    teacher, *pupils = (Browser(server, each) for each in cookies)
    agency, screen = f"/partie/{slug}/minuit", f"/teacher/parties/{slug}"
    together = Barrier(PUPILS + 1, timeout=60)

    def play(number):
        pupil, dice = pupils[number], Random(number)
        pupil.send(agency)
        together.wait()
        # An agency has the Cash for one theatre, and its three pupils each choose a plot.
        plot = (3, 5, 3)[number // TEAMS]
        answer = pupil.post(f"{agency}/ville", move="build", plot=plot, kind="theatre", day=1)
        for day in range(1, DAYS + 1):
            together.wait()
            for place, move in (any_move(dice) for _ in range(4)):
                pupil.post(agency + place, day=day, **move)
        return "la salle est ouverte" in answer

    with ThreadPoolExecutor(PUPILS) as pool:
        built = pool.map(play, range(PUPILS))
        together.wait()
        for day in range(1, DAYS + 1):
            teacher.send(screen)
            together.wait()
            teacher.post(f"/teacher/minuit/{slug}/horloge", do="skip", hour=24 * (day - 1))
            teacher.post(f"{screen}/tours/{day}/clore")
        assert sum(built) == TEAMS

    assert "La partie est terminée" in teacher.send(screen)
    for entries, turns in shell(server, READ_BACK.format(slug=slug)):
        ledger = {}
        for *_, lines in entries:
            for account, amount in lines:
                ledger[account] = ledger.get(account, 0) + amount
        final, _ = turns[DAYS]
        assert ledger == final["balances"]
        assert sum(facts["revenue"] for _, facts in turns[:DAYS]) == -sum(
            amount for account, amount in ledger.items() if account.startswith("70")
        )
        assert [label for _, _, label, _ in entries].count("salaries") == DAYS
        assert 4 <= len(final["artists"]) <= 12
