"""No recipe: figures copied from last year's winner lose to a team that reads its own market."""

from collections.abc import Callable, Mapping, Sequence
from math import tanh
from statistics import median_low, mode

from arena.engine.accounting.money import whole
from arena.engine.bots import deciding
from arena.engine.bots.market import PRICE_STUDY
from arena.engine.inputs.levers import Control, Decision, Value
from arena.engine.inputs.parameters import LeverKey, Temperament
from arena.engine.market.studies import Finding, customer_profile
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
from arena.scenarios.calibration.discovery import family_from
from arena.scenarios.calibration.games import AutomatedGame, Player, View
from arena.scenarios.calibration.players import TEMPERAMENTS
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Promise

FITTED_ON, TESTED_ON = 5, 30
PRACTICE = 10  # The worlds in which the adapting player learns its habits.
MOST_FOR_A_RECIPE, LEAST_FOR_ADAPTING = 0.35, 0.4
# A lead or a lag of this many IPG points is about all that one world can count for.
SAFE_LEAD = 12
LUCK = 0.3  # A change of habit must gain this much merit, over all its worlds together.
WORKLOAD_STEP = 0.05
UNKNOWN = ""  # The family, until a study has come.
LEVELS, FULL_LEVELS = (3,), (1, 3)


def no_recipe_wins(trial: CalibrationTrial) -> Promise:
    seeds, lines, verdicts = trial.seeds(PRACTICE + TESTED_ON), [], []
    fitting, practice, testing = seeds[:FITTED_ON], seeds[:PRACTICE], seeds[PRACTICE:]
    for level in FULL_LEVELS if trial.is_full else LEVELS:
        table = GameKind(level)
        player = adapting(best_styles(trial, table, practice))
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


def adapting(styles: Mapping[str, Temperament]) -> Player:
    """It reckons as a strong bot does, with the habits that suit the family its study points to."""

    def play(view: View) -> Decision:
        studied = [
            Finding(*each)
            for past in view.history
            for each in past.details["studies"].get(PRICE_STUDY, ())
        ]
        style = styles.get(family_from(customer_profile(studied)), styles[UNKNOWN])
        return deciding.decide(view.outlook, style, view.rival_prices, True)

    return play


def best_styles(
    trial: CalibrationTrial, table: GameKind, seeds: Sequence[int]
) -> dict[str, Temperament]:
    """First the habits that do best everywhere, then from these, those that suit each family."""
    temperaments = [trial.economy.bots[key] for key in TEMPERAMENTS.values()]
    usual = _best_style(
        trial,
        table,
        seeds,
        lambda style: adapting({UNKNOWN: style}),
        temperaments,
    )
    styles = {UNKNOWN: usual}
    for family in dict.fromkeys(map(trial.family, seeds)):

        def player(style: Temperament, family: str = family) -> Player:
            return adapting({UNKNOWN: usual, family: style})

        worlds = [seed for seed in seeds if trial.family(seed) == family]
        styles[family] = _best_style(trial, table, worlds, player, [usual])
    return styles


def _best_style(
    trial: CalibrationTrial,
    table: GameKind,
    seeds: Sequence[int],
    player: Callable[[Temperament], Player],
    starts: Sequence[Temperament],
) -> Temperament:
    rivals = trial.bots(table, is_strong=True)
    climb = Climb(trial, table, rivals, seeds, player, _near_first, starts, LUCK / len(seeds))

    def with_lever(key: LeverKey, value: float | str) -> Temperament:
        return climb.best.model_copy(update={"levers": climb.best.levers | {key: value}})

    def push_field(name: str, step: float) -> None:
        def moved(by: float) -> Temperament:
            return climb.best.model_copy(update={name: getattr(climb.best, name) * (1 + by)})

        climb.push(moved, step)

    def push_lever(key: LeverKey) -> None:
        def moved(by: float) -> Temperament:
            return with_lever(key, whole(float(climb.best.levers[key]) * 2**by))

        climb.push(moved, STEPS.get(key, 2 * BUDGET_STEP))

    push_field("price", STEPS["price"])
    controls = {each.key: each for each in climb.games[0].rules.setup.open_controls}
    for key in trial.economy.levers:
        if key in controls and controls[key].options:
            for option in controls[key].options:
                climb.attempt(with_lever(key, option))
        elif key in controls and key in climb.best.levers:
            push_lever(key)
    push_field("spare_stock", BUDGET_STEP)
    push_field("workload", WORKLOAD_STEP)
    return climb.best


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
