"""The server is killed while it works on 56 debriefs, and started again. Nobody asks for them."""

import time

from django_tasks_db.models import DBTaskResult

from arena.tests import classroom
from common.jobs.models import Job
from e2e.bench.crowd import serving
from e2e.bench.measure import Measure
from e2e.hosted import wait_until

GAMES, TEAMS = 7, 8


def measures():
    for _ in range(GAMES):
        classroom.close_rounds(classroom.new_game(teams=TEAMS, level=3))
    with serving():
        wait_until(DBTaskResult.objects.running().exists)
    assert DBTaskResult.objects.running().exists()
    start = time.perf_counter()
    with serving():
        wait_until(lambda: not Job.objects.filter(content=None).exists())
        seconds = time.perf_counter() - start
    yield Measure("From a restart until every interrupted debrief is ready", seconds, 10, "s")
