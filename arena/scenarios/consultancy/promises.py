"""The consultancy's own promises."""

from arena.engine.inputs.levers import Value
from arena.scenarios.calibration.comparing import Changes, changing, gains
from arena.scenarios.calibration.games import ROUNDS, Player, View
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.calibration.tricks import priced_at
from arena.scenarios.contract import Promise

# Against the suggested price: asking the first fills the diaries; asking the second does not.
BUSY, SLACK = 1, 1.55
HIRING_ROUND = 2


def hiring_is_a_decision(trial: CalibrationTrial) -> Promise:
    busy, slack = (
        gains(trial, "hiring", _firm(price, 1), _firm(price, 0)) for price in (BUSY, SLACK)
    )
    return Promise(
        "A recruit pays back within a year when diaries are full, and loses money otherwise",
        f"at least {min(busy):+,.0f} €; otherwise at most {max(slack):+,.0f} €",
        min(busy) > 0 > max(slack),
    )


def _firm(price: float, recruits: int) -> Player:
    def hiring(count: int) -> Changes:
        return lambda view: priced_at(price)(view) | {"hiring": count}

    def opening(view: View) -> dict[str, Value]:
        """A first round without clients would ruin the firm, and its bank would refuse the hire."""
        return priced_at(BUSY)(view) | {"hiring": 0}

    steady = dict.fromkeys(range(1, ROUNDS + 1), hiring(0))
    return changing(steady | {1: opening, HIRING_ROUND: hiring(recruits)})
