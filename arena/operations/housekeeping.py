"""Deleting what has expired. `serve` does it as it starts, then every hour."""

from io import StringIO

from django.core.management import call_command
from django.dispatch import Signal

from arena.games.code_requests import discard_old_requests

hourly = Signal()  # For the apps' own expiries. Several servers may each send it.


def keep_house() -> None:
    call_command("clearsessions")
    call_command("prune_db_task_results", min_age_days=2, verbosity=0, stdout=StringIO())
    discard_old_requests()
    hourly.send_robust(sender=None)
