"""The organiser withdraws a team, releases standings, and proclaims the podium."""

import logging

from django.db import transaction
from django.utils import timezone

from arena.games.seating import remove_pupil
from arena.models import Seat
from competition.championship.bracket import MIN_TEAMS
from competition.championship.locking import announce_change, lock_championship
from competition.championship.models import Entry
from competition.championship.progress import Progress
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)


@transaction.atomic
def withdraw_team(entry: Entry) -> None:
    """While teams register, it leaves no trace. Later it is public, and the team's company plays
    on with its last decision, so that its group keeps the same market as the others."""
    championship = lock_championship(entry.championship_id)
    progress = Progress(championship)
    entries = championship.entries.filter(pk=entry.pk, withdrawn_at=None)
    if not entries.exists():
        return
    if championship.is_registering:
        entries.delete()
    else:
        _check_withdrawal(progress, entry)
        entries.update(withdrawn_at=timezone.now(), withdrawn_in=len(progress.stages))
        if progress.current:
            stage = progress.current.stage
            seats = Seat.objects.filter(game__group__stage=stage, learner__memberships__entry=entry)
            for seat in seats:
                remove_pupil(seat.game_id, seat.pk)
    announce_change(championship)
    log.info("entry %s withdrawn", entry.pk)


@transaction.atomic
def release_standings(championship_id: int, stage_number: int, number: int) -> None:
    """Make public a stage's standings after round `number`. The final's last ends it all."""
    championship = lock_championship(championship_id)
    stage = championship.stages.get(number=stage_number)
    if number <= stage.released_round:
        return
    if stage.groups.filter(game__open_round__lte=number).exists():
        raise RefusedError(f"Le tour {number} n’est pas clos dans tous les groupes : clôturez-le.")
    championship.stages.filter(pk=stage.pk).update(released_round=number)
    if stage.is_final and number == championship.round_count:
        championship.stages.update(released_round=number)
        championship.finished_at = timezone.now()
        championship.save(update_fields=["finished_at"])
    announce_change(championship)
    log.info("stage %s released round %s", stage.pk, number)


def _check_withdrawal(progress: Progress, entry: Entry) -> None:
    if progress.championship.finished_at:
        raise RefusedError("Le podium est proclamé : les résultats ne changent plus.")
    if entry not in progress.contenders:
        raise RefusedError("Cette équipe est déjà éliminée : il n’y a pas à la retirer.")
    if len(progress.contenders) <= (1 if progress.current else MIN_TEAMS):
        raise RefusedError(
            "Sans cette équipe, le concours ne pourrait plus se jouer. Gardez-la, ou supprimez "
            "le concours."
        )
