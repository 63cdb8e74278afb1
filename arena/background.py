"""The process that `serve` runs beside the web workers: queued tasks, and deadlines."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable

import django

log = logging.getLogger(__name__)

TICK_SECONDS = 1
QUEUE_POLL_SECONDS = 0.25


def run() -> None:
    django.setup()
    from django_tasks_db.management.commands.db_worker import Worker

    from arena.games.deadlines import close_due_rounds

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
    for job in (worker.run, close_due_rounds):
        threading.Thread(target=_repeat, args=[job], daemon=True).start()
    if server := multiprocessing.parent_process():
        server.join()


def _repeat(job: Callable[[], None]) -> None:
    from django.db import close_old_connections

    while True:
        try:
            job()
        except Exception:  # The database may be restarting.
            log.exception("a background job failed, and will run again")
        close_old_connections()
        time.sleep(TICK_SECONDS)
