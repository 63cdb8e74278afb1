"""Every address, job and command: on the demo, then beside ten years of a large school.

It runs last, by its name, so that the other areas do not carry its 2,048 schools.
"""

import os
import time
from contextlib import contextmanager
from functools import partial
from itertools import chain, count
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.urls import reverse
from django_tasks_db.models import DBTaskResult

from arena.games.rounds.deadlines import close_due_rounds
from arena.models import Game, Seat
from arena.tests.classroom import inputs_of, url
from config.server.housekeeping import keep_house
from dashboard.demo.world import build_demo
from dashboard.teacher.web.lesson.polling import pulse_address
from dashboard.tests.world import ACCESS_RULES, ADMIN_EMAIL, World, undone
from e2e.bench.measure import Measure
from e2e.bench.neighbours import grow
from e2e.server import Server
from pedagogy.tests.pupils import as_form, finish_debriefs, open_attempts, right_answer

RUNS, SLOWEST = 5, 10
STEADY_UNDER = 40  # Milliseconds. Longer work varies between runs by more than the budget.
# Reading one row of each other school would be twice as much.
EXTRA_READS = 1000
HTMX = {"HX-Request": "true"}
POSTGRESQL_READS = """SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = 'public'::regnamespace"""


class Cost(NamedTuple):
    milliseconds: float
    reads: int  # Unlike time, it is the same on a busy machine.


def measures():
    settings.ADMIN_EMAILS = [ADMIN_EMAIL]
    build_demo()
    world = World()
    finish_debriefs(world.game)
    before, commands_before = costs(world), dict(time_commands(world))
    grow()
    after = costs(world)
    size = f"{Game.objects.count():,} games, {Seat.objects.count():,} pupils"
    yield Measure(f"Requests and jobs timed, with {size}", len(after), None, "")
    for name in sorted(after, key=after.get, reverse=True)[:SLOWEST]:
        label = f"{name} (median; {before[name].milliseconds:.1f} ms before)"
        yield Measure(label, after[name].milliseconds, None)

    yield Measure("Hourly housekeeping", after.pop("Housekeeping").milliseconds, None)
    slowed = {
        name: cost.milliseconds - before[name].milliseconds
        for name, cost in after.items()
        if before[name].milliseconds < STEADY_UNDER
    }
    worst = max(slowed, key=slowed.get)
    yield Measure(f"Most slowed by other people's data: {worst}", slowed[worst], 10)
    extra = {name: cost.reads - before[name].reads for name, cost in after.items()}
    for rank, name in enumerate(sorted(extra, key=extra.get, reverse=True)):
        if rank == 0 or extra[name] > EXTRA_READS:
            budget = None if "admin" in name else EXTRA_READS  # All the data is theirs.
            yield Measure(f"Extra reads: {name}", extra[name], budget, "")

    for name, seconds in time_commands(world):
        yield Measure(f"{name} ({commands_before[name]:.1f} s before)", seconds, None, "s")
    yield Measure("Size of the backup", archive().stat().st_size / 1e6, None, "MB")


def costs(world):
    return {name: cost_of(work) for name, work in chain(requests(world), jobs())}


def cost_of(work):
    """Each run is undone, so that a POST does the same work every time."""
    with undone():
        work()
    with undone(), counting_reads() as reads:
        work()
    times = []
    for _ in range(RUNS):
        with undone():
            start = time.perf_counter()
            work()
            times.append(1000 * (time.perf_counter() - start))
    return Cost(median(times), reads[0])


@contextmanager
def counting_reads():
    """Rows and index entries on PostgreSQL; on SQLite, steps of its virtual machine."""
    reads = []
    if connection.vendor == "sqlite":
        steps = count()
        connection.connection.set_progress_handler(lambda: next(steps) < 0, 10)
        yield reads
        connection.connection.set_progress_handler(None, 0)
        reads.append(10 * next(steps))
    else:
        [start] = connection.connection.execute(POSTGRESQL_READS).fetchone()
        yield reads
        reads.append(int(connection.connection.execute(POSTGRESQL_READS).fetchone()[0] - start))


