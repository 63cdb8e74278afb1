"""Several right answers: what earns most depends on the world, and on what rivals charge."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from arena.engine.inputs.levers import Control, Value
from arena.engine.inputs.setup import Setup
from arena.scenarios.calibration.climbing import (
    STEPS,
    Changes,
    LeverClimb,
    held,
    policy_levers,
    steered,
    tidy,
)
from arena.scenarios.calibration.games import AutomatedGame, Player
from arena.scenarios.calibration.trial import CalibrationTrial
from arena.scenarios.contract import Promise

# The price index is the mean of a plan's prices, each against its world's suggested price.
BANDS = {"low": (0.5, 1), "middle": (1, 1.15), "high": (1.15, 2.5)}
FIRST_GUESSES = {"low": 0.95, "middle": 1.08, "high": 1.25}
LEAST_SHARE, LEAST_SPAN = 1 / 4, 0.3
CHEAP_RIVALS, DEAR_RIVALS = 0.8, 1.25  # Against the best price.
LEAST_RESPONSE = 0.02
WORLDS, FULL_WORLDS, RESPONSE_WORLDS = 12, 30, 8
LEVEL, COMPANIES = 3, 4
# Their best setting is the same at any price, so the search leaves them to the bot.
UPKEEP = ("maintenance", "insurance")


class BestAnswer(NamedTuple):
    profit: float
    price_index: float

    @property
    def band(self) -> str:
        """By the price that it ends on: a search that stops at its limit can round past it."""
        if self.price_index <= BANDS["low"][1]:
            return "low"
        return "high" if self.price_index >= BANDS["high"][0] else "middle"


def several_right_answers(trial: CalibrationTrial) -> Promise:
    seeds, rivals = (
        trial.seeds(FULL_WORLDS if trial.is_full else WORLDS),
        trial.bots(trial.table(LEVEL, COMPANIES)),
    )
    best = {seed: max(best_in_band(trial, seed, rivals, band) for band in BANDS) for seed in seeds}
    wins = Counter(answer.band for answer in best.values())
    indices = [answer.price_index for answer in best.values()]
    span = max(indices) / min(indices) - 1
    response = fmean(
        _response(trial, seed, best[seed].price_index) for seed in seeds[:RESPONSE_WORLDS]
    )
    by_family = defaultdict(list)
    for seed, answer in best.items():
        by_family[trial.family(seed)].append(answer.price_index)
    return Promise(
        "Between optimised plans, low prices and high prices each earn most in a quarter of worlds "
        "or more, and middling ones somewhere; the best price spans 30 % and moves with rivals'",
        f"of {len(seeds)} worlds: {', '.join(f'{band} {wins[band]}' for band in BANDS)}; the best "
        f"price spans {span:.0%}, and is {response:+.1%} against dear rivals rather than cheap ones"
        "\nagainst the suggested price: "
        + ", ".join(f"{key} {min(each):.2f} to {max(each):.2f}" for key, each in by_family.items()),
        min(wins["low"], wins["high"]) >= LEAST_SHARE * len(seeds)
        and wins["middle"] > 0
        and span >= LEAST_SPAN
        and abs(response) >= LEAST_RESPONSE,
    )


def best_in_band(
    trial: CalibrationTrial, seed: int, rivals: Sequence[Player], band: str
) -> BestAnswer:
    """The most profitable plan whose prices stay in the band all game."""
    search = _PriceSearch(trial, seed, rivals, FIRST_GUESSES[band], BANDS[band])
    search.reprice(1)
    levers = policy_levers(search.climb.controls, trial.economy.studies)
    budgets = [each for each in levers if each.lever.recurs and each.key != "price"]
    search.climb.sweep([each for each in budgets if each.key not in UPKEEP], [trial.whole_game])
    search.reprice(0.4)
    return BestAnswer(search.climb.merit, search.index)


def _response(trial: CalibrationTrial, seed: int, index: float) -> float:
    setup, best = trial.rules(trial.table(LEVEL, COMPANIES), seed).setup, []
    for times in CHEAP_RIVALS, DEAR_RIVALS:
        rivals = [steered(held(trial, _prices(setup, index * times)))] * (COMPANIES - 1)
        search = _PriceSearch(trial, seed, rivals, index, (BANDS["low"][0], BANDS["high"][1]))
        search.reprice(1)
        search.reprice(0.4)
        best.append(search.index)
    return best[1] / best[0] - 1


class _PriceSearch:
    def __init__(
        self,
        trial: CalibrationTrial,
        seed: int,
        rivals: Sequence[Player],
        index: float,
        limits: tuple[float, float],
    ) -> None:
        self._setup, self._limits = trial.rules(trial.table(LEVEL, COMPANIES), seed).setup, limits
        start = held(trial, _prices(self._setup, index))
        self.climb = LeverClimb(
            trial, trial.table(LEVEL, COMPANIES), rivals, [seed], steered, _profit, [start]
        )

    @property
    def index(self) -> float:
        plan = self.climb.best[0]
        return fmean(int(plan[each.name]) / usual for each, usual in _usual_prices(self._setup))

    def reprice(self, size: float) -> None:
        low, high = self._limits

        def moved(step: float) -> Changes:
            prices = _prices(self._setup, min(max(self.index * (1 + step), low), high))
            return tuple({**changes, **prices} for changes in self.climb.best)

        self.climb.push(moved, size * STEPS["price"])


def _usual_prices(setup: Setup) -> list[tuple[Control, int]]:
    return [
        (control, setup.listings[control.subject].usual_price)
        for control in setup.open_controls
        if control.key == "price" and control.product
    ]


def _prices(setup: Setup, index: float) -> dict[str, Value]:
    return {each.name: tidy(each, usual * index) for each, usual in _usual_prices(setup)}


def _profit(game: AutomatedGame) -> float:
    return game.own.total("net_income")
