"""What an earlier release stored must open, whole, in this one.

Each file in saved/ is the SQLite database that `demo` built in that release, compressed with xz.
Add one at each release, and never regenerate one.
"""

import json
import lzma
from pathlib import Path

import pytest

from e2e.server import Server, fresh_database

SAVED = sorted((Path(__file__).parent / "saved").glob("*.sqlite3.xz"))
PLAY_TO_THE_END = """
import json
from django.conf import settings
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from arena.tests import classroom

settings.ALLOWED_HOSTS.append("testserver")
game = Game.objects.get(scenario="nova", open_round__gt=1)
published = lambda: list(game.rounds.filter(number__lte=3).values_list("public", flat=True))
before = published()
pupil = classroom.pupil_browser(game.seats.first())
teacher = classroom.staff_browser(game.teacher)
statuses = [pupil.get(classroom.url("play:decide", game)).status_code]
games = Game.objects.filter(scenario__in=enabled_scenarios())
for each in games:
    classroom.close_rounds(each, each.round_count)
game.refresh_from_db()
for name in ("play:results", "play:books", "ranking", "debrief"):
    statuses += [pupil.get(classroom.url(name, game, tour=n)).status_code for n in (1, 6)]
statuses.append(teacher.get(classroom.url("teacher:results", game)).status_code)
finished = all(each.is_finished for each in games.all())
print(json.dumps([game.code, finished, published() == before, statuses]))
"""


def test_a_release_has_been_saved():
    assert SAVED


@pytest.fixture(params=SAVED, ids=lambda path: path.name)
def installation(request, tmp_path, database_url):
    file = tmp_path / "arena.sqlite3"
    file.write_bytes(lzma.decompress(request.param.read_bytes()))
    with fresh_database("arena_saved") as url:
        installation = Server(tmp_path, url)
        if database_url:
            program = f"from e2e.to_postgresql import load; load({str(file)!r})"
            loaded = installation.command("shell", "--no-imports", "--command", program)
            assert loaded.returncode == 0, loaded.stderr
        yield installation


def test_a_saved_game_migrates_and_is_played_to_its_end(installation):
    for command in (["migrate"], ["collectstatic", "--no-input"]):
        done = installation.command(*command)
        assert done.returncode == 0, done.stderr
    played = installation.command("shell", "--no-imports", "--command", PLAY_TO_THE_END)
    assert played.returncode == 0, played.stderr
    code, is_finished, is_unchanged, statuses = json.loads(played.stdout)
    assert is_finished and is_unchanged and set(statuses) == {200}
    assert installation.command("replay", code).returncode == 0
