"""Deleting what has expired. `serve` does it as it starts, then every hour."""

from django.core.management import call_command

from arena.games.identity.code_requests import discard_old_requests
from arena.web.repeats.receipts import discard_old_receipts
from arena.web.sign_in.held_forms import discard_old_forms
from common.signals import hourly
from config.upgrades import discard_old_backups


def keep_house() -> None:
    call_command("clearsessions")
    discard_old_requests()
    discard_old_receipts()
    discard_old_forms()
    discard_old_backups()
    hourly.send_robust(sender=None)
