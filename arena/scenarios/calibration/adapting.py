"""A player who adapts: it reads its market as a strong bot does, and has practised."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf, tanh

from arena.engine.accounting.money import whole
from arena.engine.bots import deciding
from arena.engine.bots.market import PRICE_STUDY
from arena.engine.inputs.levers import Decision, Value
from arena.engine.inputs.parameters import LeverKey, Temperament
from arena.engine.market.studies import Finding, customer_profile
from arena.scenarios.calibration.climbing import BUDGET_STEP, STEPS, Climb, tidy
from arena.scenarios.calibration.discovery import family_from
from arena.scenarios.calibration.games import AutomatedGame, View
from arena.scenarios.calibration.players import TEMPERAMENTS
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind

# A lead or a lag of this many IPG points is about all that one world can count for. It is wide, so
# that a family in which the player trails badly still shows it the way up.
WIDEST_GAP = 24
LUCK = 0.15  # A change of habit must gain this much merit, over all its worlds together.
WORKLOAD_STEP, SEASON_STEP = 0.05, 0.04
UNKNOWN = ""  # The family, until a study has come.


@dataclass(frozen=True)
class AdaptingPlayer:
    """It takes the habits that suit the family to which its study points, and knows the seasons."""

    styles: Mapping[str, Temperament]
    leans: tuple[float, ...] = ()  # On the prices that it reckons, round by round.
    hires_until: float = inf

    def __call__(self, view: View) -> Decision:
        studied = [
            Finding(*each)
            for past in view.history
            for each in past.details["studies"].get(PRICE_STUDY, ())
        ]
        style = self.styles.get(family_from(customer_profile(studied)), self.styles[UNKNOWN])
        imposed: dict[str, Value] = {"hiring": 0} if view.round_number > self.hires_until else {}
        decision = deciding.decide(view.outlook, style, view.rival_prices, True, imposed)
        lean = self.leans[view.round_number - 1] if self.leans else 1
        if lean == 1:
            return decision
        for control in view.setup.open_controls:
            if control.key == "price":
                imposed[control.name] = tidy(control, int(decision[control.name]) * lean)
        return deciding.decide(view.outlook, style, view.rival_prices, True, imposed)


def practised(trial: CalibrationTrial, table: GameKind, seeds: Sequence[int]) -> AdaptingPlayer:
    """It learns what does best everywhere, then the seasons, then what suits each family."""
    temperaments = [trial.economy.bots[key] for key in TEMPERAMENTS.values()]
    usual = _best_style(
        trial, table, seeds, lambda style: AdaptingPlayer({UNKNOWN: style}), temperaments
    )
    seasoned = _seasoned(trial, table, seeds, AdaptingPlayer({UNKNOWN: usual}, (1,) * trial.rounds))
    styles = {UNKNOWN: usual}
    for family in dict.fromkeys(map(trial.family, seeds)):

        def player(style: Temperament, family: str = family) -> AdaptingPlayer:
            return replace(seasoned, styles={UNKNOWN: usual, family: style})

        worlds = [seed for seed in seeds if trial.family(seed) == family]
        styles[family] = _best_style(trial, table, worlds, player, [usual, *temperaments])
    return replace(seasoned, styles=styles)


def _seasoned(
    trial: CalibrationTrial, table: GameKind, seeds: Sequence[int], novice: AdaptingPlayer
) -> AdaptingPlayer:
    rivals = trial.bots(table, is_strong=True)
    climb = Climb(
        trial, table, rivals, seeds, lambda player: player, _merit, [novice], LUCK / len(seeds)
    )
    if trial.opens(table, "hiring"):
        for number in range(trial.rounds - 2, 1, -1):
            climb.attempt(replace(climb.best, hires_until=number))
    for index in range(trial.rounds):

        def moved(by: float, index: int = index) -> AdaptingPlayer:
            leans = list(climb.best.leans)
            leans[index] *= 1 + by
            return replace(climb.best, leans=tuple(leans))

        climb.push(moved, SEASON_STEP)
    return climb.best


def _best_style(
    trial: CalibrationTrial,
    table: GameKind,
    seeds: Sequence[int],
    player: Callable[[Temperament], AdaptingPlayer],
    starts: Sequence[Temperament],
) -> Temperament:
    rivals = trial.bots(table, is_strong=True)
    climb = Climb(trial, table, rivals, seeds, player, _merit, starts, LUCK / len(seeds))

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


def _merit(game: AutomatedGame) -> float:
    return tanh(game.lead / WIDEST_GAP)