def requests(world):
    def send(role, method, address, form=None, headers=None, expected=None):
        reply = getattr(world.browser(role), method)(address, form, headers=headers)
        assert reply.status_code == expected if expected else reply.status_code < 500, address

    for name, address, role in world.pages():
        yield name, partial(send, role, "get", address)
    for (
        name,
        access,
    ) in ACCESS_RULES.items():  # Buttons. A form that needs more only shows its errors.
        if access.who and access.method == "post":
            with undone():
                address = reverse(name, args=access.arguments(world))
                yield f"POST {name}", partial(send, min(access.who), "post", address)

    def filled(role, address, **typed):
        return address, inputs_of(world.browser(role).get(address)) | typed

    game, decide = world.game, url("play:decide", world.game)
    game.refresh_from_db()
    pupil, stranger = partial(send, "teammate", "post"), partial(send, "anonymous", "post")
    arrival = filled("anonymous", f"/join?code={game.code}", name="Inès")
    decision = filled("teammate", decide, price="63", supplier="usual", insurance="none")[1]
    solo = {"scenario": "nova", "level": 1, "period": "month", "rounds": 4, "name": "Inès"}
    yield "Join", partial(stranger, *arrival, expected=302)
    yield (
        "Come back",
        partial(stranger, "/join", {"code": world.seat.code, "confirm": ""}, None, 302),
    )
    yield "Mistype a code", partial(stranger, "/join", {"code": "AAAAAAAA"})
    yield (
        "Start a solo game",
        partial(stranger, *filled("anonymous", "/solo", **solo), expected=302),
    )
    yield "Live forecast", partial(pupil, decide, decision, HTMX, 200)
    yield "Submit", partial(pupil, decide, decision | {"action": "submit"}, expected=302)
    typed = as_form(right_answer(open_attempts(world.seat)[0]))
    answer = filled("teammate", url("situation", game), **typed)
    yield "Answer a situation", partial(pupil, *answer, expected=302)
    sandbox = url("sandbox", game, price="70")
    typing = HTMX | {"HX-Trigger": "sandbox"}
    yield "Live sandbox", partial(send, "teammate", "get", sandbox, None, typing, 200)
    yield "Pupil's poll", partial(send, "teammate", "get", url("play:pulse", game, round=2))
    yield "Teacher's poll", partial(send, "teacher", "get", pulse_address(game, 0))
    credentials = {"login": world.teacher.email, "password": "oublié"}
    yield "Mistype a password", partial(stranger, reverse("account_login"), credentials)


def jobs():
    yield "Idle deadline ticker", close_due_rounds
    yield "Idle task worker", DBTaskResult.objects.ready().exists
    yield "Housekeeping", keep_house


def archive():
    return settings.DATA_DIR / "backup.zip"


def time_commands(world):
    """As an operator waits for them, with Python's own start."""
    server = Server(settings.DATA_DIR, os.environ["DATABASE_URL"], ADMIN_EMAILS=ADMIN_EMAIL)
    archive().unlink(missing_ok=True)
    roster = settings.DATA_DIR / "roster.csv"
    roster.write_text("Nom;Prénom\n" + "".join(f"ROY;Léa {number}\n" for number in range(35)))
    for name, *arguments in (
        ("replay", world.game.code),
        ("demo",),
        ("read_roster", roster),
        ("simulate", "nova"),
        ("reset_password", "prof@demo.invalid"),
        ("backup", archive()),
        ("restore", archive()),
    ):
        start = time.perf_counter()
        done = server.command(name, *arguments)
        assert done.returncode == 0, done.stderr
        yield name, time.perf_counter() - start
    start = time.perf_counter()
    server.start()
    seconds = time.perf_counter() - start
    server.kill()
    yield "serve, until it answers", seconds
