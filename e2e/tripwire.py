"""The production settings, and a way for a test to catch the server at an exact point.

While the data folder holds a file named `cue`, every process notes its INSERTs and UPDATEs in the
file `writes`. The one that comes to the write whose rank is in `cue` stands still just before it.
"""

import threading

from django.db.backends.signals import connection_created
from django.dispatch import receiver

from arena.settings import *  # noqa: F403
from arena.settings import DATA_DIR

_CUE, _WRITES = DATA_DIR / "cue", DATA_DIR / "writes"


def _stop_on_cue(execute, sql, *rest):
    if sql.startswith(("INSERT", "UPDATE")) and _CUE.exists():
        with _WRITES.open("a") as writes:
            print(sql.split('"')[1], file=writes)
        if len(_WRITES.read_text().split()) == int(_CUE.read_text()):
            threading.Event().wait()
    return execute(sql, *rest)


@receiver(connection_created)
def _watch(connection, **signal):
    if _stop_on_cue not in connection.execute_wrappers:
        connection.execute_wrappers.append(_stop_on_cue)
