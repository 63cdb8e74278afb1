"""Taking back a closed round, or a whole game."""

import logging

from django.db import transaction

from arena.extensions import ERASING_STEPS, REOPENING_STEPS
from arena.games.locking import lock_game
from arena.models import Learner, Posting, Turn
from arena.scenarios.contract import Capability
from licensing.refusal import RefusedError

log = logging.getLogger(__name__)


@transaction.atomic
def reopen_round(game_id: int, number: int) -> None:
    """Reopen the last closed round with its decisions. Drafts for the next round are dropped."""
    game = lock_game(game_id)
    if game.is_competitive or Capability.REOPEN not in game.manifest.capabilities:
        raise RefusedError("Dans cette partie, un tour clos ne peut pas être rouvert.")
    if number < 1 or game.closed_rounds != number:
        return
    for step in REOPENING_STEPS:
        step(game, number)
    game.rounds.filter(number__gt=number).delete()
    game.rounds.filter(number=number).update(closed_at=None, engine_version="", public=None)
    Posting.objects.filter(team__game=game, round_number__gte=number).delete()
    Turn.objects.filter(team__game=game, number=number).update(
        played=None, source="", facts=None, measures=None, details=None
    )
    game.open_round, game.deadline = number, None
    game.revision += 1
    game.save(update_fields=["open_round", "deadline", "revision"])
    log.info("game %s reopened round %s", game.slug, number)


@transaction.atomic
def erase_game(game_id: int) -> None:
    """Delete a game, and every learner who was known through it alone."""
    game = lock_game(game_id)
    for step in ERASING_STEPS:
        step(game)
    learners = list(game.seats.values_list("learner_id", flat=True))
    game.delete()
    Learner.objects.filter(pk__in=learners, seats=None, user=None).delete()
    log.info("game %s erased", game.slug)
