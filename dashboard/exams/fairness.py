"""The same players sit the exam on many worlds, to see how far the world moves a mark."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle, islice
from statistics import fmean
from typing import NamedTuple

from arena.engine.inputs.levers import Decision
from arena.scenarios.calibration.adapting import practised
from arena.scenarios.calibration.games import OWN, AutomatedGame, Player, View
from arena.scenarios.calibration.players import bot, suggested, undecided
from arena.scenarios.calibration.trial import CalibrationTrial, GameKind
from arena.scenarios.contract import Json
from arena.scenarios.economy import EconomyRules
from competition.ipg import final_scores
from dashboard.exams.judging import Judgement, benchmarks, expected_scores, moves_of
from dashboard.exams.worlds import BOTS, ROUNDS, exam_families, exam_world

PRACTICE_WORLDS = 8
SAME_WITHIN = 1  # Points out of 20.


class Spread(NamedTuple):
    marks: Sequence[Sequence[float]]  # One player's, by exam, then by world.

    @property
    def mean(self) -> float:
        return fmean(map(fmean, self.marks))

    @property
    def gaps(self) -> list[float]:
        """From each mark to the mean of its exam."""
        return [abs(mark - fmean(marks)) for marks in self.marks for mark in marks]

    @property
    def steady_share(self) -> float:
        return fmean(gap <= SAME_WITHIN for gap in self.gaps)


@dataclass(frozen=True, eq=False)
class _Practice(CalibrationTrial):
    """Ordinary worlds, played for as long as an exam."""

    def play(
        self,
        table: GameKind,
        players: Sequence[Player],
        seed: int,
        rounds: int = ROUNDS,
        twin: AutomatedGame | None = None,
    ) -> AutomatedGame:
        return super().play(table, players, seed, ROUNDS, twin)


def adaptive_player(parameters: Json, level: int) -> Player:
    """The calibration's, which is neither of the players that a mark is measured against."""
    trial = _Practice(parameters, final_scores, first_seed=0)
    return practised(trial, GameKind(level, BOTS + 1), trial.seeds(PRACTICE_WORLDS))


def overproducing(view: View) -> Decision:
    """It sells a fifth under the suggested price, and makes half as much again."""
    plan = dict(suggested(view))
    for control in view.setup.open_controls:
        if factor := {"price": 0.8, "production": 1.5}.get(control.key):
            plan[control.name] = control.admit(round(int(plan[control.name]) * factor))
    return plan


WEAKER_PLAYERS: Mapping[str, Player] = {
    "habitual": bot("balanced", is_strong=False),
    "repeating": undecided,
    "careless": overproducing,
}


def sit_exams(
    reference: EconomyRules, players: Mapping[str, Player], exams: int, worlds: int, first_seed: int
) -> dict[str, Spread]:
    """Each exam has its own luck and worlds, and they take the families in turn."""
    marks: dict[str, list[list[float]]] = {name: [[] for _ in range(exams)] for name in players}
    seeds, families = count(first_seed), cycle(exam_families(reference.reference))
    for exam, family, luck in zip(range(exams), families, seeds, strict=False):
        for seed in islice(seeds, worlds):
            rules = reference.in_world(exam_world(reference.reference, family, seed))
            against = benchmarks(rules, luck, ROUNDS)
            for name, player in players.items():
                own = expected_scores(rules, moves_of(rules, player, luck), OWN)
                marks[name][exam].append(Judgement(own, *against).mark)
    return {name: Spread(each) for name, each in marks.items()}
