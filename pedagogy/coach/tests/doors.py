from arena.tests.door import PLAYERS, TEACHER, Door, in_game
from pedagogy.coach.models import Exchange


def own_exchange(world):
    exchange = Exchange.objects.create(
        team=world.seat.team, seat=world.seat, round_number=1, spares_hints=True
    )
    return [world.game.slug, exchange.pk]


DOORS = {
    "coach:conversation": Door(PLAYERS, in_game()),
    "coach:reply": Door(frozenset({"teammate"}), own_exchange),
    "coach:transcript": Door(TEACHER, in_game()),
}
