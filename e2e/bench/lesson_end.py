"""A lesson ends on a server that has just started, while the class next door goes on typing.

All at once, 35 pupils in 9 teams each ask for their PDF, their workbook, the sandbox and the coach.
Next door, nine pupils each save a draft twice a second.
"""

import asyncio
import re
import time
from itertools import count

from arena.tests import classroom
from e2e.bench.arena import full_game
from e2e.bench.crowd import Lesson, megabytes, serving
from e2e.bench.measure import Measure, p95
from e2e.bench.wire import Browser
from pedagogy.tests.pupils import finish_debriefs

TEAMS, PUPILS = 9, 35
POLL_SECONDS, TYPING_SECONDS, CALM_SECONDS = 0.7, 0.5, 3


def measures():
    game, seats = full_game(3, teams=TEAMS, bots=2, pupils=PUPILS, closed=6)
    finish_debriefs(game)
    jars = [classroom.pupil_browser(seat).cookies for seat in seats]
    cookies = [{name: each.value for name, each in jar.items()} for jar in jars]
    next_door = Lesson.open(teams=TEAMS, bots=2, level=3)
    with serving() as server:
        calm, rush, seconds = asyncio.run(two_rooms(server.port, game.slug, cookies, next_door))
        memory = megabytes(server)
    yield Measure("Next door's draft saves, before the rush (p95)", p95(calm), None)
    yield Measure("Next door's draft saves, during the rush (p95)", p95(rush), 200)
    yield Measure("The last of 35 pupils has everything after", seconds, 10, "s")
    yield Measure("The server's memory afterwards", memory, 600, "MB")


async def two_rooms(port, slug, cookies, next_door):
    typists = [await next_door.pupil(port, f"Voisin {n}") for n in range(TEAMS)]
    leavers = [Browser(port, [], each) for each in cookies]
    typing = [
        asyncio.create_task(type_prices(each, next_door.slug, n * TYPING_SECONDS / TEAMS))
        for n, each in enumerate(typists)
    ]
    calm, rush = [], []
    for times, moment in ([], 1), (calm, CALM_SECONDS):  # The first second warms the pages up.
        for each in typists:
            each.times = times
        await asyncio.sleep(moment)
    for each in typists:
        each.times = rush
    start = time.perf_counter()
    await asyncio.gather(*(pack_up(each, f"/partie/{slug}") for each in leavers))
    seconds = time.perf_counter() - start
    for each in typing:
        assert each.cancel(), each.exception()
    for each in typists + leavers:
        each.close()
    return calm, rush, seconds


async def type_prices(pupil, slug, delay):
    await asyncio.sleep(delay)
    address = f"/partie/{slug}/decider"
    form = (await pupil.send(address)).form | {"supplier": "usual", "insurance": "none"}
    for number in count():
        await asyncio.sleep(TYPING_SECONDS)
        form |= (await pupil.send(address, form | {"price": 55 + number % 15}, htmx=True)).form


async def pack_up(pupil, base):
    async def fetch(address):
        while (reply := await pupil.send(address)).status == 202:
            progress = re.search(r'hx-get="(/avancement/[^"]+)', reply.text)[1]
            await asyncio.sleep(POLL_SECONDS)
            while "hx-trigger" not in (await pupil.send(progress, htmx=True)).headers:
                await asyncio.sleep(POLL_SECONDS)
        assert "attachment" in reply.headers["content-disposition"]

    async def look_back():
        await pupil.send(f"{base}/bac-a-sable?price=70")
        form = (await pupil.send(f"{base}/coach")).form
        await pupil.visit(f"{base}/coach", form | {"question": "Pourquoi ce résultat ?"})

    await asyncio.gather(fetch(f"{base}/rapport"), fetch(f"{base}/comptes.xlsx"), look_back())
