"""Minuit's side of the scenario contract."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import cycle, islice

from pydantic import TypeAdapter

from arena.engine import accounts
from arena.engine.events import Card
from arena.engine.ledger import Entry, total
from arena.engine.levers import Decision
from arena.engine.yardstick import Yardstick
from arena.scenarios.contract import (
    Bot,
    Json,
    Opening,
    Options,
    Outcome,
    PastRound,
    Position,
    Report,
)
from arena.scenarios.formulas import Facts
from arena.scenarios.minuit.facts import facts_at_dawn, facts_of_the_day
from arena.scenarios.minuit.rules import days, poach_duel
from arena.scenarios.minuit.rules.books import CENTS
from arena.scenarios.minuit.rules.state import Agency, Moment, World
from arena.scenarios.minuit.rules.tables import Tables
from arena.scenarios.situations import Situation

PUBLIC_FACTS = ("revenue", "net_income", "market_share", "boss")
HINTS = 5

AGENCY = TypeAdapter(Agency)
WORLD = TypeAdapter(World)
_SITUATIONS = TypeAdapter(dict[str, Situation])


def dump_agency(agency: Agency) -> Json:
    return dict(AGENCY.dump_python(agency, mode="json"))


def dump_world(world: World) -> Json:
    return dict(WORLD.dump_python(world, mode="json"))


def take_entries(agency: Agency) -> list[Entry]:
    entries, agency.unposted = agency.unposted, []
    return entries


class MinuitRules:
    """A round is a game day. Teams play it live, so `resolve` is only its dusk."""

    version = "minuit-1"
    hint_cap = HINTS

    def __init__(self, parameters: Json, options: Options) -> None:
        data = dict(parameters)
        self._situations = data.pop("situations", {})
        self.chosen: Mapping[str, str] = data.pop("chosen", {})
        self.tables = Tables.model_validate(data)
        self.first_year = self.tables.first_year
        self.level_names = [stage.name for stage in self.tables.stages]
        self._level = options.level

    @cached_property
    def situations(self) -> dict[str, Situation]:
        return _SITUATIONS.validate_python(self._situations)

    def known_facts(
        self, world: Json, company: Json, round_number: int, history: Sequence[PastRound]
    ) -> Facts:
        yesterday = history[-1].facts if history else {}
        return {**yesterday, **facts_at_dawn(self.tables, AGENCY.validate_python(company))}

    def bots(self, count: int) -> list[Bot]:
        temperaments = self.tables.bots
        return [
            Bot(key, temperaments[key].companies[index // len(temperaments)])
            for index, key in enumerate(islice(cycle(temperaments), count))
        ]

    def opening(self) -> Opening:
        agency = days.found(self.tables, self.tables.stages[self._level - 1])
        entries = take_entries(agency)
        return Opening(dump_world(World()), dump_agency(agency), entries)

    def standing_decision(self, position: Position, key: str, last: Decision | None) -> Decision:
        return {}

    def bot_decisions(self, position: Position, players: Mapping[str, str]) -> dict[str, Decision]:
        return {key: {} for key in players}

    def resolve(
        self,
        position: Position,
        decisions: Mapping[str, Decision],
        seed: int,
        cards: Sequence[Card] = (),
    ) -> Outcome:
        world = WORLD.validate_python(position.world)
        now = Moment(self.tables, seed, position.round_number, world.hour)
        agencies = {key: AGENCY.validate_python(each) for key, each in position.companies.items()}
        clients = sum(agency.tally.get("clients", 0) for agency in agencies.values())
        reports = {}
        for key, agency in agencies.items():
            days.dusk(now, agency)
            facts = facts_of_the_day(self.tables, agency, clients)
            public = {name: facts[name] for name in PUBLIC_FACTS}
            measures = self._measures(agency, facts)
            reports[key] = Report(take_entries(agency), facts, public, measures, {})
        poach_duel.forget_old(self.tables, world)
        closing = {key: dump_agency(agency) for key, agency in agencies.items()}
        return Outcome(Position(now.day + 1, dump_world(world), closing), reports)

    def _measures(self, agency: Agency, facts: Mapping[str, float]) -> dict[str, float]:
        """Unless the teacher chose otherwise, what skill at puzzles won is taken out."""
        prizes = 0 if self.chosen.get("skill") == "counted" else agency.prizes * CENTS
        values = {
            **facts,
            "managed_cash": facts["net_cash"] - prizes,
            "wealth_created": -total(agency.balances, accounts.INCOME_AND_CHARGES) - prizes,
            "contract_yield": facts["contracts"] / self.tables.contracts.on_board,
        }
        return {key: values[key] for key in self.tables.measures}

    def yardsticks(self, companies: int, round_number: int) -> list[Yardstick]:
        stage = self.tables.stages[self._level - 1]
        takings = [stage.takings * CENTS * stage.growth**day for day in range(round_number)]
        scales = {
            "": 1,
            "takings": takings[-1],
            "total_takings": sum(takings),
            "fair_share": 1 / companies,
        }
        return [
            Yardstick(
                key,
                m.label,
                m.dimension,
                m.weight,
                m.worst * scales[m.of],
                m.best * scales[m.of],
                m.unit,
            )
            for key, m in self.tables.measures.items()
        ]
