"""Closing a round in every group of a stage, by hand or by its calendar."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.extensions import ClosedRound
from arena.games.rounds.closing import close_round
from arena.games.rounds.schedule import postponed
from arena.models import Game, Seat, Team
from common.db.transactions import let_others_write
from common.refusals import RefusedError
from competition.championship.locking import lock_championship
from competition.championship.models import Stage
from pedagogy.situations.extra_time import time_owed_to

log = logging.getLogger(__name__)

SHORTEST_ROUND = timedelta(minutes=2)


def close_stage_round(championship_id: int, stage_number: int, number: int) -> None:
    """A transaction a group. A second call closes only the groups that the first did not."""
    games = Game.objects.filter(
        group__stage__championship=championship_id, group__stage__number=stage_number
    )
    if games.filter(open_round__lt=number).exists():
        raise RefusedError(
            _("Des groupes n’ont pas fini le tour précédent\u00a0: clôturez-le d’abord.")
        )
    waiting = list(games.filter(open_round=number).order_by("pk").values_list("pk", flat=True))
    with transaction.atomic():
        lock_championship(championship_id)
        # Time is up for all at once, or the last groups could decide on the first ones' results.
        now, still_open = timezone.now(), Game.objects.filter(pk__in=waiting, open_round=number)
        still_open.exclude(deadline__lte=now).update(deadline=now)
    for game_id in waiting:
        close_round(game_id, number)
        let_others_write()


@transaction.atomic
def set_calendar(
    championship_id: int, stage_number: int, deadlines: Mapping[int, datetime]
) -> None:
    """Replace the stage's calendar. A round that it leaves out waits for the organiser."""
    stage = lock_championship(championship_id).stages.get(number=stage_number)
    its_games = Game.objects.filter(group__stage=stage)
    open_rounds = {game.open_round for game in its_games.select_for_update(of=["self"])}
    if len(open_rounds) > 1:
        raise RefusedError(_("Un tour est en cours de clôture\u00a0: réessayez dans un instant."))
    (open_round,) = open_rounds
    _check_calendar(deadlines, open_round)
    stage.calendar = {number: deadlines[number].isoformat() for number in sorted(deadlines)}
    stage.save(update_fields=["calendar"])
    its_games.update(
        deadline=deadlines.get(open_round), held_until=None, revision=F("revision") + 1
    )
    Team.objects.filter(game__group__stage=stage).update(revision=F("revision") + 1)
    log.info("stage %s has a new calendar", stage.pk)


def follow_calendar(closed: ClosedRound) -> None:
    """A closing step: give a group's next round its deadline.

    The calendar is the stage's, not each game's own schedule, so that groups never drift apart.
    """
    game = closed.game
    if not game.has_fixed_teams:
        return
    stage = Stage.objects.select_for_update(of=["self"]).filter(groups__game=game).first()
    if not stage or not (deadline := stage.deadlines.get(game.open_round)):
        return
    others = Game.objects.filter(group__stage=stage).exclude(pk=game.pk)
    is_first_to_close = not others.filter(open_round__gt=closed.number).exists()
    if is_first_to_close and closed.held_since:
        stage.calendar = postponed(stage.calendar, closed.number, closed.held_since)
        stage.save(update_fields=["calendar"])
        deadline = stage.deadlines[game.open_round]
    if is_first_to_close and deadline < timezone.now() + SHORTEST_ROUND / 2:
        # After an outage, the rounds missed would else all close with nobody having played.
        stage.calendar = {}
        stage.save(update_fields=["calendar"])
        log.warning("stage %s fell behind its calendar, which is dropped", stage.pk)
        return
    game.deadline = deadline
    game.save(update_fields=["deadline"])


def time_owed_in_stage(game: Game) -> timedelta:
    """Every group waits for a pupil's extra time, since all meet the same situation."""
    if not game.has_fixed_teams:
        return timedelta(0)
    return time_owed_to(Seat.objects.filter(game__group__stage__groups__game=game), game.open_round)


def is_in_a_running_championship(game: Game) -> bool:
    """Until the podium, a finished group's sandbox would train its teams for the next stage."""
    return Stage.objects.filter(groups__game=game, championship__finished_at=None).exists()


def _check_calendar(deadlines: Mapping[int, datetime], open_round: int) -> None:
    earliest = timezone.now()
    for index, number in enumerate(sorted(deadlines)):
        if number < open_round:
            raise RefusedError(
                _("Le tour %(number)s vient d’être clos\u00a0: vérifiez les autres dates.")
                % {"number": number}
            )
        if deadlines[number] < earliest:
            raise RefusedError(
                _(
                    "Pour la clôture du tour %(number)s, choisissez une date 2 minutes au moins "
                    "après la précédente."
                )
                % {"number": number}
                if index
                else _("Pour la clôture du tour %(number)s, choisissez une date à venir.")
                % {"number": number}
            )
        earliest = deadlines[number] + SHORTEST_ROUND
