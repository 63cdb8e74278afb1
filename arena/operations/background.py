"""What `serve` runs beside the web workers: deadlines, and a process for queued tasks."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

import django

log = logging.getLogger(__name__)

TICK, HOUR = 1, 3600  # Seconds.
NICENESS = 10  # Pages come first.
QUEUE_POLL_SECONDS = 0.25


def start() -> None:
    from arena.games.deadlines import close_due_rounds

    # Not among the tasks: they are slow and of low priority, and a closing holds a lock.
    threading.Thread(target=_repeat, args=[close_due_rounds, TICK], daemon=True).start()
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
    django.setup()
    from django_tasks_db.management.commands.db_worker import Worker

    from arena.operations.housekeeping import keep_house

    worker = Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        interval=QUEUE_POLL_SECONDS,
        batch=False,
        backend_name="default",
        startup_delay=False,
        max_tasks=None,
        worker_id=f"serve-{os.getpid()}",
    )
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which stops us.
    if sys.platform != "win32":
        os.nice(NICENESS)
    for job, pause in (worker.run, TICK), (keep_house, HOUR):
        threading.Thread(target=_repeat, args=[job, pause], daemon=True).start()
    if server := multiprocessing.parent_process():
        server.join()


def _repeat(job: Callable[[], None], pause: float) -> None:
    from django.db import close_old_connections

    while True:
        try:
            job()
        except Exception:  # The database may be restarting.
            log.exception("a background job failed, and will run again")
        close_old_connections()
        time.sleep(pause)
