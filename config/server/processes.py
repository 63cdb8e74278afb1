"""The processes of `serve`. One that dies is replaced, and all of them end with their parent.

A new process imports this file before Django is set up, hence the imports inside functions.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

import django

from common import classroom
from config.server import heartbeats
from config.server.repeating import repeat

log = logging.getLogger(__name__)

MAX_WEB_PROCESSES = 4
TICK_SECONDS = 1
WATCH_SECONDS = 0.25
STOP_SECONDS = 5
# A process that fails this often in a row, each time this soon, will never start.
FALSE_STARTS, FALSE_START_SECONDS = 5, 10


class CannotStartError(Exception):
    pass


class Child:
    def __init__(
        self, name: str, job: Callable[[], None], beats: heartbeats.Beats, lan_url: str = ""
    ) -> None:
        self.name, self.arguments = name, [job, beats, classroom.door(), lan_url]
        self.false_starts = 0
        self._start()

    def replace_if_dead(self) -> None:
        if (status := self.process.exitcode) is None:
            return
        is_false_start = status > 0 and time.monotonic() - self.started_at < FALSE_START_SECONDS
        self.false_starts = self.false_starts + 1 if is_false_start else 0
        if self.false_starts == FALSE_STARTS:
            raise CannotStartError(self.name)
        log.error("the %s process ended with %s, and starts again", self.name, status)
        self._start()

    def _start(self) -> None:
        # Forked children would share this process's database pool, and miss ARENA_LAN_URL.
        spawning = multiprocessing.get_context("spawn")
        self.process = spawning.Process(target=_live, args=self.arguments, name=self.name)
        self.process.start()
        self.started_at = time.monotonic()


class Classroom:
    """Web processes of its own, so that the owner's pages go on while the door opens and shuts."""

    def __init__(self, beats: heartbeats.Beats) -> None:
        self.beats, self.address = beats, ""
        self.children: list[Child] = []

    def follow_door(self) -> None:
        door = classroom.door()
        if door.can_move and door.address != self.address:
            _stop(self.children)
            self.address = door.address
            job = partial(_serve_pages, self.address, door.port)
            wanted = _web_processes() if self.address else 0
            self.children = [Child("classroom", job, self.beats, door.url) for _ in range(wanted)]
        try:
            for child in self.children:
                child.replace_if_dead()
        except CannotStartError:  # The computer has left that network.
            door.shut()


def _web_processes() -> int:
    """Only Linux spreads the connections to a port over several processes."""
    return min(os.cpu_count() or 1, MAX_WEB_PROCESSES) if sys.platform == "linux" else 1


def run(host: str, port: int) -> None:
    """Returns once the server has been asked to stop, and has."""
    from config.server import task_process

    stop_signals: list[int] = []
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda received, _: stop_signals.append(received))
    beats = heartbeats.start()
    room = Classroom(beats)
    jobs: list[tuple[str, Callable[[], None]]] = [
        *[("web", partial(_serve_pages, host, port))] * _web_processes(),
        *[("task", _run_tasks)] * task_process.PROCESSES,
    ]
    children: list[Child] = []
    try:
        children.extend(Child(name, job, beats) for name, job in jobs)
        # Not among the tasks: they are slow and of low priority, and a closing holds a lock.
        threading.Thread(target=repeat, args=[_tick, TICK_SECONDS], daemon=True).start()
        while not stop_signals:
            for child in children:
                child.replace_if_dead()
            room.follow_door()
            time.sleep(WATCH_SECONDS)
    finally:
        _stop([*children, *room.children])


def _tick() -> None:
    from arena.games.rounds.deadlines import close_due_rounds

    close_due_rounds()
    heartbeats.beat(heartbeats.TICKER)


def _stop(children: list[Child]) -> None:
    for child in children:
        child.process.terminate()
    give_up_at = time.monotonic() + STOP_SECONDS
    for child in children:
        child.process.join(max(0, give_up_at - time.monotonic()))
        child.process.kill()


def _live(
    job: Callable[[], None], beats: heartbeats.Beats, door: classroom.Door, lan_url: str
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which stops us.
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    heartbeats.follow(beats)
    classroom.follow(door)
    if lan_url:
        os.environ["ARENA_LAN_URL"] = lan_url
    django.setup()
    job()


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _serve_pages(host: str, port: int) -> None:
    from config.server import web_process

    web_process.run(host, port)


def _run_tasks() -> None:
    from config.server import task_process

    task_process.run()
