"""What an earlier release stored must open, whole, in this one.

Each .sqlite3.xz file in saved/ is a database that a release wrote. The .json file beside one holds
its secret key, some codes that it issued, and what `upgraded.figures` read in that release.
Add a pair at each release, and never regenerate one.
"""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from e2e.server import Server, fresh_database

FOLDER = Path(__file__).parent / "saved"
SCHOOLS = ["0.1.0-school"]
DEMOS = ["0.1.0"]
STORED_SENTENCES = [
    "Tour 2, carte jouée sur le marché : Une ouverture à l’export.",
    "Comptes ouverts, avec de nouveaux mots de passe.",
    "Ventes : Étudiants",
    "Clip sur les toits : Critique.",
]


@pytest.fixture
def upgraded(tmp_path, database_url):
    with fresh_database("arena_saved") as url:

        def upgrade(name, added_rows="", **variables):
            file = tmp_path / "arena.sqlite3"
            file.write_bytes(lzma.decompress((FOLDER / f"{name}.sqlite3.xz").read_bytes()))
            with closing(sqlite3.connect(file)) as saved:
                saved.executescript(added_rows)
            installation = Server(tmp_path, url, **variables)
            if database_url:
                run(installation, f"from e2e.to_postgresql import load; load({str(file)!r})")
            for command in (["migrate"], ["collectstatic", "--no-input"]):
                done = installation.command(*command)
                assert done.returncode == 0, done.stderr
            return installation

        yield upgrade


def run(installation, program):
    done = installation.command("shell", "--no-imports", "--command", program)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("name", SCHOOLS)
def test_a_school_keeps_its_results_ranks_marks_and_codes_and_plays_on(upgraded, name):
    saved = json.loads((FOLDER / f"{name}.json").read_text())
    school = upgraded(name, ARENA_SECRET_KEY=saved["secret_key"])
    program = f"""
import json
from e2e.upgraded import figures, use
print(json.dumps(read := figures.figures()))
use.come_back({saved["codes"]!r})
shown = use.stored_sentences()
for sentence in {STORED_SENTENCES!r}:
    assert sentence in shown, sentence
use.publish_marks(read["games"])
use.play_every_game_to_its_end()
"""
    assert json.loads(run(school, program)) == saved["figures"]
    [archive] = school.folder.glob("before-upgrade-*.zip")
    with ZipFile(archive) as backup:
        dump = backup.read(backup.namelist()[0])
    assert b"arena_game" in dump and b"owns_installation" not in dump  # A column of 0.2.0.


def test_a_reopened_round_and_a_running_championship_go_on_from_where_they_were(upgraded):
    """Pupils came late, left and changed team. The marks are those that 0.1.0 gave."""
    program = """
import json
from e2e.upgraded.under_way import figures
print(json.dumps(figures()))
"""
    saved = json.loads((FOLDER / "0.1.0-under-way.json").read_text(encoding="utf-8"))
    assert json.loads(run(upgraded("0.1.0-under-way"), program)) == saved


@pytest.mark.parametrize("name", DEMOS)
def test_a_saved_demo_is_played_to_its_end_and_replays(upgraded, name):
    demo = upgraded(name, "INSERT INTO minuit_extratime SELECT max(id), 50 FROM arena_seat")
    program = """
from arena.models import Seat
from e2e.upgraded import use
assert Seat.objects.get(extra_time=50) == Seat.objects.last()  # It was Minuit's own setting.
code = use.Game.objects.get(scenario="nova", open_round__gt=1).code
use.play_every_game_to_its_end()
print(code)
"""
    assert demo.command("replay", run(demo, program).strip()).returncode == 0
