"""The search that every promise uses: from a good guess, one lever at a time.

It knows levers only by their data (kind, range, options), so a new one is searched as it comes.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Generic, TypeVar

from arena.engine.accounting.money import price_rounding, whole
from arena.engine.inputs.dilemmas import ANSWER
from arena.engine.inputs.levers import Control, Decision, Value
from arena.scenarios.calibration.games import OWN, AutomatedGame, Player, View
from arena.scenarios.calibration.players import varied
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind

# Levers set by hand, an item a round.
Changes = tuple[Mapping[str, Value], ...]
Candidate = TypeVar("Candidate")

# A bot works these out from the other levers.
VOLUMES = ("expected_sales", "production", "subcontracting")
FUNDING = ("borrowing", "discounting", "factoring", "equity", "placement", "dividend")
# A first step, as a part of the value: results hang on a price or a volume more than on a budget.
STEPS = {"price": 0.06, "expected_sales": 0.1, "production": 0.1, "pay": 0.04}
STEPS |= {"performance": 0.08, "convenience": 0.08, "margin": 0.1}
BUDGET_STEP = 0.5
FROM_NOTHING = 0.05  # Of its range, for a lever that stands at zero.
FEW_VALUES = 20
MOST_STRIDES = 4


class Climb(Generic[Candidate]):
    """The best candidate so far, by its mean merit over some worlds."""

    def __init__(
        self,
        trial: CalibrationTrial,
        table: GameKind,
        rivals: Sequence[Player],
        seeds: Sequence[int],
        player: Callable[[Candidate], Player],
        merit: Callable[[AutomatedGame], float],
        starts: Iterable[Candidate],
        worthwhile: float = 0,
    ) -> None:
        self._trial, self._table, self._rivals, self._seeds = trial, table, rivals, seeds
        self._player, self._merit, self._worthwhile = player, merit, worthwhile
        self.games: list[AutomatedGame] = []
        self.best, *others = starts
        self.games = self._play(self.best)
        self.merit = fmean(map(merit, self.games))
        for candidate in others:
            self.attempt(candidate)

    def attempt(self, candidate: Candidate, *, is_simpler: bool = False) -> bool:
        """Keep it if it is better, or if it is simpler and hardly worse."""
        if candidate == self.best:
            return False
        games = self._play(candidate)
        merit = fmean(map(self._merit, games))
        if merit <= self.merit + (-self._worthwhile if is_simpler else self._worthwhile):
            return False
        self.best, self.games, self.merit = candidate, games, merit
        return True

    def push(self, moved: Callable[[float], Candidate], step: float) -> None:
        """Move the best candidate up, or else down, in longer strides for as long as that pays."""
        for direction in (step, -step):
            strides = 0
            while strides < MOST_STRIDES and self.attempt(moved(direction * 1.4**strides)):
                strides += 1
            if strides:
                return

    def _play(self, candidate: Candidate) -> list[AutomatedGame]:
        players = [self._player(candidate), *self._rivals]
        twins: Sequence[AutomatedGame | None] = self.games or [None] * len(self._seeds)
        return [
            self._trial.play(self._table, players, seed, twin=twin)
            for seed, twin in zip(self._seeds, twins, strict=True)
        ]


class LeverClimb(Climb[Changes]):
    @property
    def controls(self) -> Sequence[Control]:
        return self.games[0].rules.setup.open_controls

    def sweep(self, controls: Iterable[Control], spans: Sequence[range], size: float = 1) -> None:
        """Improve each lever over each span of rounds. `size` scales the first step."""
        for control in controls:
            for rounds in spans:
                if self._applies(control, rounds):
                    self.improve([control], rounds, size)

    def _applies(self, control: Control, rounds: range) -> bool:
        """A price or a volume does nothing until its product is on sale in its market."""
        if control.key not in ("price", *VOLUMES) or not self._trial.economy.markets:
            return True
        return any(
            f"{listing}.".startswith(f"{control.subject}.")
            for game in self.games
            for index in rounds
            for listing in game.positions[index + 1].companies[OWN]["prices"]
        )

    def improve(self, controls: Sequence[Control], rounds: range, size: float = 1) -> None:
        """Levers of one kind, such as all the prices, moved together."""
        first = controls[0]
        if first.key == ANSWER and rounds[0] + 1 not in self.games[0].rules.setup.dilemma_keys:
            return
        for option in first.options:
            self.attempt(self._with(controls, rounds, partial(_chosen, option)))
        if not first.options:
            self.push(
                lambda step: self._with(controls, rounds, partial(_stepped, step)),
                size * STEPS.get(first.key, BUDGET_STEP),
            )

    def prune(self, keys: Collection[str]) -> None:
        """Hand these levers back to the bot wherever later changes have made them pointless."""
        for index in self._trial.whole_game:
            for name in [name for name in self.best[index] if name in keys]:
                plan = list(self.best)
                plan[index] = {key: value for key, value in plan[index].items() if key != name}
                self.attempt(tuple(plan), is_simpler=True)

    def _with(
        self, controls: Sequence[Control], rounds: range, new: Callable[[Control, Value], Value]
    ) -> Changes:
        plan, played = list(self.best), self.games[0].own.decisions
        for index in rounds:
            held = {**played[index], **plan[index]}
            if moved := {
                each.name: value
                for each in controls
                if (value := new(each, held[each.name])) != held[each.name]
            }:
                plan[index] = {**plan[index], **moved}
        return tuple(plan)


def _chosen(option: str, control: Control, value: Value) -> Value:
    return option


def _stepped(step: float, control: Control, value: Value) -> Value:
    span = control.maximum - control.minimum
    if span <= FEW_VALUES:
        return control.admit(int(value) + (1 if step > 0 else -1))
    if not value:
        return tidy(control, span * FROM_NOTHING * max(0, step) / BUDGET_STEP)
    return tidy(control, int(value) * (1 + abs(step)) ** (1 if step > 0 else -1))


def tidy(control: Control, value: float) -> Value:
    """As a person would type it: a price ending in 90 cents, an amount in hundreds of euros."""
    if control.key == "price":
        unit = price_rounding(value)
        return control.admit(whole(value / unit) * unit - unit // 10)
    unit = 10_000 if control.lever.kind == "money" else 1
    return control.admit(whole(value / unit) * unit)


def policy_levers(controls: Iterable[Control], studies: Iterable[str]) -> list[Control]:
    """What a strategy is made of: all but volumes, funding and studies."""
    planned = {*VOLUMES, *FUNDING, *studies}
    return [control for control in controls if control.key not in planned]


def steered(changes: Changes) -> Player:
    """A strong bot plans whatever `changes` leaves open."""

    def play(view: View) -> Decision:
        return varied(view, changes[view.round_number - 1])

    return play


def fixed(plan: Changes) -> Player:
    return lambda view: plan[view.round_number - 1]


def held(trial: CalibrationTrial, changes: Mapping[str, Value]) -> Changes:
    return (changes,) * trial.rounds
