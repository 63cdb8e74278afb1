"""A seminar's markets are ordinary games, which share a world, a clock and their options."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction

from arena.games.locking import lock_game
from arena.models import Game

P = ParamSpec("P")
CLOCK = "deadline", "held_until", "schedule", "is_schedule_suspended"


def markets_of(game: Game) -> list[Game]:
    """The game and its sister markets, in order. Outside a seminar: itself, with no query."""
    if not game.seminar_id:
        return [game]
    markets = Game.objects.filter(seminar=game.seminar_id).order_by("market_number")
    return [game if market == game else market for market in markets]


def lock_markets(game_id: int) -> list[Game]:
    """A game's lock is that of its whole seminar."""
    return markets_of(lock_game(game_id))


def in_every_market(
    change: Callable[Concatenate[Game, P], None],
) -> Callable[Concatenate[int, P], None]:
    """Turns a change to one locked game into one that takes a game's id, and is made in all its
    markets or in none."""

    @wraps(change)
    @transaction.atomic
    def everywhere(game_id: int, /, *args: P.args, **kwargs: P.kwargs) -> None:
        markets = lock_markets(game_id)
        for market in markets:
            change(market, *args, **kwargs)
        share_clock(markets)

    return everywhere


def share_clock(markets: list[Game]) -> None:
    """Each market has read the time for itself, a moment after the one before."""
    first, *others = markets
    if others:
        clock = {name: getattr(first, name) for name in CLOCK}
        Game.objects.filter(seminar=first.seminar_id).update(**clock)
