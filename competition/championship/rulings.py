"""The organiser withdraws a team, releases standings, and proclaims the podium."""

import logging

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.games.locking import announce_to_all, lock_game
from arena.games.seats.seating import remove_pupil
from arena.models import Game, Team
from common.refusals import RefusedError
from competition.championship.bracket import MIN_TEAMS
from competition.championship.locking import announce_change, lock_championship
from competition.championship.models import Championship, Entry, Stage
from competition.championship.progress import Progress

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
        if progress.current:
            _take_off_the_field(progress.current.stage, entry)
        # Dated under its game's lock, so that the audit finds no decision of its own after it.
        entries.update(withdrawn_at=timezone.now(), withdrawn_in=len(progress.stages))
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
        raise RefusedError(
            _("Le tour %(number)s n’est pas clos dans tous les groupes\u00a0: clôturez-le.")
            % {"number": number}
        )
    # Games before their stage, which is the order in which a closing round locks them.
    list(championship.games().select_for_update(of=["self"]).order_by("pk").values_list("pk"))
    championship.stages.filter(pk=stage.pk).update(released_round=number)
    if stage.is_final and number == championship.round_count:
        championship.stages.update(released_round=number)
        championship.finished_at = timezone.now()
        championship.save(update_fields=["finished_at"])
    _show_in_games(championship)
    announce_change(championship)
    log.info("stage %s released round %s", stage.pk, number)


def _take_off_the_field(stage: Stage, entry: Entry) -> None:
    group = next(group for group in stage.groups.all() if entry.pk in group.entry_ids)
    game = lock_game(group.game_id)
    team = game.teams.get(number=group.entry_ids.index(entry.pk) + 1)
    team.is_withdrawn = True
    team.save(update_fields=["is_withdrawn"])
    for seat in team.seats.all():
        remove_pupil(game.pk, seat.pk)
    announce_to_all(game)


def _show_in_games(championship: Championship) -> None:
    """Teams see, in their own game, what the public sees and no more."""
    for stage in championship.stages.all():
        behind = Game.objects.filter(group__stage=stage, revealed_round__lt=stage.released_round)
        games = list(behind.order_by("pk").values_list("pk", flat=True))
        Game.objects.filter(pk__in=games).update(revealed_round=stage.released_round)
        Team.objects.filter(game__in=games).update(revision=F("revision") + 1)


def _check_withdrawal(progress: Progress, entry: Entry) -> None:
    if progress.championship.finished_at:
        raise RefusedError(_("Le podium est proclamé\u00a0: les résultats ne changent plus."))
    if entry not in progress.contenders:
        raise RefusedError(_("Cette équipe est déjà éliminée\u00a0: il n’y a pas à la retirer."))
    if len(progress.contenders) <= (1 if progress.current else MIN_TEAMS):
        raise RefusedError(
            _(
                "Sans cette équipe, le concours ne pourrait plus se jouer. Gardez-la, ou supprimez "
                "le concours."
            )
        )
