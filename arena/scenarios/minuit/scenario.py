"""Minuit's side of the scenario contract."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import cycle, islice

from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from arena.engine.accounting import accounts
from arena.engine.accounting.ledger import Entry, total
from arena.engine.indicators.yardstick import Yardstick
from arena.engine.inputs.levers import Decision
from arena.engine.market.events import EventCard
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
from arena.scenarios.minuit.facts import facts_at_dawn, facts_in_words, facts_of_the_day
from arena.scenarios.minuit.rules import days, midnight, poach_duel
from arena.scenarios.minuit.rules.books import CENTS, PRIZES
from arena.scenarios.minuit.rules.state import Agency, Moment, SharedState, Town
from arena.scenarios.minuit.rules.tables import DAY, Tables
from arena.scenarios.situations import Situation
from arena.scenarios.translations import LANGUAGE, as_written
from common.languages import SOURCE_LANGUAGE

PUBLIC_FACTS = ("revenue", "net_income", "market_share", "boss")
HINTS = 5
DISPOSALS = accounts.DISPOSED_ASSETS, accounts.DISPOSAL_PROCEEDS
_HOLD_PRIZES = ("operating_result", "managed_cash", "wealth_created")

AGENCY = TypeAdapter(Agency)
WORLD = TypeAdapter(SharedState)
_SITUATIONS = TypeAdapter(dict[str, Situation])


def dump_agency(agency: Agency) -> Json:
    return dict(AGENCY.dump_python(agency, mode="json"))


def dump_world(world: SharedState) -> Json:
    return dict(WORLD.dump_python(world, mode="json"))


def take_entries(agency: Agency) -> list[Entry]:
    entries, agency.unposted = agency.unposted, []
    return entries


def town_at(position: Position, decisions: Mapping[str, Decision]) -> Town:
    agencies = {key: AGENCY.validate_python(each) for key, each in position.companies.items()}
    robots = {
        key: str(each["temperament"]) for key, each in decisions.items() if "temperament" in each
    }
    return Town(WORLD.validate_python(position.world), agencies, {}, robots)


class MinuitRules:
    """A round is a game day. Teams play it live, so `resolve` is only its dusk, unless
    nobody has, as in a simulation."""

    version = "minuit-2"
    hint_cap = HINTS

    def __init__(self, parameters: Json, options: Options) -> None:
        data = as_written(parameters)
        self._language = data.pop(LANGUAGE, SOURCE_LANGUAGE)
        self._situations = data.pop("situations", {})
        self.chosen: Mapping[str, str] = data.pop("chosen", {})
        self.tables = Tables.model_validate(data)
        self.labels = self.tables.labels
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
        at_dawn = facts_at_dawn(self.tables, AGENCY.validate_python(company))
        return self.facts_in_words({**yesterday, **at_dawn})

    def facts_in_words(self, facts: Facts) -> Facts:
        return facts_in_words(self.tables, facts, self._language)

    def bots(self, count: int) -> list[Bot]:
        temperaments = self.tables.bots
        return [
            Bot(key, temperaments[key].companies[index // len(temperaments)])
            for index, key in enumerate(islice(cycle(temperaments), count))
        ]

    def opening(self) -> Opening:
        agency = days.found(self.tables, self.tables.stages[self._level - 1])
        entries = take_entries(agency)
        return Opening(dump_world(SharedState()), dump_agency(agency), entries)

    def own_opening(self, company: Json, seed: int, key: str) -> Json:
        agency = AGENCY.validate_python(company)
        days.name_troupe(Moment(self.tables, seed, 1, 0), agency, key)
        return dump_agency(agency)

    def standing_decision(self, position: Position, key: str, last: Decision | None) -> Decision:
        return {}

    def bot_decisions(self, position: Position, players: Mapping[str, str]) -> dict[str, Decision]:
        return {key: {"temperament": temperament} for key, temperament in players.items()}

    def resolve(
        self,
        position: Position,
        decisions: Mapping[str, Decision],
        seed: int,
        cards: Sequence[EventCard] = (),
    ) -> Outcome:
        town, day = town_at(position, decisions), position.round_number
        world, agencies = town.world, town.agencies
        now = Moment(self.tables, seed, day, day * DAY, last_day=world.last_day)
        if world.hour < now.hour:
            days.pass_a_day(now, town)
        if now.is_last_day:
            poach_duel.cancel_unfinished(now, town)
        clients = sum(agency.tally.get("clients", 0) for agency in agencies.values())
        loose_ends, facts = {}, {}
        for key, agency in agencies.items():
            loose_ends[key] = midnight.tie_loose_ends(now, agency)
            days.dusk(now, agency)
            facts[key] = facts_of_the_day(self.tables, agency, clients)
        if now.is_last_day:  # After the figures: nobody pays, or saves, a salary by these verdicts.
            poach_duel.settle(now, town, is_final=True)
        reports = {
            key: Report(
                take_entries(agency),
                facts[key] | {"artists_lost": agency.tally.get("artists_lost", 0)},
                {name: facts[key][name] for name in PUBLIC_FACTS},
                self._measures(agency, facts[key]),
                {
                    "loose_ends": loose_ends[key],
                    "offers": midnight.offers_of_the_day(world, key, day),
                },
            )
            for key, agency in agencies.items()
        }
        poach_duel.forget_old(self.tables, world)
        closing = {key: dump_agency(agency) for key, agency in agencies.items()}
        return Outcome(Position(day + 1, dump_world(world), closing), reports)

    @property
    def counts_skill(self) -> bool:
        return self.chosen.get("skill") == "counted"

    def _measures(self, agency: Agency, facts: Mapping[str, float]) -> dict[str, float]:
        """Unless the teacher chose otherwise, what skill at puzzles won is taken out."""
        prizes = 0 if self.counts_skill else agency.prizes * CENTS
        aside = (*DISPOSALS, *(() if self.counts_skill else [PRIZES]))
        values = {
            **facts,
            "operating_result": facts["operating_result"] + total(agency.movements, aside),
            "managed_cash": facts["net_cash"] - prizes,
            "wealth_created": -total(agency.balances, accounts.INCOME_AND_CHARGES) - prizes,
            "contract_yield": facts["contracts"] / self.tables.contracts.on_board,
        }
        return {key: values[key] for key in self.tables.measures}

    def _label(self, key: str) -> str:
        """A measure that differs from the accounts' figure must not bear its bare name."""
        label = self.tables.measures[key].label
        match key == "operating_result", key in _HOLD_PRIZES and not self.counts_skill:
            case True, True:
                return _("%(label)s, hors cessions et jeux d’adresse") % {"label": label}
            case True, False:
                return _("%(label)s, hors cessions") % {"label": label}
            case False, True:
                return _("%(label)s, hors jeux d’adresse") % {"label": label}
        return label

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
                self._label(key),
                m.dimension,
                m.weight,
                m.worst * scales[m.of],
                m.best * scales[m.of],
                m.unit,
            )
            for key, m in self.tables.measures.items()
        ]
