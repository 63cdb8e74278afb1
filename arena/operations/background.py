"""What `serve` runs beside the web workers: deadlines, and a process for queued tasks."""

import logging
import multiprocessing
import os
import signal
import threading
import time

import django

from arena.operations.repeating import repeat

log = logging.getLogger(__name__)

TICK = 1  # Seconds.


def start() -> None:
    from arena.games.deadlines import close_due_rounds
    from arena.operations.worker import PROCESSES

    # Not among the tasks: they are slow and of low priority, and a closing holds a lock.
    threading.Thread(target=repeat, args=[close_due_rounds, TICK], daemon=True).start()
    for _ in range(PROCESSES):
        threading.Thread(target=_keep_tasks_running, daemon=True).start()


def _keep_tasks_running() -> None:
    """Were their process to die, short of memory for instance, no debrief would come."""
    while True:
        process = multiprocessing.Process(target=_run_tasks, daemon=True)
        process.start()
        process.join()
        time.sleep(TICK)  # Long enough for a server that is stopping to have gone.
        log.error("the background process ended with %s, and starts again", process.exitcode)


def _run_tasks() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which stops us.
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    django.setup()
    from arena.operations import worker

    worker.run()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
    os._exit(0)
