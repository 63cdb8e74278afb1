"""Taking out seats that were never a pupil's, as if they had never come."""

import logging
from collections.abc import Collection

from django.db import transaction

from arena.games.locking import announce_to_all, lock_game
from arena.models import Learner
from competition.scoring import rescore_mastery
from dashboard.privacy.records import unsign
from pedagogy.models import Grade

log = logging.getLogger(__name__)


@transaction.atomic
def remove_intruders(game_id: int, seat_ids: Collection[int], author: str) -> int:
    """Their places and names are freed, and their grades leave the rounds already closed.

    Their teams' decisions stay as they were played. Returns how many were removed.
    """
    game = lock_game(game_id)
    seats = game.seats.filter(pk__in=seat_ids)
    if not (learners := list(seats.values_list("learner", flat=True))):
        return 0
    graded = Grade.objects.filter(seat__in=seats).values_list("round_number", "team__number")
    regraded = {(number, str(team)) for number, team in graded}
    for seat in seats:
        unsign(seat)
    seats.delete()
    Learner.objects.filter(pk__in=learners, seats=None, memberships=None, user=None).delete()
    rescore_mastery(game, regraded)
    figures = {"count": len(learners), "is_rescored": bool(regraded)}
    game.log.create(author=author, phrase=("intruders_removed", figures))
    announce_to_all(game)
    log.info("%s intruders removed from game %s", len(learners), game.slug)
    return len(learners)
