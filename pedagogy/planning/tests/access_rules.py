from arena.games.activities import set_activity_options
from arena.models import Game
from arena.tests.classroom import close_rounds
from common.tests.access import PLAYERS, TEACHER, Access
from pedagogy.planning.budget.handing_in import take_assumptions


def with_pro_forma(*more):
    def arguments(world):
        set_activity_options(world.game.pk, planning=True)
        return [world.game.slug, *more]

    return arguments


def with_budgets(world):
    set_activity_options(world.game.pk, budget=True)
    for seat in Game.objects.get(pk=world.game.pk).seats.all():
        take_assumptions(seat, seat.team, seat.game.open_round)
    return [world.game.slug]


def with_marks(world):
    with_budgets(world)
    close_rounds(Game.objects.get(pk=world.game.pk))
    return [world.game.slug, 2]


ACCESS_RULES = {
    "planning:pro_forma": Access(PLAYERS, with_pro_forma()),
    "planning:statement": Access(PLAYERS, with_pro_forma("tresorerie")),
    "planning:workbook": Access(PLAYERS, with_pro_forma()),
    "budget:own": Access(PLAYERS, with_budgets),
    "budget:file": Access(PLAYERS, with_budgets),
    "budget:start": Access(PLAYERS, with_budgets, "post"),
    "budget:upload": Access(PLAYERS, with_budgets, "post"),
    "budget:correction": Access(PLAYERS, with_marks),
    "budget:teacher": Access(TEACHER, with_budgets),
    "budget:one": Access(
        TEACHER, lambda world: [with_marks(world)[0], world.seat.budgets.get().pk]
    ),
}
