"""The reference strategies. Volume, balanced, premium and growth are the bots' temperaments."""

from collections.abc import Mapping

from arena.engine.bots import deciding
from arena.engine.bots.financing import finance
from arena.engine.inputs.levers import Decision, Value, recurring
from arena.engine.planning.suggestion import plan_volumes, suggested_plan
from arena.scenarios.calibration.games import Player, View

TEMPERAMENTS = {
    "volume": "price_cutter",
    "balanced": "balanced",
    "premium": "premium",
    "growth": "growth",
}


def bot(temperament: str, *, financed: bool = True) -> Player:
    """One that is not `financed` never sees a shortfall coming."""
    decide = deciding.decide if financed else deciding.operate

    def play(view: View) -> Decision:
        return decide(view.outlook, view.setup.economy.bots[temperament], view.rival_prices)

    return play


def suggested(view: View) -> Decision:
    return suggested_plan(view.outlook)


def undecided(view: View) -> Decision:
    return recurring(view.setup.open_controls, view.last or suggested(view))


def varied(view: View, changes: Mapping[str, Value], strategy: str = "balanced") -> Decision:
    """A strategy with some levers changed, and its volumes and funding planned to suit."""
    outlook, temperament = view.outlook, view.setup.economy.bots[TEMPERAMENTS[strategy]]
    decision = deciding.operate(outlook, temperament, view.rival_prices) | dict(changes)
    if "price" in changes:
        decision["subcontracting"] = changes.get("subcontracting", 0)
    spare = deciding.spare_stock(outlook, temperament)
    decision |= plan_volumes(outlook, decision, spare) | dict(changes)
    return finance(outlook, temperament, decision) | dict(changes)


REFERENCE: dict[str, Player] = {"suggested": suggested} | {
    key: bot(temperament) for key, temperament in TEMPERAMENTS.items()
}
UNWARNED: dict[str, Player] = {"suggested": suggested} | {
    key: bot(temperament, financed=False) for key, temperament in TEMPERAMENTS.items()
}
balanced = REFERENCE["balanced"]
