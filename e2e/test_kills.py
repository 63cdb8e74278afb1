"""The real server, killed outright while it closes a round, and started again."""

import json
import os
import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg
import pytest

from e2e.hosted import PUBLIC, Lesson, wait_until
from e2e.server import running_server

KILLS, TEAMS, BOTS = 20, 7, 1
TASKS, DEBRIEFS = "django_tasks_database_dbtaskresult", "pedagogy_storeddebrief"
ROWS_OF_A_ROUND = {
    "arena_round": 1,
    "arena_turn": TEAMS + BOTS,
    "arena_posting": TEAMS + BOTS,
    "competition_scoring": 1,
    DEBRIEFS: TEAMS,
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
    return read(server, f"SELECT round_number FROM {DEBRIEFS} WHERE content IS NULL")


@contextmanager
def watching(server, stop_before=0):
    """Gives a function that lists the table of each write so far: see tripwire.py."""
    cue, writes = server.folder / "cue", server.folder / "writes"
    writes.write_text("")
    cue.write_text(str(stop_before))
    yield lambda: writes.read_text().split()
    cue.unlink()


def close_and_kill(lesson, server, number, write):
    """Whether the teacher was still waiting for a reply."""
    with ThreadPoolExecutor() as teacher, watching(server, write) as writes:
        click = teacher.submit(lesson.close, number)
        try:
            wait_until(lambda: len(writes()) >= write)
        finally:
            server.kill()
    server.start()
    return isinstance(click.exception(), ConnectionError)


def test_a_round_is_whole_or_untouched_and_no_decision_or_debrief_is_lost(server):
    lesson = Lesson([server], teams=TEAMS, bots=BOTS)
    lea, (sam, *_, last) = lesson.lea, [lesson.join(f"Élève {n}") for n in range(2, TEAMS + 1)]

    with watching(server) as writes:
        lesson.close(1)
        wait_until(lambda: writes().count(TASKS) == 3)  # Queued, claimed, done.
    tables = set(writes()) - {TASKS}
    assert tables >= {"arena_game", *ROWS_OF_A_ROUND}
    queuing = writes().index(TASKS) + 1  # The first write once the round is committed.
    in_closing = [queuing - kill * queuing // KILLS for kill in range(KILLS)]
    in_debriefs = len(writes()) - TEAMS // 2

    number, untouched = 2, 0
    for euros, write in enumerate([in_debriefs, *in_closing], 50):
        lesson.decide(lea, action="withdraw")
        assert "Modifier la décision" in lesson.decide(lea, action="submit", price=euros)
        assert "Brouillon enregistré" in lesson.decide(sam, price=euros + 0.5)
        before = contents(server, tables)

        assert close_and_kill(lesson, server, number, write) or write == in_debriefs

        after = contents(server, tables)
        is_whole = after != before
        column = "played" if is_whole else "draft"
        assert [price(server, column, team, number) for team in (1, 2)] == [euros, euros + 0.5]
        if is_whole:
            added = {table: len(after[table]) - len(before[table]) for table in ROWS_OF_A_ROUND}
            assert added == ROWS_OF_A_ROUND
        number, untouched = number + is_whole, untouched + (not is_whole)
        assert lesson.round_shown() == number
    assert untouched >= KILLS - 3

    # One round's debriefs were cut short, and another's never queued. One reader is enough.
    assert set(missing_debriefs(server)) >= {(2,), (3,)}

    def read_the_debriefs():
        for closed in range(2, number):
            last.send(f"/partie/{lesson.slug}/debriefing?tour={closed}")
        return not missing_debriefs(server)

    wait_until(read_the_debriefs)
    lesson.close(number)
    assert price(server, "played", 1, number) == euros
    assert server.command("replay", lesson.code).stdout.count("identique") == number


def test_debriefs_go_on_after_the_task_process_has_died(server):
    lesson = Lesson([server], teams=1)
    lesson.close(1)
    wait_until(lambda: not missing_debriefs(server))
    [(worker,)] = read(server, f"SELECT worker_ids FROM {TASKS} ORDER BY enqueued_at DESC LIMIT 1")
    process = int(re.search(r"\d+", str(worker))[0])
    assert os.getpgid(process) == server.process.pid
    os.kill(process, signal.SIGKILL)
    lesson.close(2)
    wait_until(lambda: not missing_debriefs(server))
