"""No recipe: figures copied from last year's winner lose to a team that reads its own market."""

from collections.abc import Mapping, Sequence
from math import tanh
from statistics import median_low, mode

from arena.engine.accounting.money import whole
from arena.engine.bots import deciding
from arena.engine.inputs.levers import Control, Decision, Value
from arena.engine.inputs.parameters import LeverKey, Temperament
from arena.scenarios.calibration.climbing import (
    BUDGET_STEP,
    EACH_ROUND,
    FUNDING,
    STEPS,
    VOLUMES,
    WHOLE_GAME,
    Changes,
    Climb,
    LeverClimb,
    fixed,
    policy_levers,
    steered,
)
from arena.scenarios.calibration.games import Game, Player, View
from arena.scenarios.calibration.trial import Table, Trial
from arena.scenarios.contract import Promise

FITTED_ON, TESTED_ON = 5, 30
MOST_FOR_A_RECIPE, LEAST_FOR_ADAPTING = 0.35, 0.4
# A lead or a lag of this many IPG points is about all that one world can count for.
SAFE_LEAD = 12
LEVELS, FULL_LEVELS = (3,), (1, 3)


def no_recipe_wins(trial: Trial) -> Promise:
    seeds, lines, verdicts = trial.seeds(FITTED_ON + TESTED_ON), [], []
    fitting, testing = seeds[:FITTED_ON], seeds[FITTED_ON:]
    for level in FULL_LEVELS if trial.is_full else LEVELS:
        table = Table(level)
        style = best_style(trial, table, fitting)
        recipe = best_recipe(trial, table, fitting, style.games)
        copied, adapted = (
            first_places(trial, table, player, testing)
            for player in (fixed(recipe.best), adapting(style.best))
        )
        verdicts.append(
            copied < MOST_FOR_A_RECIPE * TESTED_ON
            and adapted >= max(2 * copied, LEAST_FOR_ADAPTING * TESTED_ON)
        )
        at_home = sum(game.is_first() for game in recipe.games)
        lines.append(
            f"level {level}: the fixed plan is first in {copied} worlds of {TESTED_ON} "
            f"(and in {at_home} of its own {FITTED_ON}); the adapting player in {adapted}"
        )
    return Promise(
        "The best fixed plan fitted on five worlds is first in under 35 % of 30 others, against "
        "three strong bots; a player who adapts is first twice as often, and in 40 % at least",
        "\n".join(lines),
        all(verdicts),
    )


def first_places(trial: Trial, table: Table, player: Player, seeds: Sequence[int]) -> int:
    players = [player, *trial.bots(table, is_strong=True)]
    return sum(trial.play(table, players, seed).is_first() for seed in seeds)


def adapting(style: Temperament) -> Player:
    """It reads its results and its studies as a strong bot does, with habits of its own."""

    def play(view: View) -> Decision:
        return deciding.decide(view.outlook, style, view.rival_prices, True)

    return play


def best_style(trial: Trial, table: Table, seeds: Sequence[int]) -> Climb[Temperament]:
    """The habits that an adapting player learns in the worlds on which the recipe is fitted."""
    rivals, start = trial.bots(table, is_strong=True), trial.economy.bots["balanced"]
    climb = Climb(trial, table, rivals, seeds, adapting, _near_first, [start])

    def with_lever(key: LeverKey, value: float | str) -> Temperament:
        return climb.best.model_copy(update={"levers": climb.best.levers | {key: value}})

    def push_field(name: str, step: float) -> None:
        def moved(by: float) -> Temperament:
            return climb.best.model_copy(update={name: getattr(climb.best, name) * (1 + by)})

        climb.push(moved, step)

    def push_lever(key: LeverKey) -> None:
        def moved(by: float) -> Temperament:
            return with_lever(key, whole(float(climb.best.levers[key]) * 2**by))

        climb.push(moved, STEPS.get(key, BUDGET_STEP))

    controls = {each.key: each for each in climb.games[0].rules.setup.open_controls}
    for key in trial.economy.levers:
        if key in controls and controls[key].options:
            for option in controls[key].options:
                climb.attempt(with_lever(key, option))
        elif key in controls and key in start.levers:
            push_lever(key)
    push_field("price", STEPS["price"])
    push_field("spare_stock", BUDGET_STEP)
    return climb


def best_recipe(
    trial: Trial, table: Table, seeds: Sequence[int], examples: Sequence[Game]
) -> LeverClimb:
    """Prices and budgets first, with volumes planned to suit them; then every figure is frozen.

    It starts from how `examples` were played, each alone or all blended.
    """
    rivals, controls = trial.bots(table, is_strong=True), examples[0].rules.setup.open_controls
    policy = policy_levers(controls, trial.economy.studies)
    lasting = [control for control in policy if control.lever.recurs]
    prices = [control for control in policy if control.key == "price"]
    volumes = [control for control in controls if control.key in VOLUMES]
    funding = [control for control in controls if control.key in FUNDING]

    def starts(games: Sequence[Game], levers: Sequence[Control]) -> list[Changes]:
        return [_typical(games, levers), *(_typical([game], levers) for game in games)]

    climb = LeverClimb(trial, table, rivals, seeds, steered, _near_first, starts(examples, lasting))
    climb.improve(prices, WHOLE_GAME)
    climb.sweep(lasting, [WHOLE_GAME])
    for rounds in EACH_ROUND:
        climb.improve(prices, rounds)

    frozen = starts(climb.games, [*policy, *volumes, *funding])
    climb = LeverClimb(trial, table, rivals, seeds, fixed, _near_first, frozen)
    for size in (1, 0.4) if trial.is_full else (0.7,):
        for key in dict.fromkeys(control.key for control in (*volumes, *prices)):
            for rounds in (WHOLE_GAME, *EACH_ROUND):
                climb.improve([each for each in controls if each.key == key], rounds, size)
        climb.sweep([*lasting, *funding], [WHOLE_GAME], size)
    return climb


def _near_first(game: Game) -> float:
    return tanh(game.lead / SAFE_LEAD)


def _typical(games: Sequence[Game], controls: Sequence[Control]) -> Changes:
    """Round by round, the middle value that each lever had in those games."""

    def middle(decisions: Sequence[Mapping[str, Value]], control: Control) -> Value:
        values = [decision.get(control.name, control.neutral) for decision in decisions]
        return mode(values) if control.options else median_low(map(int, values))

    by_round = zip(*(game.own.decisions for game in games), strict=True)
    plan = [{each.name: middle(decisions, each) for each in controls} for decisions in by_round]
    return tuple(plan)
