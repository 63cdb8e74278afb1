"""The games that test a scenario, in which strategies play one another."""

from collections.abc import Iterator, Mapping, Sequence

from arena.engine.accounting.calendar import Period
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.engine.planning.forecast import look_ahead
from arena.scenarios.calibration.games import Player, View
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Json, Options
from arena.scenarios.economy import EconomyRules
from arena.scenarios.offline import OfflineGame
from competition.ipg import final_scores


class Simulation(OfflineGame):
    """Played as it is made. Companies are named "0", "1"…, and the first is under study."""

    rules: EconomyRules

    def __init__(
        self,
        rules: EconomyRules,
        players: Sequence[Player],
        seed: int,
        rounds: int,
        cards: Mapping[int, Sequence[EventCard]] | None = None,
    ) -> None:
        seats = {str(index): player for index, player in enumerate(players)}
        super().__init__(rules, seats, seed)
        self.decisions: list[dict[str, Decision]] = []
        scored = []
        for number in range(1, rounds + 1):
            self.decisions.append({key: seats[key](view) for key, view in self._views(number)})
            reports = self.play(self.decisions[-1], (cards or {}).get(number, ()))
            measures = {key: report.measures for key, report in reports.items()}
            scored.append((rules.yardsticks(len(seats), number), measures))
        self.ipg = final_scores(scored)["0"]

    def _views(self, number: int) -> Iterator[tuple[str, View]]:
        state = self.rules.state(self.position)
        for key, company in state.companies.items():
            outlook = look_ahead(self.rules.setup, state.world, company, number)
            last = self.decisions[-1][key] if self.decisions else {}
            yield key, View(outlook, state.rival_prices(key), last, {})

    def series(self, fact: str) -> list[float]:
        return [past.facts[fact] for past in self.histories["0"]]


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
