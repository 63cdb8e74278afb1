"""Real-time limits, which the server keeps."""

from django.utils.translation import gettext as _

from arena.scenarios.minuit.rules.state import BankSeries, Moment, Zip
from common.refusals import RefusedError

GRACE_SECONDS = 2  # For the page to arrive and the answer to come back.


def deadline(now: Moment, seconds: int) -> float:
    return now.seconds + seconds * (100 + now.extra_time) / 100


def is_over(now: Moment, limit: float) -> bool:
    return now.seconds > limit + GRACE_SECONDS


def check_running(now: Moment, puzzle: Zip | BankSeries) -> None:
    if puzzle.status == "late" or (puzzle.status == "playing" and is_over(now, puzzle.deadline)):
        raise RefusedError(_("Le temps était écoulé : cette solution arrive trop tard."))
    if puzzle.status != "playing":
        raise RefusedError(_("Cette grille a déjà été jouée."))
