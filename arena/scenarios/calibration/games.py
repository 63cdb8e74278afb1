"""Whole games played on the engine alone, and scored.

A calibration plays thousands, so it spares them the JSON that an `OfflineGame` writes and reads.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from arena.engine.accounting.opening import open_company
from arena.engine.bots.deciding import RivalPrices
from arena.engine.indicators.facts import facts_of
from arena.engine.indicators.measures import measures_of, yardsticks
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.setup import Setup
from arena.engine.market.studies import Finding, Survey, studies_for
from arena.engine.planning.forecast import Outlook, look_ahead
from arena.engine.resolve import resolve
from arena.engine.state import State, World
from arena.scenarios.contract import Scorer

ROUNDS = 6


class View(NamedTuple):
    """All that a player may know as it decides."""

    outlook: Outlook
    rival_prices: RivalPrices
    last: Decision
    studies: Mapping[str, list[Finding]]

    @property
    def setup(self) -> Setup:
        return self.outlook.setup

    @property
    def round_number(self) -> int:
        return self.outlook.round_number


Player = Callable[[View], Decision]


class Turn(NamedTuple):
    """One company's round."""

    decision: Decision
    facts: dict[str, float]
    measures: dict[str, float]
    studies: dict[str, list[Finding]]


class Round(NamedTuple):
    turns: dict[str, Turn]
    closing: State


class Seat(NamedTuple):
    """One company's game, a list item a round."""

    decisions: list[Decision]
    facts: list[dict[str, float]]

    def total(self, fact: str) -> float:
        return sum(facts[fact] for facts in self.facts)


class Game:
    """Played as it is made, after any rounds already `played`. The first player is under study."""

    def __init__(
        self,
        setup: Setup,
        players: Sequence[Player],
        seed: int,
        score: Scorer,
        rounds: int = ROUNDS,
        played: Sequence[Round] = (),
    ) -> None:
        self._setup, self._seed, self._score = setup, seed, score
        self._players = {str(index): player for index, player in enumerate(players)}
        # One player in several seats lives the same game in each: only the first is worked out.
        self._twins = {key: str(players.index(player)) for key, player in self._players.items()}
        self.rounds = list(played)
        while len(self.rounds) < rounds:
            self.rounds.append(self._next_round())

    @cached_property
    def seats(self) -> list[Seat]:
        games = ([each.turns[key] for each in self.rounds] for key in self._players)
        return [
            Seat([turn.decision for turn in turns], [turn.facts for turn in turns])
            for turns in games
        ]

    @property
    def own(self) -> Seat:
        return self.seats[0]

    @cached_property
    def ipg(self) -> list[float]:
        scores = self._score(
            [
                (
                    yardsticks(self._setup, len(turns), number),
                    {key: turn.measures for key, turn in turns.items()},
                )
                for number, (turns, _) in enumerate(self.rounds, 1)
            ]
        )
        return [scores[key] for key in self._players]

    def _next_round(self) -> Round:
        setup, twins, number = self._setup, self._twins, len(self.rounds) + 1
        last, state = self.rounds[-1] if self.rounds else self._opening()
        decided = {}
        for key in dict.fromkeys(twins.values()):
            view = View(
                look_ahead(setup, state.world, state.companies[key], number),
                state.rival_prices(key),
                last[key].decision if last else {},
                last[key].studies if last else {},
            )
            decided[key] = self._players[key](view)
        decisions = {key: decided[twin] for key, twin in twins.items()}
        resolution = resolve(setup, state, decisions, self._seed, number)
        results, market_units = resolution.results, resolution.market_units
        turns = {}
        for key, decision in decided.items():
            facts = facts_of(setup, results[key], market_units)
            measures = measures_of(setup, results[key], facts, len(twins))
            studies = studies_for(Survey(setup, resolution, key, self._seed, number))
            turns[key] = Turn(decision, facts, measures, studies)
        return Round({key: turns[twin] for key, twin in twins.items()}, resolution.state)

    def _opening(self) -> Round:
        company, _ = open_company(self._setup.economy)
        return Round({}, State(World(), dict.fromkeys(self._players, company)))
