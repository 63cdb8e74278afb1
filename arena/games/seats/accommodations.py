"""Giving one pupil extra time, free hints or a second try. It leaves no line in any log."""

from django.db import transaction
from django.utils.translation import gettext as _

from arena.games.locking import lock_game
from common.refusals import RefusedError


@transaction.atomic
def accommodate(
    game_id: int,
    seat_id: int,
    *,
    extra_time: int = 0,
    has_free_hints: bool = False,
    has_second_try: bool = False,
) -> None:
    game = lock_game(game_id)
    if game.is_competitive and (has_free_hints or has_second_try):
        raise RefusedError(_("En compétition, seul le temps majoré peut être accordé."))
    game.seats.filter(pk=seat_id).update(
        extra_time=extra_time, has_free_hints=has_free_hints, has_second_try=has_second_try
    )
