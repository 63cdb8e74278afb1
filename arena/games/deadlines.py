"""Rounds that close by themselves."""

import logging
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from arena.games.closing import close_round
from arena.games.locking import announce, lock_game
from arena.models import Game
from arena.scenarios.registry import enabled_scenarios
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)


@transaction.atomic
def set_deadline(game_id: int, number: int, deadline: datetime | None) -> None:
    game = lock_game(game_id)
    if game.is_finished or game.open_round != number:
        raise RefusedError(f"Le tour {number} n’est plus ouvert.")
    game.deadline = deadline
    game.save(update_fields=["deadline"])
    announce(game, *game.teams.values_list("pk", flat=True))


def close_due_rounds() -> None:
    due = Game.objects.filter(deadline__lte=timezone.now(), scenario__in=enabled_scenarios())
    for game_id in due.values_list("pk", flat=True):
        try:
            _close_if_due(game_id)
        except Exception:  # One broken game must not hold up the others.
            log.exception("game %s could not close at its deadline", game_id)


@transaction.atomic
def _close_if_due(game_id: int) -> None:
    game = lock_game(game_id)
    if game.deadline and game.deadline <= timezone.now():  # The teacher may just have moved it.
        close_round(game_id, game.open_round)
