"""What closed ratings do to marks."""

from arena.models import Game
from dashboard.peers.models import Standing
from dashboard.peers.options import peer_options


def multipliers_of(game: Game) -> dict[int, float]:
    """By seat. A pupil with no factor is left out."""
    options = peer_options(game)
    if not options.peer_ratings or not options.peer_weight:
        return {}
    factors = Standing.objects.filter(seat__game=game).values_list("seat", "factor")
    return {seat: options.multiplier(factor) for seat, factor in factors if factor is not None}
