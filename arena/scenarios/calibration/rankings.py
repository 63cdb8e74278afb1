"""The promise that the IPG ranks companies as a manager would."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from random import Random

from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.plan import admitted
from arena.engine.planning.suggestion import plan_volumes, suggested_plan
from arena.scenarios.calibration.games import AutomatedGame, CompanyHistory, Player, View
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

FIELDS, FULL_FIELDS = 180, 720
SIZES = (3, 4, 6)
MOST_BEATEN = 0.03
CLEARLY = 0.1
# A player's habits: its prices against the suggested ones, and its budgets as powers of two.
PRICES, BUDGETS, SPARE_STOCK = (0.85, 1.25), (-1, 2.5), (0, 0.15)
# How far it strays from them in a round.
PRICE_NOISE, BUDGET_NOISE, VOLUME_NOISE = 0.05, 0.2, 0.15


def ranking_makes_sense(trial: CalibrationTrial) -> Promise:
    beaten = lone_losers = fields = 0
    for game in ordinary_games(trial):
        first = game.ipg.index(max(game.ipg))
        in_loss = [index for index, seat in enumerate(game.seats) if seat.total("net_income") < 0]
        beaten += is_beaten(game.seats[first], game.seats)
        lone_losers += in_loss == [first]
        fields += 1
    return Promise(
        "Among noisy, ordinary players, at most 3 % of winners are beaten by one rival on profit "
        "(by over 10 %), equity and cash together; the only company in loss is never first",
        f"of {fields} winners, {beaten / fields:.1%} are so beaten and {lone_losers} alone in loss",
        beaten <= MOST_BEATEN * fields and not lone_losers,
    )


def is_beaten(winner: CompanyHistory, field: Sequence[CompanyHistory]) -> bool:
    profit, closing = winner.total("net_income"), winner.facts[-1]
    return any(
        rival.total("net_income") > profit + CLEARLY * abs(profit)
        and all(rival.facts[-1][fact] > closing[fact] for fact in ("equity", "net_cash"))
        for rival in field
    )


def ordinary_games(trial: CalibrationTrial) -> Iterator[AutomatedGame]:
    """Each in a world of its own. Levels, periods and class sizes take turns."""
    kinds = product(SIZES, trial.periods, trial.levels)
    tables = cycle(GameKind(level, size, period) for size, period, level in kinds)
    for seed in trial.seeds(FULL_FIELDS if trial.is_full else FIELDS):
        table = next(tables)
        players = [ordinary(f"{seed}/{seat}") for seat in range(table.companies)]
        yield trial.play(table, players, seed)


def ordinary(name: str) -> Player:
    """It has habits of its own, wavers around them, and misjudges its demand."""
    habits = Random(name)
    line, spare = habits.uniform(*PRICES), habits.uniform(*SPARE_STOCK)
    budgets = {key: 2 ** habits.uniform(*BUDGETS) for key in ("marketing", "quality", "rse")}

    def play(view: View) -> Decision:
        setup, whim = view.setup, Random(f"{name}/{view.round_number}")

        def around(value: Value, habit: float, noise: float) -> int:
            return round(int(value) * habit * whim.uniform(1 - noise, 1 + noise))

        decision = suggested_plan(view.outlook)
        for key in setup.listings:
            price = setup.name_of("price", key)
            if price in decision:
                decision[price] = around(decision[price], line, PRICE_NOISE)
        for key, habit in budgets.items():
            for lever in [each.name for each in setup.open_controls if each.key == key]:
                decision[lever] = around(decision[lever], habit, BUDGET_NOISE)
        error = whim.uniform(1 - VOLUME_NOISE, 1 + VOLUME_NOISE)
        volumes = plan_volumes(view.outlook, decision, spare)
        return admitted(setup, decision | {k: around(v, error, 0) for k, v in volumes.items()})

    return play
