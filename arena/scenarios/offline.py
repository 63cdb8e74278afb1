"""A game played with no database, through the same rules as a class's."""

from collections.abc import Iterable, Mapping, Sequence

from arena.engine.indicators.yardstick import Yardstick
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.scenarios.contract import PastRound, Position, Report, Rules
from arena.scenarios.formulas import Facts

Measures = Mapping[str, Mapping[str, float]]  # By company, then by yardstick.


class OfflineGame:
    def __init__(self, rules: Rules, companies: Iterable[str], seed: int) -> None:
        self.rules, self.seed, self.opening = rules, seed, rules.opening()
        self.positions = [self.opening.position(companies)]
        self.histories: dict[str, list[PastRound]] = {key: [] for key in self.position.companies}
        # What the IPG reads of each round.
        self.measured: list[tuple[Sequence[Yardstick], Measures]] = []

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(
        self, decisions: Mapping[str, Decision], cards: Sequence[EventCard] = ()
    ) -> Mapping[str, Report]:
        yardsticks = self.rules.yardsticks(len(self.histories), self.position.round_number)
        closing, reports = self.rules.resolve(self.position, decisions, self.seed, cards)
        self.positions.append(closing)
        self.measured.append((yardsticks, {key: each.measures for key, each in reports.items()}))
        for key, report in reports.items():
            rivals = [each.public for other, each in reports.items() if other != key]
            past = PastRound(report.facts, report.details, decisions[key], rivals)
            self.histories[key].append(past)
        return reports

    def take_round(self, twin: "OfflineGame") -> None:
        """In place of `play`, when another game has played this very round from this position."""
        index = len(self.measured)
        self.positions.append(twin.positions[index + 1])
        self.measured.append(twin.measured[index])
        for key, history in self.histories.items():
            history.append(twin.histories[key][index])

    def decisions(self, number: int) -> dict[str, Decision]:
        return {key: history[number - 1].decision for key, history in self.histories.items()}

    def known(self, number: int, key: str = "") -> Facts:
        """What a company knew as that round opened. By default, the first company."""
        key = key or next(iter(self.histories))
        _, world, companies = self.positions[number - 1]
        history = self.histories[key][: number - 1]
        return self.rules.known_facts(world, companies[key], number, history)
