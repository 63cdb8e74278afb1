from arena.games.activities import set_activity_options
from common.tests.access import PLAYERS, TEACHER, Access, in_game


def with_roles(world):
    set_activity_options(world.game.pk, roles=True)
    return [world.game.slug]


ACCESS_RULES = {
    "roles:desk": Access(PLAYERS, with_roles),
    "roles:teacher": Access(TEACHER, in_game()),
    "roles:team": Access(TEACHER, in_game(1)),
}
