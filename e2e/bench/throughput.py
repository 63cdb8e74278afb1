"""200 players flat out for six rounds, in groups of 8: on `serve`, then on oTree's server.

On both, a player reads the form, posts it, lands on a waiting page, and reads the results. The
clients wait for their group among themselves, so that no poll is sent or counted.
"""

import asyncio
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from random import Random
from urllib.request import Request, urlopen

from common.jobs.models import Job
from e2e.bench.crowd import Lesson, serving
from e2e.bench.measure import Measure, p95
from e2e.bench.wire import Browser
from e2e.server import free_port, fresh_database, wait_until_up

GROUPS, GROUP_SIZE, ROUNDS = 25, 8, 6
PEER = Path(__file__).parent / "otree_peer"
PEER_ENVIRONMENT = Path(".bench/otree").resolve()
PEER_PACKAGES = ("otree==6.0.15", "psycopg2-binary")


def measures():
    lessons = [Lesson.open(teams=GROUP_SIZE, bots=0, rounds=ROUNDS) for _ in range(GROUPS)]
    with serving() as server:
        ours, our_p95 = asyncio.run(play_arena(server.port, lessons))
        backlog = seconds_until_debriefed()
    yield Measure("Business Arena, flat out", ours, None, "req/s")
    yield Measure("Business Arena, flat out (p95)", our_p95, None)
    yield Measure("The last of their debriefs is ready after a further", backlog, None, "s")
    with otree_server() as port:
        theirs, their_p95 = asyncio.run(play_otree(port, otree_participants(port)))
    yield Measure("oTree, flat out", theirs, None, "req/s")
    yield Measure("oTree, flat out (p95)", their_p95, None)
    yield Measure("Throughput against oTree", ours / theirs, 4, "times", is_minimum=True)


def seconds_until_debriefed():
    """Pages come first, so a saturated server puts debriefs off."""
    start = time.perf_counter()
    while Job.objects.filter(content=None).exists():
        assert time.perf_counter() - start < 300
        time.sleep(0.5)
    return time.perf_counter() - start


def decision(random):
    """No two companies follow one path, so that nothing worked out for one can serve another."""
    return {
        "price": f"{random.randint(54, 68)}.5",
        "production": str(random.randint(4000, 5600)),
        "marketing": str(random.randint(3000, 9000)),
    }


async def race(browsers, players):
    times = []
    for browser in browsers:
        browser.times = times
        browser.close()  # Those opened as the server started all went to its first worker.
    start = time.perf_counter()
    await asyncio.gather(*players)
    seconds = time.perf_counter() - start
    for browser in browsers:
        browser.close()
    return len(times) / seconds, p95(times)


async def play_arena(port, lessons):
    async def play(lesson, pupil, teacher, group):
        decide = f"/partie/{lesson.slug}/decider"
        for number in range(1, ROUNDS + 1):
            form = (await pupil.send(decide)).form
            decided = decision(random)
            _, waiting = await pupil.visit(decide, form | decided | {"action": "submit"})
            assert "Décision validée" in waiting.text
            if await group.wait() == 0:
                await lesson.close(teacher, number)
            await group.wait()
            results = await pupil.send(f"/partie/{lesson.slug}/resultats")
            assert f"du tour {number}" in results.text

    browsers, players, random = [], [], Random(0)
    for lesson in lessons:
        teacher, group = await lesson.teacher(port), asyncio.Barrier(GROUP_SIZE)
        pupils = [await lesson.pupil(port, f"Élève {number}") for number in range(GROUP_SIZE)]
        browsers += [teacher, *pupils]
        players += [play(lesson, pupil, teacher, group) for pupil in pupils]
    return await race(browsers, players)


async def play_otree(port, participants):
    async def play(browser, decide, group):
        await browser.send(decide)
        for _ in range(ROUNDS):
            decided = decision(random)
            path, reply = await browser.visit(decide, decided)
            await group.wait()
            if "/Wait/" in path:
                path, reply = await browser.visit(path)
            assert decided["price"] in reply.text.replace(",", ".")
            decide, _ = await browser.visit(path, {})

    groups = [asyncio.Barrier(GROUP_SIZE) for _ in range(GROUPS)]
    browsers, players, random = [], [], Random(0)
    for index, code in enumerate(participants):
        browsers.append(Browser(port, []))
        decide, _ = await browsers[-1].visit(f"/InitializeParticipant/{code}")
        players.append(play(browsers[-1], decide, groups[index // GROUP_SIZE]))
    return await race(browsers, players)


def otree_participants(port):
    def post(path, body):
        request = Request(f"http://127.0.0.1:{port}/api/{path}", json.dumps(body).encode())
        return json.load(urlopen(request, timeout=120))

    design = {"session_config_name": "market", "num_participants": GROUPS * GROUP_SIZE}
    session = post(f"get_session/{post('sessions', design)['code']}", {})
    in_order = sorted(session["participants"], key=lambda each: each["id_in_session"])
    return [each["code"] for each in in_order]


@contextmanager
def otree_server():
    programs = PEER_ENVIRONMENT / "bin"
    if not (programs / "otree").exists():
        subprocess.run([sys.executable, "-m", "venv", PEER_ENVIRONMENT], check=True)
        subprocess.run([programs / "pip", "install", "--quiet", *PEER_PACKAGES], check=True)
    with tempfile.TemporaryDirectory() as folder, fresh_database("otree_bench") as database_url:
        shutil.copytree(PEER, folder, dirs_exist_ok=True)
        environment = {"PATH": f"{programs}:{os.environ['PATH']}", "OTREE_PRODUCTION": "1"}
        if database_url:
            environment["DATABASE_URL"] = database_url
        port = free_port()
        process = subprocess.Popen(
            [programs / "otree", "prodserver", f"127.0.0.1:{port}"],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            assert wait_until_up(process, f"http://127.0.0.1:{port}/api/otree_version")
            yield port
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
