"""Deleting what has expired. `serve` does it as it starts, then every hour."""

from django.core.management import call_command
from django.dispatch import Signal

from arena.games.code_requests import discard_old_requests
from arena.web.held_forms import discard_old_forms
from arena.web.receipts import discard_old_receipts

hourly = Signal()  # For the apps' own expiries. Several servers may each send it.


def keep_house() -> None:
    call_command("clearsessions")
    discard_old_requests()
    discard_old_receipts()
    discard_old_forms()
    hourly.send_robust(sender=None)
