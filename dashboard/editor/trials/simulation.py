"""The games that test a scenario, in which strategies play one another."""

from collections.abc import Mapping, Sequence

from arena.engine.accounting.calendar import Period
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
from arena.scenarios.calibration.games import AutomatedGame, Player, View
from arena.scenarios.calibration.players import bot, suggested
from arena.scenarios.contract import Json, Options
from arena.scenarios.economy import EconomyRules
from competition.ipg import final_scores


class Simulation(AutomatedGame):
    """Scored on the IPG."""

    def __init__(
        self,
        rules: EconomyRules,
        players: Sequence[Player],
        seed: int,
        rounds: int,
        cards: Mapping[int, Sequence[EventCard]] | None = None,
    ) -> None:
        super().__init__(rules, players, seed, final_scores, rounds, cards)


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
