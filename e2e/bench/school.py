"""1,000 pupils in 30 games for a minute, at the pace of a brisk lesson.

Each pupil polls every 5 s and acts every 15 s or so: one in four types in the form, and the others
read. Each teacher polls every 2 s, redraws on any change, and closes one round during the minute.
"""

import asyncio
import random
import re
import time
from html import unescape

from e2e.bench.crowd import Lesson, megabytes, serving
from e2e.bench.measure import Measure, p95

GAMES, TEAMS, PUPILS, SECONDS = 30, 9, 1000, 60
READINGS = ("decider", "resultats", "comptes", "marche", "classement")


def measures():
    lessons = [Lesson.open(teams=TEAMS, bots=2, level=3) for _ in range(GAMES)]
    with serving() as server:
        pages, polls = asyncio.run(school_day(server.port, lessons))
        memory = megabytes(server)
    yield Measure("1,000 pupils: pages and fragments (p95)", p95(pages), 200)
    yield Measure("1,000 pupils: polls (p95)", p95(polls), 200)
    yield Measure("1,000 pupils: load, with no error", len(pages + polls) / SECONDS, None, "req/s")
    yield Measure("1,000 pupils: the server's memory", memory, 500, "MB")


async def school_day(port, lessons):
    pages, polls, dice = [], [], random.Random(1)
    teachers = [await lesson.teacher(port) for lesson in lessons]
    pupils = [await lessons[n % GAMES].pupil(port, f"Élève {n}") for n in range(PUPILS)]
    for lesson, teacher in zip(lessons, teachers, strict=True):
        await lesson.close(teacher, 1)
    for browser in pupils + teachers:
        browser.times = pages
    end = time.monotonic() + SECONDS

    async def every(seconds, act):
        pause = dice.uniform(0, seconds)
        while time.monotonic() + pause < end:
            await asyncio.sleep(pause)
            await act()
            pause = seconds * dice.uniform(0.8, 1.2)

    def attend(lesson, pupil, is_typist):
        base = f"/partie/{lesson.slug}"

        async def type_a_price():
            form = (await pupil.send(f"{base}/decider")).form
            form |= {"supplier": "usual", "insurance": "none"}
            for price in ("6", "62", "62,90"):
                form |= (
                    await pupil.send(f"{base}/decider", form | {"price": price}, htmx=True)
                ).form
                await asyncio.sleep(1)

        yield every(5, lambda: pupil.send(f"{base}/pouls", htmx=True, times=polls))
        yield every(
            15,
            type_a_price if is_typist else lambda: pupil.visit(f"{base}/{dice.choice(READINGS)}"),
        )

    def teach(lesson, teacher):
        base = f"/teacher/parties/{lesson.slug}"

        async def close_once():
            await asyncio.sleep(dice.uniform(0, SECONDS))
            await lesson.close(teacher, 2)

        pulse = f"{base}/pouls"

        async def follow_the_class():
            nonlocal pulse
            if "hx-trigger" in (await teacher.send(pulse, htmx=True, times=polls)).headers:
                pulse = unescape(
                    re.findall(r'"([^"]*/pouls[^"]*)', (await teacher.send(base)).text)[0]
                )

        yield every(2, follow_the_class)
        yield close_once()

    jobs = [job for pair in zip(lessons, teachers, strict=True) for job in teach(*pair)]
    for number, pupil in enumerate(pupils):
        jobs += attend(lessons[number % GAMES], pupil, number // GAMES < TEAMS)
    await asyncio.gather(*jobs)
    for browser in pupils + teachers:
        browser.close()
    return pages, polls
