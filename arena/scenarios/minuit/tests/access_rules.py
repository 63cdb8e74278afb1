from arena.scenarios.minuit.tests.agencies import new_game
from arena.scenarios.registry import enabled_scenarios
from arena.tests import classroom
from arena.tests.door import PLAYERS, TEACHER, Door

IS_ENABLED = "minuit" in enabled_scenarios()
TEAM_PAGES = (
    "agency city missions prestige troupe duel zip bank contracts trials poaching results rules"
)


def door(who, *more, method="get"):
    def arguments(world):
        game = new_game(world.teacher, bots=0, level=1)
        for seat in world.seat, world.rival_seat:
            classroom.new_seat(game, seat.name, seat.learner)
        return [game.slug, *more]

    return Door(who if IS_ENABLED else None, arguments, method)  # Disabled, it has no game to find.


DOORS = {
    **{f"minuit:{name}": door(PLAYERS) for name in TEAM_PAGES.split()},
    "minuit:artist": door(PLAYERS, 1),
    "minuit:controls": door(TEACHER),
    "minuit:clock": door(TEACHER, method="post"),
}
