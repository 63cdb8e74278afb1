"""A championship's deadline on PostgreSQL, which lets every group write at once."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from arena.tests.classroom import inputs_of
from e2e.hosted import PUBLIC, Visitor, wait_until
from e2e.server import running_server

TEAMS, GROUPS = 64, 16
LAUNCH = f"""
import json
from django.conf import settings
from arena.models import Seat
from arena.tests import classroom
from competition.championship.tests import contest

settings.ALLOWED_HOSTS.append("testserver")
championship = contest.launched({TEAMS}, group_size=4, qualifiers=1, situations=True)
cookies = lambda browser: {{name: each.value for name, each in browser.cookies.items()}}
seats = Seat.objects.select_related("game").order_by("team__number", "game")
teams = [(s.team_id, s.game.slug, cookies(classroom.pupil_browser(s))) for s in seats]
print(json.dumps([championship.slug, teams]))
"""
SET_THE_CALENDAR = """
from datetime import timedelta
from django.utils import timezone
from competition.championship.models import Championship
from competition.championship.rounds import set_calendar

due = timezone.now() + timedelta(seconds=4)
set_calendar(Championship.objects.get().pk, 1, {1: due, 2: due + timedelta(hours=1)})
print(due.timestamp())
"""
READ_ROUND_1 = """
import json
from arena.models import Game, Turn
from competition.models import Scoring

turns = Turn.objects.filter(number=1)
played = {turn.team_id: (turn.source, turn.played["price"]) for turn in turns}
games = [(game.open_round, game.deadline.timestamp()) for game in Game.objects.all()]
print(json.dumps([played, games, Scoring.objects.count()]))
"""
FINISH = """
from competition.championship.audit.export import audit_file
from competition.championship.models import Championship
from competition.championship.tests import contest

contest.play_to_the_podium(championship := Championship.objects.get())
print(audit_file(championship))
"""


@pytest.fixture
def server(tmp_path, database_url):
    if not database_url:
        pytest.skip("SQLite lets one group write at a time")
    with running_server(tmp_path, "arena_deadline", **PUBLIC) as running:
        yield running
        assert "Traceback" not in running.log.read_text(), running.log.read_text()


def shell(server, program):
    done = server.command("shell", "--no-imports", "--command", f"exec({program!r}, {{}})")
    assert not done.returncode, done.stderr
    return done.stdout


class Team:
    """It has its decision page open, and its own price typed."""

    def __init__(self, server, team_id, slug, cookies):
        self.id, self.page = str(team_id), f"/partie/{slug}/decider"
        self.browser, self.cents = Visitor([server], **cookies), 5000 + team_id
        self.browser.send(self.page)
        self.form = inputs_of(self.browser) | {"action": "submit", "price": self.cents / 100}

    def submit(self, moment=0):
        time.sleep(max(0, moment - time.time()))
        self.sent_at = time.time()
        self.is_refused = "trop tard" in self.browser.send(self.page, self.form)
        assert self.browser.reply.status == 200


def test_every_group_closes_once_and_plays_exactly_the_decisions_that_it_accepted(server):
    slug, seats = json.loads(shell(server, LAUNCH))
    teams = [Team(server, *seat) for seat in seats]
    early, crowd = teams[:GROUPS], teams[GROUPS:]
    with ThreadPoolExecutor(TEAMS) as pool:
        list(pool.map(Team.submit, early))
        due = float(shell(server, SET_THE_CALENDAR))
        # Three teams of every group, from just before the deadline to the middle of the closing.
        moments = [due - 0.5 + 2.5 * rank / len(crowd) for rank in range(len(crowd))]
        list(pool.map(Team.submit, crowd, moments))
    visitor = Visitor([server])
    wait_until(lambda: "tour 2 sur 4 en cours" in visitor.send(f"/concours/{slug}"))

    played, games, scorings = json.loads(shell(server, READ_ROUND_1))
    assert games == [[2, pytest.approx(due + 3600, abs=0.001)]] * GROUPS and scorings == GROUPS
    assert not any(team.is_refused for team in early)
    assert all(team.is_refused for team in crowd if team.sent_at > due)
    for team in teams:
        source, price = played[team.id]
        assert source == ("suggested" if team.is_refused else "submitted")
        assert team.is_refused or price == team.cents

    (file := server.folder / "audit.json").write_text(shell(server, FINISH), encoding="utf-8")
    assert server.command("audit", str(file)).stdout.endswith("Tout est conforme.\n")
