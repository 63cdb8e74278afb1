from arena.scenarios.minuit.tests.agencies import new_game
from arena.scenarios.registry import enabled_scenarios
from arena.tests import classroom
from common.tests.access import PLAYERS, TEACHER, Access

IS_ENABLED = "minuit" in enabled_scenarios()
TEAM_PAGES = (
    "agency city missions prestige troupe duel zip bank contracts trials poaching results rules"
)


def access(who, *more, method="get"):
    def arguments(world):
        game = new_game(world.teacher, bots=0, level=1)
        for seat in world.seat, world.rival_seat:
            classroom.new_seat(game, seat.name, seat.learner)
        return [game.slug, *more]

    return Access(
        who if IS_ENABLED else None, arguments, method
    )  # Disabled, it has no game to find.


ACCESS_RULES = {
    **{f"minuit:{name}": access(PLAYERS) for name in TEAM_PAGES.split()},
    "minuit:artist": access(PLAYERS, 1),
    "minuit:controls": access(TEACHER),
    "minuit:clock": access(TEACHER, method="post"),
}
