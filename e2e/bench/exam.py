"""200 students start an exam in the same minute, then play its first round. A teacher watches."""

import asyncio
import os
import random
import time
from pathlib import Path

from arena.models import Game
from arena.tests import classroom
from arena.tests.classroom import url
from common.jobs.tests.waiting import finish_jobs
from dashboard.exams.models import Sitting
from dashboard.exams.sittings import end_sitting
from dashboard.exams.tests.room import opened_exam, play
from e2e.bench.crowd import Lesson, serving
from e2e.bench.measure import Measure, p95, page

STUDENTS, SEATS, SECONDS = 200, 300, 30


def measures():
    lesson = Lesson.open(teams=12, level=3)
    game = Game.objects.get(slug=lesson.slug)
    opened_exam(game)
    with serving() as server:
        yield from asyncio.run(sit(server, lesson))
    assert Sitting.objects.filter(game__open_round=2).count() == STUDENTS

    for number in range(STUDENTS, SEATS):
        classroom.new_seat(game, f"Élève {number}")
    teacher, sitting = classroom.staff_browser(game.teacher), Sitting.objects.earliest("pk")
    student = classroom.pupil_browser(sitting.seat)
    yield page(f"Teacher's room, {SEATS} students", teacher, url("exam:teacher", game), runs=10)
    yield page("A student's paper", student, url("exam:paper", sitting.game))
    yield page("A question", student, url("exam:question", sitting.game, 1))
    play(sitting, rounds=3)
    end_sitting(sitting.game_id, Sitting.Ending.HANDED_IN)
    start = time.process_time()
    finish_jobs()
    yield Measure("Mark one paper (processor)", 1000 * (time.process_time() - start), None)
    yield page("A marked paper", teacher, url("exam:candidate", game, sitting.seat_id))


async def sit(server, lesson):
    students = [await lesson.pupil(server.port, f"Élève {n}") for n in range(STUDENTS)]
    teacher, dice = await lesson.teacher(server.port), random.Random(1)
    door, papers = f"/partie/{lesson.slug}/examen", {}

    async def begin(student):
        form = (await student.send(door)).form
        company, _ = await student.visit(door, form)
        papers[student] = company.removesuffix("/entreprise")

    async def play_a_round(student):
        desks = f"{papers[student]}/decider"
        form = (await student.send(desks)).form
        await student.visit(
            desks, form | {"supplier": "usual", "insurance": "none", "action": "submit"}
        )
        await student.send(f"{papers[student]}/copie/1")

    async def timed(act, student):
        await asyncio.sleep(dice.uniform(0, SECONDS))
        start = time.perf_counter()
        await act(student)
        return 1000 * (time.perf_counter() - start)

    async def watch():
        for _ in range(SECONDS // 5):
            await teacher.send(f"/teacher/parties/{lesson.slug}/examen")
            await asyncio.sleep(5)

    found = []
    for name, act in (("start", begin), ("play round 1", play_a_round)):
        before = processor_seconds(server)
        __, *waits = await asyncio.gather(watch(), *(timed(act, each) for each in students))
        spent = processor_seconds(server) - before
        title = f"{STUDENTS} students {name} in {SECONDS} s"
        found.append(Measure(f"{title}: a student's whole wait (p95)", p95(waits), 1000))
        found.append(Measure(f"{title}: the server's processor", spent, None, "s"))
    for browser in (*students, teacher):
        browser.close()
    return found


def processor_seconds(server):
    """Of all the server's processes (Linux)."""
    ticks = 0
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if os.getpgid(int(process.name)) == server.process.pid:
                ticks += sum(map(int, (process / "stat").read_text().split(")")[-1].split()[11:13]))
        except OSError:  # It ended meanwhile.
            continue
    return ticks / os.sysconf("SC_CLK_TCK")
