"""What NOVA Groupe promises a teacher, each promise checked by playing games."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

from arena.engine.inputs.levers import Decision, Value
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import bot, varied
from arena.scenarios.calibration.promises import FULL_SIZES, Calibration, Check, shared_checks
from arena.scenarios.calibration.search import best_plan_is_sensible
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Json, Promise, Scorer

ROUNDS = 8
SEARCHES = ("answers", "levers", "recipe", "vandal")
STRATEGIES = {"cost leader": "price_cutter", "niche": "premium", "exporter": "growth"}
WORLDS, LEAST_AHEAD = 30, 1 / 5
STRATEGY_TABLE, MACHINE_TABLE = GameKind(5, period="year"), GameKind(4, period="year")
MACHINE_WORLDS, BOUGHT_IN = 8, 2


def three_strategies_win(trial: CalibrationTrial) -> Promise:
    """They meet each other and the generalist, at the level that opens every market."""
    players = [*map(bot, STRATEGIES.values()), bot("balanced")]
    ahead, first = Counter[str](), Counter[str]()
    by_family = {name: Counter[str]() for name in STRATEGIES}
    for seed in trial.seeds(WORLDS):
        game = trial.play(STRATEGY_TABLE, players, seed)
        seat, name = max(enumerate(STRATEGIES), key=lambda each: game.ipg[each[0]])
        ahead[name] += 1
        first[name] += game.is_first(seat)
        by_family[name][trial.family(seed)] += 1
    return Promise(
        "A cost leader, a niche and an exporter each lead the other two in a fifth of worlds or "
        "more, and each beats the generalist too somewhere",
        "\n".join(
            f"{name}: ahead in {ahead[name]} worlds of {WORLDS} "
            f"({', '.join(f'{family} {n}' for family, n in by_family[name].items())}), "
            f"first in {first[name]}"
            for name in STRATEGIES
        ),
        all(ahead[name] >= LEAST_AHEAD * WORLDS and first[name] for name in STRATEGIES),
    )


def only_the_bottleneck_pays(trial: CalibrationTrial) -> Promise:
    """The exporter, who soon fills its plant, buys one machine in the whole game, or none."""
    added: dict[bool, list[float]] = {True: [], False: []}
    for seed in trial.seeds(MACHINE_WORLDS):
        rivals = trial.bots(MACHINE_TABLE)
        plain = trial.play(MACHINE_TABLE, [_equipping(""), *rivals], seed).own
        loads = {
            key: fmean(plain.series(f"load_{key}")[BOUGHT_IN:]) for key in trial.economy.workshops
        }
        for key, load in loads.items():
            bought = trial.play(MACHINE_TABLE, [_equipping(key), *rivals], seed).own
            gain = bought.total("operating_result") - plain.total("operating_result")
            added[load == max(loads.values())].append(gain / 100)
    tight, slack = fmean(added[True]), fmean(added[False])
    return Promise(
        "A machine earns more than it costs in the busier workshop, and loses money in the other",
        f"operating result over the game, the mean of {MACHINE_WORLDS} worlds: {tight:+,.0f} € in "
        f"the bottleneck, {slack:+,.0f} € in the other",
        tight > 0 > slack,
    )


def _equipping(workshop: str) -> Player:
    def play(view: View) -> Decision:
        changes: dict[str, Value] = {
            f"machines.{key}": int(key == workshop and view.round_number == BOUGHT_IN)
            for key in view.setup.economy.workshops
        }
        return varied(view, changes, "growth")

    return play


def promises(parameters: Json, score: Scorer, is_full: bool) -> Calibration:
    checks: dict[str, Check] = {
        "strategies": three_strategies_win,
        "lesson": only_the_bottleneck_pays,
        **shared_checks(),
    }
    trial = CalibrationTrial(parameters, score, periods=("year",), rounds=ROUNDS)
    if not is_full:
        return Calibration(trial, {key: x for key, x in checks.items() if key not in SEARCHES})
    levels = range(1, len(parameters["levels"]) + 1)
    trial = replace(trial, is_full=True, levels=levels, sizes=FULL_SIZES)
    return Calibration(trial, checks | {"search": best_plan_is_sensible})
