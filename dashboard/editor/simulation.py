"""Whole games played with no database, through the same rules as a class's."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from arena.engine.events import Card
from arena.engine.forecast import Outlook
from arena.engine.levers import Decision
from arena.engine.suggestion import suggested_plan
from arena.scenarios.contract import Json, Options, PastRound, Position
from arena.scenarios.economy import EconomyRules
from arena.scenarios.formulas import Facts
from competition.ipg import final_scores


class View(NamedTuple):
    """What a player has before it as it decides."""

    rules: EconomyRules
    position: Position
    key: str
    last: Decision | None
    is_last_round: bool

    @property
    def outlook(self) -> Outlook:
        world, company = self.position.world, self.position.companies[self.key]
        return self.rules.outlook(world, company, self.position.round_number)


Player = Callable[[View], Decision]


def bot(temperament: str) -> Player:
    return lambda view: view.rules.bot_decisions(view.position, {view.key: temperament})[view.key]


def suggested(view: View) -> Decision:
    return suggested_plan(view.outlook)


def undecided(view: View) -> Decision:
    return view.rules.standing_decision(view.position, view.key, view.last)


class Simulation:
    """Played as it is made. Companies are named "0", "1"…, and the first is under study."""

    def __init__(
        self,
        rules: EconomyRules,
        players: Sequence[Player],
        seed: int,
        rounds: int,
        cards: Mapping[int, Sequence[Card]] | None = None,
    ) -> None:
        self.rules = rules
        opening = rules.opening()
        seats = {str(index): player for index, player in enumerate(players)}
        self.histories: dict[str, list[PastRound]] = {key: [] for key in seats}
        self.positions = [Position(1, opening.world, dict.fromkeys(seats, opening.company))]
        self.decisions: list[dict[str, Decision]] = []
        scored = []
        for number in range(1, rounds + 1):
            position, last = self.positions[-1], self.decisions[-1] if self.decisions else {}
            decisions = {
                key: player(View(rules, position, key, last.get(key), number == rounds))
                for key, player in seats.items()
            }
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

    def series(self, fact: str) -> list[float]:
        return [past.facts[fact] for past in self.histories["0"]]

    def known(self, number: int, key: str = "0") -> Facts:
        """What a company knew as that round opened."""
        _, world, companies = self.positions[number - 1]
        history = self.histories[key][: number - 1]
        return self.rules.known_facts(world, companies[key], number, history)


def rehearse(scenario: Json) -> set[str]:
    """Every bot, lever and event, in two short games. Returns the names of the facts met."""
    names: set[str] = set()
    top = Options(len(scenario["levels"]), "year", vat=True)
    for options, bots in (top, scenario["bots"]), (Options(1, "month"), ()):
        rules = EconomyRules(scenario, options)
        cards = {1: [Card(key) for key in rules.economy.events]}
        game = Simulation(rules, [suggested, at_most, *map(bot, bots)], 0, 2, cards)
        for number in (1, 2, 3):
            names |= {*game.known(number), *game.known(number, "1")}
    return names


def at_most(view: View) -> Decision:
    return {each.name: each.maximum for each in view.rules.setup.open_controls}
