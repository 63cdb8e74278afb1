"""The reference strategies. Volume, balanced, premium and growth are the bots' temperaments."""

from collections.abc import Mapping
from functools import cache

from arena.engine.bots import deciding
from arena.engine.inputs.levers import Decision, Value, recurring
from arena.engine.planning.suggestion import suggested_plan
from arena.scenarios.calibration.games import Player, View

TEMPERAMENTS = {
    "volume": "price_cutter",
    "balanced": "balanced",
    "premium": "premium",
    "growth": "growth",
}


@cache
def bot(temperament: str, *, is_strong: bool | None = None, is_financed: bool = True) -> Player:
    """By default, as strong as the level's. One that is not financed foresees no shortfall."""

    def play(view: View) -> Decision:
        setup = view.setup
        strength = deciding.strong_by_default(setup) if is_strong is None else is_strong
        habits = setup.economy.bots[temperament]
        return deciding.decide(
            view.outlook, habits, view.rival_prices, strength, is_financed=is_financed
        )

    return play


def suggested(view: View) -> Decision:
    return suggested_plan(view.outlook)


def undecided(view: View) -> Decision:
    return recurring(view.setup.open_controls, view.last or suggested(view))


def varied(view: View, changes: Mapping[str, Value], strategy: str = "balanced") -> Decision:
    """A strong bot with some levers set for it, and the others planned to suit."""
    temperament = view.setup.economy.bots[TEMPERAMENTS[strategy]]
    return deciding.decide(view.outlook, temperament, view.rival_prices, True, changes)


REFERENCE: dict[str, Player] = {"suggested": suggested} | {
    key: bot(temperament) for key, temperament in TEMPERAMENTS.items()
}
UNWARNED: dict[str, Player] = {"suggested": suggested} | {
    key: bot(temperament, is_financed=False) for key, temperament in TEMPERAMENTS.items()
}
balanced = bot("balanced", is_strong=True)
