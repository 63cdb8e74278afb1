"""What a student's decisions are worth, with luck taken out. docs/reference/exam.md explains it."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from arena.engine.indicators.facts import facts_of
from arena.engine.indicators.measures import measures_of
from arena.engine.inputs.levers import Decision
from arena.engine.resolve import resolve
from arena.scenarios.calibration.games import OWN, AutomatedGame, Player
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Position
from arena.scenarios.economy import EconomyRules
from competition import ipg
from dashboard.exams.worlds import BOTS, ROUNDS

DRAWS = 16
EXPERTS = 4  # The scenario's first bots, which are its reference strategies.
SUGGESTED_MARK, EXPERT_MARK, TOP_MARK = 7, 16, 20
# In IPG points. Where the bots hardly beat the suggested plan, a trifle must not move the mark.
LEAST_GAP = 12

Move = tuple[Position, Mapping[str, Decision]]  # Where a round starts, and what everybody decides.


class Judgement(NamedTuple):
    """For each round that the student decided: the IPG on the bounds, as a mean over the draws."""

    own: Sequence[float]
    suggested: Sequence[float]
    expert: Sequence[float]

    @property
    def gap(self) -> float:
        return max(LEAST_GAP, over_rounds(self.expert) - over_rounds(self.suggested))

    @property
    def mark(self) -> float:
        """Out of 20. A round that was never decided earns nothing."""
        if not self.own:
            return 0
        progress = (over_rounds(self.own) - over_rounds(self.suggested)) / self.gap
        mark = SUGGESTED_MARK + (EXPERT_MARK - SUGGESTED_MARK) * progress
        return min(TOP_MARK, max(0, mark)) * len(self.own) / ROUNDS


def over_rounds(scores: Sequence[float]) -> float:
    """As in the IPG, round 4 counts four times as much as round 1."""
    return fmean(scores, range(1, len(scores) + 1))


def judge(rules: EconomyRules, seed: int, moves: Sequence[Move], company: str) -> Judgement:
    if not moves:
        return Judgement([], [], [])
    return Judgement(expected_scores(rules, moves, company), *benchmarks(rules, seed, len(moves)))


def benchmarks(rules: EconomyRules, seed: int, rounds: int) -> tuple[list[float], list[float]]:
    """The suggested plan and the best strong bot, in the student's seat and with their luck."""
    players = [suggested, *(bot(each.temperament, is_strong=True) for each in rules.bots(EXPERTS))]
    plain, *experts = (
        expected_scores(rules, moves_of(rules, player, seed, rounds), OWN) for player in players
    )
    return plain, max(experts, key=over_rounds)


def moves_of(rules: EconomyRules, player: Player, seed: int, rounds: int = ROUNDS) -> list[Move]:
    rivals = [bot(each.temperament, is_strong=True) for each in rules.bots(BOTS)]
    game = AutomatedGame(rules, [player, *rivals], seed, ipg.final_scores, rounds)
    return [(game.positions[index], game.decisions(index + 1)) for index in range(rounds)]


def expected_scores(rules: EconomyRules, moves: Sequence[Move], company: str) -> list[float]:
    """Every student meets the same draws, and none of them is the game's own."""
    setup, means = rules.setup, []
    for position, decisions in moves:
        state, number = rules.state(position), position.round_number
        yardsticks, scores = rules.yardsticks(len(decisions), number), []
        for draw in range(DRAWS):
            resolution = resolve(setup, state, decisions, draw, number)
            result = resolution.results[company]
            facts = facts_of(setup, result, resolution.market_units)
            measures = {company: measures_of(setup, result, facts, number)}
            scores.append(ipg.overall(ipg.score_round(yardsticks, measures)[company].bounded))
        means.append(round(fmean(scores), 2))
    return means
