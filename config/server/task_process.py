"""What a task process of `serve` does, once Django is set up."""

import os
import sys
import threading
from typing import NoReturn

import psutil

from common.jobs.running import Runner, prune, resume_interrupted
from common.signals import each_minute
from config.server import heartbeats
from config.server.housekeeping import keep_house
from config.server.repeating import repeat

PROCESSES = min(2, os.cpu_count() or 1)
NICENESS = 17  # Pages come first, even against two of these.
QUEUE_POLL_SECONDS = 0.1
SECOND, MINUTE, HOUR = 1, 60, 3600


def run() -> NoReturn:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
    runner = Runner()
    chores = (
        (runner.vouch, SECOND),
        (resume_interrupted, SECOND),
        (prune, MINUTE),
        (lambda: each_minute.send_robust(sender=None), MINUTE),
        (keep_house, HOUR),
    )
    for chore, pause in chores:
        threading.Thread(target=repeat, args=[chore, pause], daemon=True).start()

    def dispatch() -> None:
        heartbeats.beat(heartbeats.WORKER)
        runner.dispatch()

    repeat(dispatch, QUEUE_POLL_SECONDS)
