"""Whole games played on the engine alone, and scored."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from arena.engine.bots import RivalPrices
from arena.engine.facts import facts_of
from arena.engine.forecast import Outlook, look_ahead
from arena.engine.levers import Decision
from arena.engine.measures import measures_of, yardsticks
from arena.engine.opening import open_company
from arena.engine.resolve import resolve
from arena.engine.setup import Setup
from arena.engine.state import State, World
from arena.engine.studies import Finding, Survey, studies_for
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


class Seat:
    """One company's game, a list item a round."""

    def __init__(self) -> None:
        self.decisions: list[Decision] = []
        self.facts: list[dict[str, float]] = []
        self.studies: dict[str, list[Finding]] = {}

    def total(self, fact: str) -> float:
        return sum(facts[fact] for facts in self.facts)


class Game:
    """Played as it is made. The first player is the one under study."""

    def __init__(
        self,
        setup: Setup,
        players: Sequence[Player],
        seed: int,
        score: Scorer,
        rounds: int = ROUNDS,
    ) -> None:
        self._setup, self._score = setup, score
        self.seats = [Seat() for _ in players]
        self._measures: list[dict[str, dict[str, float]]] = []
        company, _ = open_company(setup.economy)
        state = State(World(), {str(index): company for index in range(len(players))})
        for number in range(1, rounds + 1):
            state = self._play(state, players, seed, number)

    @property
    def own(self) -> Seat:
        return self.seats[0]

    @cached_property
    def ipg(self) -> list[float]:
        scores = self._score(
            [
                (yardsticks(self._setup, len(self.seats), number), measures)
                for number, measures in enumerate(self._measures, 1)
            ]
        )
        return [scores[str(index)] for index in range(len(self.seats))]

    def _play(self, state: State, players: Sequence[Player], seed: int, number: int) -> State:
        setup, (world, companies) = self._setup, state
        seats = dict(zip(companies, self.seats, strict=True))
        for (key, seat), player in zip(seats.items(), players, strict=True):
            view = View(
                look_ahead(setup, world, companies[key], number),
                [rival.prices for other, rival in companies.items() if other != key],
                seat.decisions[-1] if seat.decisions else {},
                seat.studies,
            )
            seat.decisions.append(player(view))
        decisions = {key: seat.decisions[-1] for key, seat in seats.items()}
        resolution = resolve(setup, state, decisions, seed, number)
        results = resolution.results
        market_units = sum(sum(each.trace.sales.sold.values()) for each in results.values())
        measures = {}
        for key, seat in seats.items():
            seat.facts.append(facts_of(setup, results[key], market_units))
            seat.studies = studies_for(Survey(setup, resolution, key, seed, number))
            measures[key] = measures_of(setup, results[key], seat.facts[-1], len(seats))
        self._measures.append(measures)
        return resolution.state
