"""Rounds that close by themselves."""

import logging
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from arena.extensions import TICKER_STEPS
from arena.games.locking import announce_to_all, lock_game
from arena.games.rounds.closing import publish_round
from arena.games.rounds.schedule import arm_deadline, planned, suspend_deadlines
from arena.games.seminars import in_every_market, markets_of
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from common.db.transactions import let_others_write
from common.refusals import RefusedError

log = logging.getLogger(__name__)

PRACTICE_MINUTES = 10  # The countdown that is offered for a practice round.
# A deadline met later than this fell while the server was down.
DOWNTIME = timedelta(minutes=5)


@in_every_market
def set_deadline(game: Game, number: int, deadline: datetime | None) -> None:
    """A countdown, which stands in front of the round's planned date. None goes back to that."""
    if game.is_finished or game.open_round != number or game.awaits_real_start:
        raise RefusedError(_("Le tour %(number)s n’est plus ouvert.") % {"number": number})
    if deadline:
        _check_is_not_archived(game)
        game.deadline, game.held_until = deadline, None
    elif game.has_countdown:
        arm_deadline(game)
    game.save(update_fields=["deadline", "held_until", "is_schedule_suspended"])
    announce_to_all(game)


@in_every_market
def plan_deadlines(game: Game, deadlines: Mapping[int, datetime], time_zone: str) -> None:
    """Replace the schedule, and resume it if it was suspended. A countdown runs on, unless the
    open round is given a new date."""
    _check_is_not_archived(game)
    had_countdown, open_date = game.has_countdown, game.planned_deadline
    game.schedule = {str(number): deadlines[number].isoformat() for number in sorted(deadlines)}
    game.time_zone, game.is_schedule_suspended = time_zone, False
    earliest, previous = timezone.now(), None
    for number, moment in planned(game).items():
        if moment <= earliest:
            raise RefusedError(
                _("L’échéance du tour %(number)s doit venir après celle du tour %(previous)s.")
                % {"number": number, "previous": previous}
                if previous
                else _("L’échéance du tour %(number)s est déjà passée.") % {"number": number}
            )
        earliest, previous = moment, number
    if not had_countdown or game.planned_deadline not in (open_date, None):
        arm_deadline(game)
    game.save()
    announce_to_all(game)


def _check_is_not_archived(game: Game) -> None:
    if game.is_archived:
        raise RefusedError(
            _("Une partie archivée ne se clôt pas toute seule. Désarchivez-la dans les réglages.")
        )


def close_due_rounds() -> None:
    now = timezone.now()
    due = Game.objects.filter(deadline__lte=now, scenario__in=enabled_scenarios())
    for game_id in due.exclude(held_until__gt=now).values_list("pk", flat=True):
        try:
            for job in _close_if_due(game_id):
                job()
        except Exception:  # One broken game must not hold up the others.
            log.exception("game %s could not close at its deadline", game_id)
        let_others_write()
    for step in TICKER_STEPS:
        step()


@transaction.atomic
def _close_if_due(game_id: int) -> list[Callable[[], None]]:
    game, now = lock_game(game_id), timezone.now()
    if not game.deadline or game.deadline > now:  # The teacher may just have moved it.
        return []
    number, is_overdue = game.open_round, now - (game.held_until or game.deadline) > DOWNTIME
    afterwards = publish_round(game_id, number)
    game.refresh_from_db()
    if game.held_until:
        return []
    key = "deadline_overdue" if is_overdue else "deadline_met"
    for market in markets_of(game):
        if is_overdue and planned(market):
            suspend_deadlines(market)
            market.save(update_fields=["deadline", "is_schedule_suspended"])
        market.log.create(phrase=(key, {"round": number}))
    return afterwards
