"""A championship of 256 teams of four, and what its closing does to another class."""

import io
import multiprocessing
import time
from itertools import count

from django.db import connection
from django.test import Client
from django.utils import timezone

from arena.games.rounds.deadlines import close_due_rounds
from arena.games.rounds.drafts import save_draft
from arena.tests import classroom
from arena.tests.classroom import url
from competition.championship.audit.check import check
from competition.championship.audit.export import audit_file
from competition.championship.audit.reading import read_record
from competition.championship.rounds import close_stage_round
from competition.championship.rulings import release_standings
from competition.championship.tests import contest
from e2e.bench.measure import Measure, p95, page

TEAMS = 256
KEYSTROKE_SECONDS = 0.05


def milliseconds(work):
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def measures():
    championship = contest.new_championship(TEAMS, group_size=6, level=3, situations=True)
    for captain in championship.captains:
        for name in ("Sam", "Zoé", "Noé"):
            contest.new_teammate(captain, name)
    yield Measure(
        "Draw and launch 43 groups", milliseconds(lambda: contest.launch_next(championship)), None
    )

    def by_calendar():
        championship.games().update(deadline=timezone.now())
        close_due_rounds()

    for how, close in (
        ("by one click", lambda: close_stage_round(championship.pk, 1, 1)),
        ("by calendar", by_calendar),
    ):
        for captain in championship.captains:
            contest.submit(captain, cents_more=captain.pk % 500)
        spent, waits = beside_another_class(close)
        yield Measure(f"Close a round of {TEAMS} teams, {how}", spent, 5000)
        yield Measure("  Meanwhile, another class saves a draft (p95)", p95(waits), 200)
        yield Measure("  Meanwhile, another class saves a draft (slowest)", max(waits), None)

    release_standings(championship.pk, 1, 2)
    desk, member = (
        classroom.staff_browser(championship.organiser),
        contest.member_browser(championship.captains[0]),
    )
    yield page("Public bracket", Client(), url("championship:public", championship))
    yield page("Organiser's desk", desk, url("championship:desk", championship))
    yield page("A member's page", member, url("championship:team", championship))

    for number in (3, 4):
        close_stage_round(championship.pk, 1, number)
    contest.launch_next(championship)
    contest.play_to_the_podium(championship)
    yield Measure("Write the audit file", milliseconds(lambda: audit_file(championship)), None)
    content = audit_file(championship).encode()
    yield Measure("Size of the audit file", len(content) / 1000, None, "KB")

    def check_it():
        return list(check(read_record(io.BufferedReader(io.BytesIO(content))), is_sealed=False))

    yield Measure("Check it", milliseconds(check_it), None)


def beside_another_class(work):
    """How long `work` takes, and each save of a pupil who types meanwhile in another process."""
    seat = classroom.new_seat(classroom.new_game(), "Léa")
    stamp = classroom.stamp_of(seat)
    connection.close()  # A child must not share it.
    if connection.vendor == "postgresql":
        connection.close_pool()
    context = multiprocessing.get_context("fork")
    is_done, results = context.Event(), context.SimpleQueue()

    def type_prices():
        waits, prices = [], count(5000)
        while not is_done.wait(KEYSTROKE_SECONDS):
            waits.append(milliseconds(lambda: save_draft(seat, stamp, {"price": next(prices)})))
        results.put(waits)

    pupil = context.Process(target=type_prices)
    pupil.start()
    try:
        spent = milliseconds(work)
    finally:
        is_done.set()
    pupil.join(30)
    assert pupil.exitcode == 0
    return spent, results.get()
