"""The best plan that a numerical search can find is one that a teacher would accept."""

from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean

from arena.engine.inputs.plan import read_plan
from arena.engine.inputs.setup import Setup
from arena.engine.operations.feasibility import feasible
from arena.engine.planning.renewal import made_for
from arena.scenarios.calibration.climbing import (
    FUNDING,
    LeverClimb,
    held,
    steered,
)
from arena.scenarios.calibration.games import OWN, AutomatedGame
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

# A change must earn this many IPG points, or the plan fills with decisions that do nothing.
WORTHWHILE = 0.05
# Against the prices that the world's customers find normal.
CHEAPEST, DEAREST = 0.7, 1.5


def best_plan_is_sensible(trial: CalibrationTrial) -> Promise:
    """In one world of each family, at the first level and at the last."""
    lines, faults = [], []
    for level in sorted({min(trial.levels), max(trial.levels)}):
        for index, seed in enumerate(trial.seeds(len(trial.economy.worlds) or 1)):
            game, start = best_plan(trial, trial.table(level), seed)
            found = list(objections(game.rules.setup, game))
            faults += found
            lines.append(
                f"level {level}, {trial.family(seed)} world: IPG {game.ipg[0]:.1f}, "
                f"from {start:.1f}; objections: {', '.join(found) or 'none'}"
            )
            if found or not index:
                lines += _describe(game.rules.setup, game)
    return Promise(
        "A numerical search over all decisions finds a plan that a teacher would call sensible",
        "\n".join(lines),
        not faults,
    )


def best_plan(trial: CalibrationTrial, table: GameKind, seed: int) -> tuple[AutomatedGame, float]:
    """Climb from balanced play, for the whole game and then by round. Also gives its first IPG."""
    rivals = trial.bots(table, is_strong=True)
    climb = LeverClimb(
        trial,
        table,
        rivals,
        [seed],
        steered,
        lambda game: game.ipg[0],
        [held(trial, {})],
        WORTHWHILE,
    )
    start = climb.merit
    lasting = [each for each in climb.controls if each.lever.recurs and each.key != "production"]
    for size in 2, 0.7:
        climb.sweep(lasting, [trial.whole_game], size)
    climb.sweep([each for each in climb.controls if each.key != "expected_sales"], trial.each_round)
    climb.prune(FUNDING)
    return climb.games[0], start


def objections(setup: Setup, game: AutomatedGame) -> Iterator[str]:
    """What a management teacher would refuse."""
    seat, last = game.own, game.own.facts[-1]
    states = map(game.rules.state, game.positions)
    plans = [
        feasible(setup, state.companies[OWN], read_plan(setup, decision))
        for state, decision in zip(states, seat.decisions, strict=False)
    ]
    usual = fmean(segment.reference for segment in setup.economy.segments.values())
    marketing = sum(plan.marketing for plan in plans)
    raised = sum(int(decision.get("equity", 0)) for decision in seat.decisions)
    pay = [int(decision.get("pay", 100)) for decision in seat.decisions]
    # Not the mean price paid, which falls when a season favours the cheapest product.
    asked = [fmean(plan.prices.values()) / usual for plan in plans]
    if setup.economy.markets:  # A range's products have nothing like one price.
        normal = {
            f"{made_for(setup, each)}.{each.market}": each.reference
            for each in setup.economy.segments.values()
        }
        asked = [
            fmean(
                [price / normal[key] for key, price in plan.prices.items() if key in normal] or [0]
            )
            for plan in plans
        ]
    tests = {
        "a price far from the market's": all(CHEAPEST <= each <= DEAREST for each in asked),
        "no marketing, or a fortune": 0 < marketing < 0.15 * seat.total("revenue"),
        "an overall loss": seat.total("net_income") > 0,
        "a rescue": not seat.total("rescue_credit"),
        "a quarter of demand turned away": seat.total("unmet") < seat.total("demand") / 4,
        "a pile of stock left": last["stock_units"] < last["sold"] / 2,
        "worn-out machines": last["availability"] >= 0.9,
        "the staff gone or unhappy": last["headcount"] >= 0.75 * setup.economy.staff.headcount
        and last["morale"] >= 0.9,
        "a steep pay cut": all(before - after <= 10 for before, after in pairwise(pay)),
        "too little equity": last.get("solvency", 0) >= 0.3,
        "a capital more than doubled": raised <= setup.economy.opening.capital,
        "borrowing to place": not any(
            decision.get("borrowing") and decision.get("placement") for decision in seat.decisions
        ),
    }
    return (objection for objection, passed in tests.items() if not passed)


def _describe(setup: Setup, game: AutomatedGame) -> Iterator[str]:
    """A line a lever, a column a round; levers left neutral all game are left out."""

    def line(name: str, values: list[str]) -> str:
        return f"  {name:<26}" + "".join(f"{value:>11}" for value in values)

    for control in setup.open_controls:
        values = [decision.get(control.name, control.neutral) for decision in game.own.decisions]
        if any(value != control.neutral for value in values):
            in_cents = control.lever.kind == "money"
            yield line(control.name, [f"{int(v) / 100:g}" if in_cents else str(v) for v in values])
    for fact in ("net_income", "net_cash"):
        yield line(fact, [f"{facts[fact] / 100:.0f}" for facts in game.own.facts])
