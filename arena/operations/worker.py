"""What a task process of `serve` does, once Django is set up."""

import os
import sys
import threading
from typing import NoReturn

from django_tasks_db.management.commands.db_worker import Worker

from arena.operations import heartbeats
from arena.operations.housekeeping import keep_house
from arena.operations.repeating import repeat

PROCESSES = 1
NICENESS = 10  # Pages come first.
QUEUE_POLL_SECONDS = 0.25
SECOND, HOUR = 1, 3600


def run() -> NoReturn:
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
    if sys.platform != "win32":
        os.nice(NICENESS)
    for job, pause in (worker.run, SECOND), (keep_house, HOUR):
        threading.Thread(target=repeat, args=[job, pause], daemon=True).start()
    repeat(lambda: heartbeats.beat(heartbeats.WORKER), SECOND)
