"""Ending a game early, and adding rounds to it."""

import logging

from django.utils.translation import gettext as _

from arena.extensions import ENDING_STEPS
from arena.games.locking import announce_to_all
from arena.games.opening import MAX_ROUNDS, MIN_ROUNDS
from arena.games.rounds.positions import read_round
from arena.games.rounds.schedule import suspend_deadlines
from arena.games.seminars import in_every_market
from arena.models import Game, Posting, Round, Turn
from common.refusals import RefusedError

log = logging.getLogger(__name__)


def possible_lengths(game: Game) -> range:
    """A practice round is no round of the game, so nothing can end after it."""
    shortest = MIN_ROUNDS if game.in_practice else max(1, game.closed_rounds)
    return range(shortest, MAX_ROUNDS + 1)


@in_every_market
def set_length(game: Game, round_count: int, author: str = "") -> None:
    """As many rounds as are closed ends the game now. The drafts and answers of its open round
    then count for nothing, and come back if rounds are added."""
    if round_count == game.round_count:
        return
    if round_count not in (lengths := possible_lengths(game)):
        raise RefusedError(
            _("Cette partie peut durer de %(least)s à %(most)s tours.")
            % {"least": lengths[0], "most": lengths[-1]}
        )
    before, game.round_count = game.round_count, round_count
    game.schedule = {key: at for key, at in game.schedule.items() if int(key) <= round_count}
    game.is_reopened = not game.is_finished and game.set_aside.exists()
    if game.is_finished:
        suspend_deadlines(game)
        for step in ENDING_STEPS:
            step(game)
        if game.manifest.live_position:
            _undo_moves(game)
    game.save()
    announce_to_all(game)
    game.log.create(
        author=author, phrase=("length_changed", {"last": round_count, "before": before})
    )
    log.info("game %s now lasts %s rounds", game.slug, round_count)


def _undo_moves(game: Game) -> None:
    """Moves post as they are played, and the final books must be those of the last close. What the
    scenario keeps of a round in progress goes with that round's rows."""
    begun = read_round(game, game.open_round)
    Posting.objects.filter(team__game=game, round_number=game.open_round).delete()
    begun.round.delete()
    fresh = Round.objects.create(game=game, number=game.open_round, world=begun.round.world)
    Turn.objects.bulk_create(
        Turn(round=fresh, team=turn.team, number=fresh.number, opening=turn.opening)
        for turn in begun.turns.values()
    )
