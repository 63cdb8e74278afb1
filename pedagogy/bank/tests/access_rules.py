from arena.games.activities import set_activity_options
from common.tests.access import PLAYERS, TEACHER, Access, in_game


def with_bank(world):
    set_activity_options(world.game.pk, bank=True)
    return [world.game.slug]


ACCESS_RULES = {
    "bank:desk": Access(PLAYERS, with_bank),
    "bank:teacher": Access(TEACHER, in_game()),
    "bank:team": Access(TEACHER, in_game(1)),
}
