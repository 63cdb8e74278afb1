"""No vandal: one team of six cannot ruin the class."""

from collections.abc import Sequence
from statistics import fmean

from arena.engine.inputs.levers import Value
from arena.engine.inputs.setup import Setup
from arena.scenarios.calibration.climbing import (
    LeverClimb,
    held,
    policy_levers,
    steered,
    tidy,
)
from arena.scenarios.calibration.games import AutomatedGame, Player, View
from arena.scenarios.calibration.players import suggested, varied
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

COMPANIES = 6
MOST_HARM, MOST_RESCUED = 0.05, 0.1
LURES = (0.68, 0.85)  # Against the suggested price.
LEVELS, FULL_LEVELS = (1,), (1, 3, 6)
FITTED_ON, WORLDS, FULL_WORLDS = 2, 8, 16


def no_vandal(trial: CalibrationTrial) -> Promise:
    seeds, lines, verdicts = trial.seeds(FULL_WORLDS if trial.is_full else WORLDS), [], []
    for level in FULL_LEVELS if trial.is_full else LEVELS:
        table = trial.table(level, COMPANIES)
        # Sensible rivals: two teams that follow the suggested plan, and three of the level's bots.
        rivals = [suggested, suggested, *trial.bots(table)[:3]]

        def games(
            player: Player, table: GameKind = table, rivals: list[Player] = rivals
        ) -> list[AutomatedGame]:
            return [trial.play(table, [player, *rivals], seed) for seed in seeds]

        usual = sum(map(_rivals_profit, games(suggested)))
        idle = [games(_selling_nothing(lure)) for lure in LURES]
        harm = max(1 - sum(map(_rivals_profit, each)) / usual for each in idle) if usual > 0 else 1
        attacked = games(_most_harmful(trial, table, rivals, seeds[:FITTED_ON]))
        rescued = max(map(_rescued, (*idle, attacked)))
        verdicts.append(harm < MOST_HARM and rescued <= MOST_RESCUED)
        lines.append(
            f"level {level}: selling nothing changes rivals' profit by {-harm:+.1%}; the most "
            f"harmful plan found, by {sum(map(_rivals_profit, attacked)) / abs(usual) - 1:+.0%}, "
            f"and {rescued:.0%} of {len(seeds) * len(rivals)} rivals need a rescue credit"
        )
    return Promise(
        "A company that sells nothing costs its rivals under 5 % of their profit, and no plan "
        "found for one team of six drives over one sensible rival in ten to a rescue credit",
        "\n".join(lines),
        all(verdicts),
    )


def _lure(setup: Setup, index: float) -> dict[str, Value]:
    """Low prices, and all the marketing that the form allows."""
    lure = dict[str, Value]()
    for control in setup.open_controls:
        if control.key == "price" and control.product:
            lure[control.name] = tidy(control, setup.listings[control.subject].usual_price * index)
        elif control.key == "marketing":
            lure[control.name] = control.maximum
    return lure


def _selling_nothing(index: float) -> Player:
    """It draws all the customers that it can. What it cannot refuse to make, it prices away."""

    def play(view: View) -> dict[str, Value]:
        controls = view.setup.open_controls
        limited = {each.product: each.name for each in controls if each.key == "production"}
        decision = _lure(view.setup, index) | dict.fromkeys(limited.values(), 0)
        return decision | {
            each.name: each.maximum
            for each in controls
            if each.key == "price" and each.product not in limited
        }

    return play


def _most_harmful(
    trial: CalibrationTrial, table: GameKind, rivals: Sequence[Player], seeds: Sequence[int]
) -> Player:
    """It serves the customers that it takes, whatever that costs it."""
    setup = trial.rules(table, seeds[0]).setup
    starts = [held(trial, _lure(setup, index)) for index in (0.5, *LURES)]
    climb = LeverClimb(trial, table, rivals, seeds, steered, lambda g: -_rivals_profit(g), starts)
    levers = policy_levers(climb.controls, trial.economy.studies)
    climb.sweep([each for each in levers if each.lever.recurs], [trial.whole_game], size=2)
    climb.sweep(
        [each for each in climb.controls if each.key == "production"], [trial.whole_game], size=2
    )

    def play(view: View) -> dict[str, Value]:
        """In another world, its prices keep their distance from the suggested ones."""
        plan = dict(climb.best[view.round_number - 1])
        for control in setup.open_controls:
            if control.key == "price" and control.product:
                here, there = (each.listings[control.subject] for each in (view.setup, setup))
                price = int(plan[control.name]) * here.usual_price / there.usual_price
                plan[control.name] = tidy(control, price)
        return dict(varied(view, plan))

    return play


def _rivals_profit(game: AutomatedGame) -> float:
    return sum(seat.total("net_income") for seat in game.seats[1:])


def _rescued(games: Sequence[AutomatedGame]) -> float:
    return fmean(seat.total("rescue_credit") > 0 for game in games for seat in game.seats[1:])
