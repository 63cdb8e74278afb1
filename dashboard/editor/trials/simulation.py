"""Whole games played with no database, through the same rules as a class's."""

from collections.abc import Iterator, Mapping, Sequence

from arena.engine.accounting.calendar import Period
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.engine.planning.forecast import look_ahead
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Json, Options, PastRound, Position
from arena.scenarios.economy import EconomyRules
from arena.scenarios.formulas import Facts
from competition.ipg import final_scores


class Simulation:
    """Played as it is made. Companies are named "0", "1"…, and the first is under study."""

    def __init__(
        self,
        rules: EconomyRules,
        players: Sequence[Player],
        seed: int,
        rounds: int,
        cards: Mapping[int, Sequence[EventCard]] | None = None,
    ) -> None:
        self.rules = rules
        opening = rules.opening()
        seats = {str(index): player for index, player in enumerate(players)}
        self.histories: dict[str, list[PastRound]] = {key: [] for key in seats}
        self.positions = [Position(1, opening.world, dict.fromkeys(seats, opening.company))]
        self.decisions: list[dict[str, Decision]] = []
        scored = []
        for number in range(1, rounds + 1):
            position = self.positions[-1]
            decisions = {key: seats[key](view) for key, view in self._views(position)}
            closing, reports = rules.resolve(
                position, decisions, seed, (cards or {}).get(number, ())
            )
            for key, report in reports.items():
                rivals = [each.public for other, each in reports.items() if other != key]
                past = PastRound(report.facts, report.details, decisions[key], rivals)
                self.histories[key].append(past)
            measures = {key: report.measures for key, report in reports.items()}
            scored.append((rules.yardsticks(len(seats), number), measures))
            self.positions.append(closing)
            self.decisions.append(decisions)
        self.ipg = final_scores(scored)["0"]

    def _views(self, position: Position) -> Iterator[tuple[str, View]]:
        world, companies = self.rules.state(position)
        for key, company in companies.items():
            outlook = look_ahead(self.rules.setup, world, company, position.round_number)
            prices = [rival.prices for other, rival in companies.items() if other != key]
            yield key, View(outlook, prices, self.decisions[-1][key] if self.decisions else {}, {})

    def series(self, fact: str) -> list[float]:
        return [past.facts[fact] for past in self.histories["0"]]

    def known(self, number: int, key: str = "0") -> Facts:
        """What a company knew as that round opened."""
        _, world, companies = self.positions[number - 1]
        history = self.histories[key][: number - 1]
        return self.rules.known_facts(world, companies[key], number, history)


def rehearse(scenario: Json, fixed_period: Period | None) -> set[str]:
    """Every bot, lever and event, in two short games. Returns the names of the facts met."""
    names: set[str] = set()
    top = Options(len(scenario["levels"]), fixed_period or "year", vat=True)
    for options, bots in (top, scenario["bots"]), (Options(1, fixed_period or "month"), ()):
        rules = EconomyRules(scenario, options)
        cards = {1: [EventCard(key) for key in rules.economy.events]}
        game = Simulation(rules, [suggested, at_most, *map(bot, bots)], 0, 2, cards)
        for number in (1, 2, 3):
            names |= {*game.known(number), *game.known(number, "1")}
    return names


def at_most(view: View) -> Decision:
    return {each.name: each.maximum for each in view.setup.open_controls}
