"""An offline game in which a function plays each company, and its scores."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from arena.engine.bots.market import RivalPrices
from arena.engine.inputs.levers import Decision
from arena.engine.inputs.setup import Setup
from arena.engine.market.events import EventCard
from arena.engine.planning.forecast import Outlook, look_ahead
from arena.scenarios.contract import PastRound, Scorer
from arena.scenarios.economy import EconomyRules
from arena.scenarios.offline import OfflineGame

ROUNDS = 6
OWN = "0"


class View(NamedTuple):
    """All that a player may know as it decides."""

    outlook: Outlook
    rival_prices: RivalPrices
    history: Sequence[PastRound]
    is_last_round: bool = False

    @property
    def setup(self) -> Setup:
        return self.outlook.setup

    @property
    def round_number(self) -> int:
        return self.outlook.round_number

    @property
    def last(self) -> Decision:
        return self.history[-1].decision if self.history else {}


Player = Callable[[View], Decision]


class CompanyHistory(NamedTuple):
    """One company's game, a list item a round."""

    decisions: list[Decision]
    facts: list[Mapping[str, float]]

    def series(self, fact: str) -> list[float]:
        return [facts[fact] for facts in self.facts]

    def total(self, fact: str) -> float:
        return sum(self.series(fact))


class AutomatedGame(OfflineGame):
    """Played as it is made. Companies are named "0", "1"…, and the first is under study.

    `twin` is an earlier game with the same rules, seed, cards and rivals. Until the first company
    decides otherwise than it did there, its rounds are not worked out again.
    """

    rules: EconomyRules

    def __init__(
        self,
        rules: EconomyRules,
        players: Sequence[Player],
        seed: int,
        score: Scorer,
        rounds: int = ROUNDS,
        cards: Mapping[int, Sequence[EventCard]] | None = None,
        twin: "AutomatedGame | None" = None,
    ) -> None:
        self._players = {str(index): player for index, player in enumerate(players)}
        self._score, self._rounds = score, rounds
        super().__init__(rules, self._players, seed)
        for index in range(rounds):
            if twin and index < len(twin.measured):
                decisions = twin.decisions(index + 1)
                own = self._decide([OWN])
                if own[OWN] == decisions[OWN]:
                    self.take_round(twin)
                    continue
                decisions, twin = decisions | own, None
            else:
                decisions = self._decide(list(self._players))
            self.play(decisions, (cards or {}).get(index + 1, ()))

    @cached_property
    def seats(self) -> list[CompanyHistory]:
        return [
            CompanyHistory([past.decision for past in history], [past.facts for past in history])
            for history in self.histories.values()
        ]

    @property
    def own(self) -> CompanyHistory:
        return self.seats[0]

    @cached_property
    def ipg(self) -> list[float]:
        scores = self._score(self.measured)
        return [scores[key] for key in self._players]

    @property
    def lead(self) -> float:
        """The first company's IPG less that of its best rival."""
        return self.ipg[0] - max(self.ipg[1:])

    def is_first(self, seat: int = 0) -> bool:
        return self.ipg[seat] == max(self.ipg)

    def _decide(self, keys: Sequence[str]) -> dict[str, Decision]:
        state, number = self.rules.state(self.position), self.position.round_number
        decisions = {}
        for key in keys:
            outlook = look_ahead(self.rules.setup, state.world, state.companies[key], number)
            view = View(
                outlook, state.rival_prices(key), self.histories[key], number == self._rounds
            )
            decisions[key] = self._players[key](view)
        return decisions
