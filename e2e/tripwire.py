"""The production settings, and a way for a test to catch the server at an exact point.

The file `cue`, in the data folder, holds a rank and perhaps a table. While it is there, every
process notes the table of each INSERT and UPDATE in the file `writes`. The one that comes to the
write of that rank stands still just before it, and notes `stopped`. The task process takes part
only if the cue names a table.
"""

import os
import sys
import threading

from django.db.backends.signals import connection_created
from django.dispatch import receiver

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR

_CUE, _WRITES = DATA_DIR / "cue", DATA_DIR / "writes"

os.cpu_count = lambda: 1  # So one web worker: each costs a second at every start.


def _stop_on_cue(execute, sql, *rest):
    if sql.startswith(("INSERT", "UPDATE")) and _CUE.exists():
        rank, *tables = _CUE.read_text().split()
        if not tables and "common.jobs.running" in sys.modules:
            return execute(sql, *rest)
        if (table := sql.split('"')[1]) == "django_session":  # Once a minute: it would shift ranks.
            return execute(sql, *rest)
        _note(table)
        counted = [each for each in _WRITES.read_text().split() if each in tables or not tables]
        if len(counted) == int(rank):
            _note("stopped")
            threading.Event().wait()
    return execute(sql, *rest)


def _note(word):
    with _WRITES.open("a") as writes:
        print(word, file=writes)


@receiver(connection_created)
def _watch(connection, **signal):
    if _stop_on_cue not in connection.execute_wrappers:
        connection.execute_wrappers.append(_stop_on_cue)
