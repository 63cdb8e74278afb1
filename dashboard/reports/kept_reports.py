"""Team reports on demand. One takes a second to print, and a whole class asks at once."""

import hashlib
from threading import Lock

from django.db import transaction
from django.template.loader import render_to_string
from django.utils import timezone

from arena.exports.pdf import write_pdf
from arena.games.locking import lock_game
from arena.models import Game, Seat, Team
from dashboard.reports.models import KeptReport
from dashboard.reports.team_report import TEMPLATE, NotYetError, report_contents

# One print at a time in a process, so that its other thread goes on serving pages.
_PRESS = Lock()


def kept_report(game: Game, team: Team) -> bytes:
    """Printed again only if it would read differently, whatever the reason."""
    kept = KeptReport.objects.filter(team=team).first()
    if not kept and _PRESS.locked():
        raise NotYetError
    contents = report_contents(game, team)
    # No two drawings are alike to the byte, but each one's figures are in its alternative text.
    text = render_to_string(TEMPLATE, contents | {"is_undrawn": True})
    digest = hashlib.sha256(text.encode()).hexdigest()
    if kept and kept.digest == digest:
        return bytes(kept.content)
    if not _PRESS.acquire(blocking=False):
        raise NotYetError
    try:
        content = write_pdf(TEMPLATE, contents)
        _keep(team, [seat.pk for seat in contents["members"]], digest, content)
    finally:
        _PRESS.release()
    return content


@transaction.atomic
def _keep(team: Team, named: list[int], digest: str, content: bytes) -> None:
    """Unless a pupil whom it names was erased while it printed."""
    lock_game(team.game_id)
    if Seat.objects.filter(pk__in=named).count() == len(named):
        fields = {"digest": digest, "content": content, "made_at": timezone.now()}
        KeptReport.objects.update_or_create(team=team, defaults=fields)
