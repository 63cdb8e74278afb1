"""No recipe: figures copied from last year's winner lose to a team that reads its own market."""

from collections.abc import Mapping, Sequence
from math import tanh
from statistics import median_low, mode

from arena.engine.inputs.levers import Control, Value
from arena.scenarios.calibration.adapting import practised
from arena.scenarios.calibration.climbing import (
    FUNDING,
    VOLUMES,
    Changes,
    LeverClimb,
    fixed,
    policy_levers,
    steered,
)
from arena.scenarios.calibration.games import AutomatedGame
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

FITTED_ON, TESTED_ON = 5, 30
PRACTICE, FULL_PRACTICE = 10, 20  # The worlds in which the adapting player learns its habits.
MOST_FOR_A_RECIPE, LEAST_FOR_ADAPTING = 0.35, 0.4
# A lead or a lag of this many IPG points is about all that one world can count for.
SAFE_LEAD = 12
LEVELS, FULL_LEVELS = (3,), (1, 3)


def no_recipe_wins(trial: CalibrationTrial) -> Promise:
    worlds = FULL_PRACTICE if trial.is_full else PRACTICE
    seeds, lines, verdicts = trial.seeds(worlds + TESTED_ON), [], []
    fitting, practice, testing = seeds[:FITTED_ON], seeds[:worlds], seeds[worlds:]
    for level in FULL_LEVELS if trial.is_full else LEVELS:
        table = trial.table(level)
        player = practised(trial, table, practice)
        rivals = trial.bots(table, is_strong=True)
        examples = [trial.play(table, [player, *rivals], seed) for seed in fitting]
        recipe = best_recipe(trial, table, fitting, examples)
        copied, adapted = (
            sum(trial.play(table, [each, *rivals], seed).is_first() for seed in testing)
            for each in (fixed(recipe.best), player)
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


def best_recipe(
    trial: CalibrationTrial,
    table: GameKind,
    seeds: Sequence[int],
    examples: Sequence[AutomatedGame],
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

    def starts(games: Sequence[AutomatedGame], levers: Sequence[Control]) -> list[Changes]:
        return [_typical(games, levers), *(_typical([game], levers) for game in games)]

    climb = LeverClimb(trial, table, rivals, seeds, steered, _near_first, starts(examples, lasting))
    climb.improve(prices, trial.whole_game)
    climb.sweep(lasting, [trial.whole_game])
    for rounds in trial.each_round:
        climb.improve(prices, rounds)

    frozen = starts(climb.games, [*policy, *volumes, *funding])
    climb = LeverClimb(trial, table, rivals, seeds, fixed, _near_first, frozen)
    for size in (1, 0.4) if trial.is_full else (0.7,):
        for key in dict.fromkeys(control.key for control in (*volumes, *prices)):
            for rounds in (trial.whole_game, *trial.each_round):
                climb.improve([each for each in controls if each.key == key], rounds, size)
        climb.sweep([*lasting, *funding], [trial.whole_game], size)
    return climb


def _near_first(game: AutomatedGame) -> float:
    return tanh(game.lead / SAFE_LEAD)


def _typical(games: Sequence[AutomatedGame], controls: Sequence[Control]) -> Changes:
    """Round by round, the middle value that each lever had in those games."""

    def middle(decisions: Sequence[Mapping[str, Value]], control: Control) -> Value:
        values = [decision.get(control.name, control.neutral) for decision in decisions]
        return mode(values) if control.options else median_low(map(int, values))

    by_round = zip(*(game.own.decisions for game in games), strict=True)
    plan = [{each.name: middle(decisions, each) for each in controls} for decisions in by_round]
    return tuple(plan)
