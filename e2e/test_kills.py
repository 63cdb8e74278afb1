"""The real server, killed outright while it closes a round, and started again."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from e2e.hosted import PUBLIC, Lesson, wait_until
from e2e.server import running_server

KILLS, TEAMS, BOTS = 20, 7, 1
TASKS, DEBRIEFS = "django_tasks_database_dbtaskresult", "pedagogy_storeddebrief"
JOBS, RECEIPTS = "jobs_job", "arena_receipt"
ROWS_OF_A_ROUND = {
    "arena_round": 1,
    "arena_turn": TEAMS + BOTS,
    "arena_posting": TEAMS + BOTS,
    "competition_scoring": 1,
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    settings = {"DJANGO_SETTINGS_MODULE": "e2e.tripwire"}
    with running_server(folder, "arena_killed", **PUBLIC, **settings) as running:
        yield running


def read(server, query):
    url = server.environment["DATABASE_URL"]
    link = psycopg.connect(url) if url else sqlite3.connect(server.folder / "arena.sqlite3")
    with closing(link):
        return link.execute(query).fetchall()


def contents(server, tables):
    return {table: read(server, f"SELECT * FROM {table} ORDER BY id") for table in tables}


def price(server, column, team, number):
    [(stored,)] = read(
        server,
        f"SELECT {column} FROM arena_turn JOIN arena_team ON arena_team.id = team_id "
        f"WHERE arena_team.number = {team} AND arena_turn.number = {number}",
    )
    return json.loads(stored)["data"]["price"] / 100


def missing_debriefs(server):
    [(due,)] = read(
        server,
        "SELECT count(*) FROM arena_turn JOIN arena_team ON arena_team.id = team_id "
        "WHERE facts IS NOT NULL AND temperament = ''",
    )
    return due - len(read(server, f"SELECT id FROM {DEBRIEFS}"))


def close_and_kill(lesson, server, number, cue):
    """Gives the tables written until the cue (see tripwire.py), and the teacher's click."""
    writes = server.folder / "writes"
    writes.write_text("")
    (server.folder / "cue").write_text(cue)
    with ThreadPoolExecutor() as teacher:
        click = teacher.submit(lesson.close, number)
        try:
            wait_until(lambda: "stopped" in writes.read_text())
        finally:
            server.kill()
            (server.folder / "cue").unlink()
    server.start()
    return set(writes.read_text().split()) - {"stopped"}, click


def test_a_round_is_whole_or_untouched_and_no_decision_or_debrief_is_lost(server):
    lesson = Lesson([server], teams=TEAMS, bots=BOTS)
    lea, sam = lesson.lea, lesson.join("Sam")
    written, _ = close_and_kill(lesson, server, 1, f"1 {DEBRIEFS}")  # Worked out, and not stored.
    tables = written - {TASKS, JOBS, DEBRIEFS, RECEIPTS}
    assert tables >= {"arena_game", *ROWS_OF_A_ROUND}
    assert missing_debriefs(server) == TEAMS
    wait_until(lambda: not missing_debriefs(server))  # Nobody asks for them.

    # Each kill comes one write later than the last, until a round gets through.
    number, rank = 2, 1
    for euros in range(50, 50 + KILLS):
        lesson.decide(lea, action="withdraw")
        assert "Modifier la décision" in lesson.decide(lea, action="submit", price=euros)
        assert "Brouillon enregistré" in lesson.decide(sam, price=euros + 0.5)
        before = contents(server, tables)

        _, click = close_and_kill(lesson, server, number, str(rank))

        assert isinstance(click.exception(), ConnectionError)
        after = contents(server, tables)
        is_whole = after != before
        if is_whole:
            added = {table: len(after[table]) - len(before[table]) for table in ROWS_OF_A_ROUND}
            assert added == ROWS_OF_A_ROUND
        column = "played" if is_whole else "draft"
        assert [price(server, column, team, number) for team in (1, 2)] == [euros, euros + 0.5]
        number, rank = (number + 1, 1) if is_whole else (number, rank + 1)
        assert lesson.round_shown() == number

    wait_until(lambda: not missing_debriefs(server))
    lesson.close(number)
    assert price(server, "played", 1, number) == euros  # Submitted, or repeated.
    assert server.command("replay", lesson.code).stdout.count("identique") == number


def test_debriefs_go_on_after_the_task_process_has_died(server):
    lesson = Lesson([server], teams=1)
    lesson.close(1)
    for process in server.children()[1]:
        process.kill()
    lesson.close(2)
    wait_until(lambda: not missing_debriefs(server))
